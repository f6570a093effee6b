package auth

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/maypok86/otter/v2"

	"github.com/parlor/parlor/internal/refusal"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	// cachedTokens bounds the cache at about 30 MB, and cachedFor keeps it to the callers of the moment.
	cachedTokens   = 32768
	cachedFor      = time.Minute
	maxTokenLength = 4096
)

var (
	errBadToken   = refusal.Unauthenticated("TOKEN_INVALID", "the token is malformed, or was not signed by a key that this server has")
	errExpired    = refusal.Unauthenticated("TOKEN_EXPIRED", "the token has expired: get a new one")
	errRevoked    = refusal.Unauthenticated("TOKEN_REVOKED", "the backend's token has been revoked: make a new one with `parlor token NAME`")
	errPlayerGone = refusal.Unauthenticated("PLAYER_DELETED", "the token's player has been deleted")
	// errKeyUnreadable is no verdict on the token, which its holder should keep.
	errKeyUnreadable = refusal.Unavailable("SERVICE_UNAVAILABLE", "the server cannot read the key that verifies this token; try again later")
)

// Verifier turns tokens into callers. It checks a token's signature once a minute, and everything that can
// change (its key, its expiry, revocations and deletions) on every use.
type Verifier struct {
	keys     Keys
	now      func() time.Time
	parser   *jwt.Parser
	public   recent[*publicPart]
	verified *otter.Cache[string, *signed]

	mu      sync.RWMutex
	deleted map[string]time.Time // by player id
	sweepAt int                  // the size of deleted at which its spent entries are dropped
	// restricted has the newest entry of the log of restrictions for each realm and player that has one.
	restricted map[subject]*playersv1.Restriction
}

// publicPart is the content of the public folder at one moment.
type publicPart struct {
	keys map[int]ed25519.PublicKey
	// unreadable has the refusal for the tokens of each key whose file is there but of no use.
	unreadable map[int]error
	revoked    map[string]time.Time
}

// signed is a token whose signature is good.
type signed struct {
	caller Caller
	number int
	key    ed25519.PublicKey
}

// NewVerifier returns a verifier that needs only the public part of keys, which need not exist yet.
func NewVerifier(keys Keys, now func() time.Time) *Verifier {
	v := &Verifier{
		keys:   keys,
		now:    now,
		parser: jwt.NewParser(jwt.WithValidMethods([]string{"EdDSA"}), jwt.WithoutClaimsValidation(), jwt.WithStrictDecoding()),
		verified: otter.Must(&otter.Options[string, *signed]{
			MaximumSize:      cachedTokens,
			ExpiryCalculator: otter.ExpiryWriting[string, *signed](cachedFor),
		}),
		deleted:    map[string]time.Time{},
		restricted: map[subject]*playersv1.Restriction{},
	}
	v.public.read = keys.readPublic
	return v
}

// Verify returns the caller that a token stands for.
func (v *Verifier) Verify(token string) (Caller, error) {
	found, ok := v.verified.GetIfPresent(token)
	if !ok {
		var err error
		if found, err = v.checkSignature(token); err != nil {
			return Caller{}, err
		}
		v.verified.Set(token, found)
	}
	if err := v.checkStanding(found); err != nil {
		return Caller{}, err
	}
	return found.caller, nil
}

// Forget ends a deleted player's tokens: all of a guest's, and a user's that were made up to that time.
func (v *Verifier) Forget(player string, deleteTime time.Time) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if deleteTime.After(v.deleted[player]) {
		v.deleted[player] = deleteTime
	}
	if len(v.deleted) > v.sweepAt {
		// The extra day covers a token renewed at a replica that had not yet heard.
		spent := v.now().Add(-GuestLifetime - 24*time.Hour)
		maps.DeleteFunc(v.deleted, func(_ string, at time.Time) bool { return at.Before(spent) })
		v.sweepAt = 2 * len(v.deleted)
	}
}

func (v *Verifier) checkSignature(token string) (*signed, error) {
	if len(token) > maxTokenLength {
		return nil, errBadToken
	}
	var (
		found   signed
		payload claims
		trouble error // ours, not the token's
	)
	_, err := v.parser.ParseWithClaims(token, &payload, func(parsed *jwt.Token) (any, error) {
		id, _ := parsed.Header["kid"].(string)
		found.number, _ = strconv.Atoi(id)
		found.key, trouble = v.key(found.number)
		return found.key, trouble
	})
	if trouble != nil {
		return nil, trouble
	}
	found.caller = payload.caller()
	if err != nil || payload.Issuer != issuer || found.caller.Kind == Anonymous {
		return nil, errBadToken
	}
	return &found, nil
}

// key returns the public key with this number, even one made an instant ago.
func (v *Verifier) key(number int) (ed25519.PublicKey, error) {
	public, err := v.public.get()
	if err == nil && public.keys[number] == nil && public.unreadable[number] == nil {
		if _, err := os.Stat(keyFile(v.keys.publicDir(), number)); err != nil {
			return nil, errBadToken
		}
		v.public.forget()
		public, err = v.public.get()
	}
	if err != nil {
		return nil, err
	}
	if public.keys[number] == nil {
		return nil, cmp.Or[error](public.unreadable[number], errBadToken)
	}
	return public.keys[number], nil
}

func (v *Verifier) checkStanding(token *signed) error {
	public, err := v.public.get()
	if err != nil {
		return err
	}
	if !token.key.Equal(public.keys[token.number]) {
		return cmp.Or[error](public.unreadable[token.number], errBadToken)
	}
	term := token.caller.Term
	if !term.Expires.IsZero() && !v.now().Before(term.Expires) {
		return errExpired
	}
	if upTo, ok := public.revoked[token.caller.Realm]; ok && !term.Granted.After(upTo) {
		return errRevoked
	}
	if v.revokedByLog(token.caller) {
		return errRevoked
	}
	v.mu.RLock()
	deleteTime, deleted := v.deleted[token.caller.Player]
	v.mu.RUnlock()
	if deleted {
		return token.caller.CheckDeleted(deleteTime)
	}
	return nil
}

// CheckDeleted refuses a caller whose token ended when its player was deleted at deleteTime.
// A guest never returns. A backend's user does, with a newer token or through the backend.
func (c Caller) CheckDeleted(deleteTime time.Time) error {
	if c.Kind == Guest || c.Kind == User && !c.Term.Issued.After(deleteTime) {
		return errPlayerGone
	}
	return nil
}

func (k Keys) readPublic() (*publicPart, error) {
	numbers, err := k.Numbers()
	if err != nil {
		return nil, fmt.Errorf("list the public keys: %w", err)
	}
	public := &publicPart{keys: map[int]ed25519.PublicKey{}, unreadable: map[int]error{}}
	for _, number := range numbers {
		key, err := k.publicKey(number)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // retired since it was listed
			public.unreadable[number] = fmt.Errorf("%w: %s", errKeyUnreadable, err.Error())
		}
		public.keys[number] = key
	}
	public.revoked, err = k.Revocations()
	return public, err
}
