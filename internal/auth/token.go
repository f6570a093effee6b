package auth

import (
	"crypto/ed25519"
	"fmt"
	"strconv"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// GuestLifetime is how long a guest's token lasts. No player's token lasts longer.
const GuestLifetime = 90 * 24 * time.Hour

// Term is the life of a token.
type Term struct {
	// Issued is when it was made.
	Issued time.Time
	// Expires is when it ends, in whole seconds, or zero for never.
	Expires time.Time
	// Granted is when the backend's token was made: this token, or the one that minted it.
	Granted time.Time
	// Unmetered exempts the token from rate limits and bans. Players uses such tokens to gather an export.
	Unmetered bool
}

const (
	issuer = "parlor"
	// scopedUser is the kind of a user's token that has scopes. A release that knows no scopes refuses
	// such a token, where it would otherwise let it do everything.
	scopedUser = "scoped-user"
)

var (
	kindNames = map[Kind]string{Guest: "guest", User: "user", Backend: "backend", Service: "service", Editor: "editor"}
	kinds     = map[string]Kind{"guest": Guest, "user": User, "backend": Backend, "service": Service, "editor": Editor, scopedUser: User}
)

// claims is a token's payload. Its own times are in microseconds, since a token made just after a
// revocation must be told from one made just before.
type claims struct {
	jwt.RegisteredClaims
	Kind      string `json:"kind"`
	Realm     string `json:"realm,omitempty"`
	User      string `json:"user,omitempty"`
	Name      string `json:"name,omitempty"`
	Issued    int64  `json:"iat_us"`
	Granted   int64  `json:"granted_us,omitempty"`
	Unmetered bool   `json:"unmetered,omitempty"`
	Scopes    Scope  `json:"scopes,omitempty"`
}

// Sign returns a token that makes its bearer this caller.
func (k Keys) Sign(caller Caller) (string, error) {
	number, err := k.Signing()
	if err != nil {
		return "", err
	}
	key, err := k.privateKey(number)
	if err != nil {
		return "", fmt.Errorf("read the signing key: %w", err)
	}
	return sign(caller, number, key)
}

func sign(caller Caller, number int, key ed25519.PrivateKey) (string, error) {
	payload := claims{
		RegisteredClaims: jwt.RegisteredClaims{Issuer: issuer, Subject: caller.Player},
		Kind:             kindNames[caller.Kind],
		Realm:            caller.Realm,
		User:             caller.User,
		Name:             caller.Name,
		Issued:           caller.Term.Issued.UnixMicro(),
		Unmetered:        caller.Term.Unmetered,
	}
	if caller.Scopes != 0 {
		payload.Kind, payload.Scopes = scopedUser, caller.Scopes
	}
	if !caller.Term.Expires.IsZero() {
		payload.ExpiresAt = jwt.NewNumericDate(caller.Term.Expires)
	}
	if !caller.Term.Granted.IsZero() {
		payload.Granted = caller.Term.Granted.UnixMicro()
	}
	token := jwt.NewWithClaims(jwt.SigningMethodEdDSA, payload)
	token.Header["kid"] = strconv.Itoa(number)
	return token.SignedString(key)
}

func (c *claims) caller() Caller {
	term := Term{Issued: time.UnixMicro(c.Issued), Unmetered: c.Unmetered}
	if c.ExpiresAt != nil {
		term.Expires = c.ExpiresAt.Time
	}
	if c.Granted != 0 {
		term.Granted = time.UnixMicro(c.Granted)
	}
	return Caller{Kind: kinds[c.Kind], Realm: c.Realm, Player: c.Subject, User: c.User, Name: TidyName(c.Name), Scopes: c.Scopes, Term: term}
}
