// Package auth says who is calling. It signs and verifies tokens, and its interceptors put a Caller
// in each call's context and hold that caller to its limits.
package auth

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

// Kind is the sort of credential that a caller holds.
type Kind int

const (
	// Anonymous sent no token.
	Anonymous Kind = iota
	// Guest holds a token from CreateGuest.
	Guest
	// User holds a short-lived token that a backend minted for one of its users.
	User
	// Backend holds a token from `parlor token`, and may act for any user of its realm.
	Backend
	// Service is another Parlor process.
	Service
	// Editor holds a short-lived token that a backend minted for scheduling and trying its daily puzzles.
	Editor
)

// GuestRealm is the realm of all guests. No backend can have this name.
const GuestRealm = "guests"

// PlayerHeader names the user for whom a backend acts.
const PlayerHeader = "parlor-player"

// Caller is the verified sender of a call.
type Caller struct {
	Kind Kind
	// Realm is the backend's name, or GuestRealm. It is empty for Anonymous and Service.
	Realm string
	// Player is the acting player's id. A Backend has one only while it acts for a user.
	Player string
	// User is the backend's own id for that player. Guests have none.
	User string
	// Name is the display name in the token, if any.
	Name string
	// NameLocked says that the player's backend has fixed Name, whatever the token said.
	NameLocked bool
	// Scopes are what a User's token is limited to. None at all means no limit.
	Scopes Scope
	// Term is the life of the caller's token.
	Term Term
}

type callerKey struct{}

// NewContext returns a context that carries caller.
func NewContext(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// FromContext returns the caller in ctx, which is Anonymous if there is none.
func FromContext(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// PlayerID returns the id of a realm's user: 24 lower-case letters and digits. Its 120 bits keep a
// user from choosing an id that collides with another's. Stored data depends on this derivation.
func PlayerID(realm, user string) string {
	sum := sha256.Sum256([]byte("parlor player\x00" + realm + "\x00" + user))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:15]))
}

var errNoToken = refusal.Unauthenticated("TOKEN_REQUIRED",
	`this call needs a token: get one from POST /v1/players:createGuest, and send it as "Authorization: Bearer <token>"`)

// RequireRealm returns the caller if it belongs to a realm: a player, or a backend acting for anyone or nobody.
func RequireRealm(ctx context.Context) (Caller, error) {
	caller := FromContext(ctx)
	switch {
	case caller.Kind == Anonymous:
		return Caller{}, errNoToken
	case caller.Realm == "":
		return Caller{}, refusal.Forbidden("PLAYER_REQUIRED", "a service's credential cannot make this call: use a player's or a backend's token")
	case caller.Kind == Editor && caller.Player == "":
		return Caller{}, refusal.Forbidden("PLAYER_REQUIRED", "an editor's token cannot make this call: use a player's or a backend's token")
	}
	return caller, nil
}

// RequirePlayer returns the caller if it is a player or acts for one.
func RequirePlayer(ctx context.Context) (Caller, error) {
	caller, err := RequireRealm(ctx)
	if err == nil && caller.Player == "" {
		return Caller{}, refusal.Forbidden("PLAYER_REQUIRED", "this call is made for a player: name one of your users in the %s header", PlayerHeader)
	}
	return caller, err
}

// RequireBackend returns the caller if it holds a backend's token.
func RequireBackend(ctx context.Context) (Caller, error) {
	return requireKind(ctx, Backend, refusal.Forbidden("BACKEND_REQUIRED", "this call needs a backend's token: make one with `parlor token NAME`"))
}

// RequireBackendItself returns the caller if it is a backend that acts for nobody. It guards the calls that
// run a whole realm, since a backend that acts for a reader may be passing the reader's own call on.
func RequireBackendItself(ctx context.Context) (Caller, error) {
	backend, err := RequireBackend(ctx)
	if err == nil && backend.Player != "" {
		return Caller{}, refusal.Forbidden("BACKEND_REQUIRED", "this call is the backend's own and no reader's: leave out the %s header", PlayerHeader)
	}
	return backend, err
}

// RequireService returns the caller if it is another Parlor process.
func RequireService(ctx context.Context) (Caller, error) {
	return requireKind(ctx, Service, refusal.Forbidden("SERVICE_REQUIRED", "only Parlor's own services may make this call"))
}

func requireKind(ctx context.Context, kind Kind, otherwise error) (Caller, error) {
	switch caller := FromContext(ctx); caller.Kind {
	case kind:
		return caller, nil
	case Anonymous:
		return Caller{}, errNoToken
	default:
		return Caller{}, otherwise
	}
}
