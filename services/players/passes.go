package players

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"math"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/store"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// A pass is a secret that a guest can read out or write down, and trade for a token on another device.
type pass struct {
	// purpose is its name in messages, and in the passes table.
	purpose string
	// groups is how many groups of five characters it has. Each holds 25 bits.
	groups int
	// lifetime is zero for a pass that never expires. Any other can be used only once.
	lifetime time.Duration
}

var (
	linkCode    = pass{"link code", 2, 10 * time.Minute}
	recoveryKey = pass{"recovery key", 5, 0}
)

// The rate of guesses that a replica takes from one address. Behind the gateway that address is the
// gateway's, which has a far lower limit for each of its own callers.
const (
	guessesPerSecond = 10
	guessesAtOnce    = 30
)

// passLetters is Crockford's base 32, which leaves out the letters that look like others.
const passLetters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

var typedPass = strings.NewReplacer("-", "", "O", "0", "I", "1", "L", "1")

func (p pass) draw() string {
	groups := make([]string, p.groups)
	for i := range groups {
		group := make([]byte, 5)
		_, _ = rand.Read(group) // never fails
		for j, random := range group {
			group[j] = passLetters[int(random)%len(passLetters)]
		}
		groups[i] = string(group)
	}
	return strings.Join(groups, "-")
}

// hash is the same however the pass was typed.
func (p pass) hash(text string) []byte {
	sum := sha256.Sum256([]byte(p.purpose + typedPass.Replace(strings.ToUpper(strings.Join(strings.Fields(text), "")))))
	return sum[:]
}

// CreateLinkCode gives a guest a code for another device.
func (s *Service) CreateLinkCode(ctx context.Context, _ *playersv1.CreateLinkCodeRequest) (*playersv1.CreateLinkCodeResponse, error) {
	code, expires, err := s.issue(ctx, linkCode)
	return &playersv1.CreateLinkCodeResponse{Code: code, ExpireTime: timestamppb.New(time.UnixMicro(expires))}, err
}

// RedeemLinkCode trades a link code for a token.
func (s *Service) RedeemLinkCode(ctx context.Context, request *playersv1.RedeemLinkCodeRequest) (*playersv1.RedeemLinkCodeResponse, error) {
	guest, err := s.redeem(ctx, linkCode, request.GetCode())
	if err != nil {
		return nil, err
	}
	token, expires, err := s.mint(guest, auth.Term{}, auth.GuestLifetime)
	return &playersv1.RedeemLinkCodeResponse{Player: guest.message(), Token: token, ExpireTime: expires}, err
}

// CreateRecoveryKey gives a guest a key to keep.
func (s *Service) CreateRecoveryKey(ctx context.Context, _ *playersv1.CreateRecoveryKeyRequest) (*playersv1.CreateRecoveryKeyResponse, error) {
	key, _, err := s.issue(ctx, recoveryKey)
	return &playersv1.CreateRecoveryKeyResponse{Key: key}, err
}

// RedeemRecoveryKey trades a recovery key for a token.
func (s *Service) RedeemRecoveryKey(ctx context.Context, request *playersv1.RedeemRecoveryKeyRequest) (*playersv1.RedeemRecoveryKeyResponse, error) {
	guest, err := s.redeem(ctx, recoveryKey, request.GetKey())
	if err != nil {
		return nil, err
	}
	token, expires, err := s.mint(guest, auth.Term{}, auth.GuestLifetime)
	return &playersv1.RedeemRecoveryKeyResponse{Player: guest.message(), Token: token, ExpireTime: expires}, err
}

// issue gives the acting guest a pass, in place of their last one of that sort.
func (s *Service) issue(ctx context.Context, p pass) (text string, expires int64, err error) {
	guest, err := s.actingGuest(ctx)
	if err != nil {
		return "", 0, err
	}
	text, expires = p.draw(), math.MaxInt64
	if p.lifetime > 0 {
		expires = s.now().Add(p.lifetime).UnixMicro()
	}
	_, err = s.db.Exec(ctx, `
		INSERT INTO passes (player, purpose, hash, expire_time) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player, purpose) DO UPDATE SET hash = $3, expire_time = $4`, guest.id, p.purpose, p.hash(text), expires)
	return text, expires, err
}

// redeem returns the guest whose pass this is.
func (s *Service) redeem(ctx context.Context, p pass, text string) (profile, error) {
	if s.config.NoGuests {
		return profile{}, errGuestsOff
	}
	if wait := s.guesses.Take(rpc.PeerNetwork(ctx)); wait > 0 {
		return profile{}, refusal.Limit("TOO_MANY_ATTEMPTS", "too many codes and keys have been tried; wait a moment").After(wait)
	}
	unknown := refusal.NotFound("CODE_NOT_FOUND", "this is no valid %s: it is mistyped, or has been used, been replaced or expired", p.purpose)
	id, err := store.Column[string](s.db.QueryRow(ctx, `SELECT player FROM passes WHERE hash = $1 AND expire_time > $2`, p.hash(text), s.now().UnixMicro()))
	if found, err := store.Found(err); !found {
		return profile{}, cmp.Or(err, error(unknown))
	}
	if p.lifetime > 0 {
		// Of two callers with one code, only the first removes it.
		if removed, err := s.db.Exec(ctx, `DELETE FROM passes WHERE hash = $1`, p.hash(text)); err != nil || removed == 0 {
			return profile{}, cmp.Or(err, error(unknown))
		}
	}
	guest, err := loadProfile(ctx, s.db, id)
	if err == nil && !guest.present {
		return profile{}, unknown
	}
	return guest, err
}
