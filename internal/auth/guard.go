package auth

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	authorizationHeader = "authorization"
	// recheckEvery is how often an open stream's token is verified again.
	recheckEvery = 10 * time.Second
)

// entrances are the calls that give a guest a token. They ignore any token that comes with them, since
// a guest whose token has expired must be able to get in again.
var entrances = []string{
	playersv1.PlayersService_CreateGuest_FullMethodName,
	playersv1.PlayersService_RedeemLinkCode_FullMethodName,
	playersv1.PlayersService_RedeemRecoveryKey_FullMethodName,
}

// Policy is what a Guard asks of callers.
type Policy struct {
	// RequireToken refuses callers without a token, even for stateless calls.
	RequireToken bool
	// Rate is the calls a second allowed to one player. Zero turns off every limit, streams included.
	Rate float64
}

// Guard identifies the caller of each call, and holds it to its limits. Its interceptors return
// refusals, so they belong inside the one that translates errors.
type Guard struct {
	verifier *Verifier
	policy   Policy
	limits   *limits
}

// NewGuard returns a guard with limits of its own, which start full.
func NewGuard(verifier *Verifier, policy Policy) *Guard {
	return &Guard{verifier: verifier, policy: policy, limits: newLimits(policy.Rate)}
}

// Unary is the interceptor for single calls.
func (g *Guard) Unary(ctx context.Context, request any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
	if slices.Contains(entrances, info.FullMethod) {
		return handle(ctx, request)
	}
	caller, err := g.admit(ctx, info.FullMethod)
	if err != nil {
		return nil, err
	}
	return handle(NewContext(ctx, caller), request)
}

// Stream is the interceptor for streams. A stream ends soon after its token does.
func (g *Guard) Stream(server any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
	caller, err := g.admit(stream.Context(), info.FullMethod)
	if err != nil {
		return err
	}
	closeStream, err := g.limits.openStream(caller)
	if err != nil {
		return err
	}
	defer closeStream()

	ctx, cancel := context.WithCancelCause(NewContext(stream.Context(), caller))
	defer cancel(nil)
	defer g.recheck(ctx, info.FullMethod, cancel)()
	err = handle(server, rpc.StreamWithContext(ctx, stream))
	if cause := context.Cause(ctx); refusal.Reason(cause) != "" {
		return cause
	}
	return err
}

// recheck cancels ctx once its token is refused. It uses a timer, since a goroutine for each of
// many thousand watchers would cost more.
func (g *Guard) recheck(ctx context.Context, method string, cancel context.CancelCauseFunc) (stop func() bool) {
	var (
		starting sync.Mutex
		timer    *time.Timer
	)
	starting.Lock()
	defer starting.Unlock()
	timer = time.AfterFunc(recheckEvery, func() {
		if _, err := g.authorize(ctx, method); refusal.Reason(err) != "" {
			cancel(err)
		}
		starting.Lock()
		defer starting.Unlock()
		if ctx.Err() == nil {
			timer.Reset(recheckEvery)
		}
	})
	return timer.Stop
}

func (g *Guard) admit(ctx context.Context, method string) (Caller, error) {
	caller, err := g.authorize(ctx, method)
	if err != nil {
		return Caller{}, err
	}
	if caller.Kind == Anonymous && g.policy.RequireToken {
		return Caller{}, errNoToken
	}
	return caller, g.limits.call(caller)
}

// authorize returns the caller, unless a ban or their token's scopes keep them from this method.
func (g *Guard) authorize(ctx context.Context, method string) (Caller, error) {
	caller, err := g.identify(ctx)
	if err != nil {
		return Caller{}, err
	}
	if caller, err = g.verifier.moderate(caller, method); err != nil {
		return Caller{}, err
	}
	return seatEditor(caller, method), caller.Require(scopeOf(method))
}

func (g *Guard) identify(ctx context.Context) (Caller, error) {
	var caller Caller
	if headers := metadata.ValueFromIncomingContext(ctx, authorizationHeader); len(headers) > 0 {
		scheme, token, _ := strings.Cut(headers[0], " ")
		token = strings.TrimSpace(token)
		if len(headers) > 1 || !strings.EqualFold(scheme, "Bearer") || token == "" {
			return Caller{}, refusal.Unauthenticated("TOKEN_INVALID", `send one token, as "Authorization: Bearer <token>"`)
		}
		var err error
		if caller, err = g.verifier.Verify(token); err != nil {
			return Caller{}, err
		}
	}
	// Only a binary header can carry an id that is not ASCII.
	users := append(metadata.ValueFromIncomingContext(ctx, PlayerHeader), metadata.ValueFromIncomingContext(ctx, PlayerHeader+"-bin")...)
	if len(users) == 0 {
		return caller, nil
	}
	return actFor(caller, users)
}

func actFor(caller Caller, users []string) (Caller, error) {
	user := users[0]
	switch {
	case caller.Kind == Anonymous:
		return Caller{}, refusal.Unauthenticated("TOKEN_REQUIRED", "the %s header needs a backend's token: make one with `parlor token NAME`", PlayerHeader)
	case caller.Kind != Backend:
		return Caller{}, refusal.Forbidden("BACKEND_REQUIRED", "only a backend may act for a user: leave out the %s header", PlayerHeader)
	case len(users) > 1:
		return Caller{}, refusal.Invalid("INVALID_USER", "the %s header is given %d times; a call acts for one user", PlayerHeader, len(users))
	}
	if err := CheckUser(user); err != nil {
		return Caller{}, err
	}
	caller.User, caller.Player = user, PlayerID(caller.Realm, user)
	return caller, nil
}
