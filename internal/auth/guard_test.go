package auth

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const someMethod = "/parlor.sudoku.v1.SudokuService/Verify"

func bearer(token string, more ...string) []string {
	return append([]string{"authorization", "Bearer " + token}, more...)
}

func incoming(ctx context.Context, headers []string) context.Context {
	return metadata.NewIncomingContext(ctx, metadata.Pairs(headers...))
}

// call returns the caller that a handler behind the guard would see.
func call(guard *Guard, method string, headers []string) (caller Caller, err error) {
	info := &grpc.UnaryServerInfo{FullMethod: method}
	_, err = guard.Unary(incoming(context.Background(), headers), nil, info, func(ctx context.Context, _ any) (any, error) {
		caller = FromContext(ctx)
		return nil, nil
	})
	return caller, err
}

// watch opens a stream that lasts as long as its context, and returns how it ends.
func watch(ctx context.Context, guard *Guard, headers []string) <-chan error {
	ended := make(chan error, 1)
	go func() {
		stream := rpc.StreamWithContext(incoming(ctx, headers), nil)
		ended <- guard.Stream(nil, stream, &grpc.StreamServerInfo{FullMethod: someMethod}, func(_ any, stream grpc.ServerStream) error {
			<-stream.Context().Done()
			return stream.Context().Err()
		})
	}()
	synctest.Wait()
	return ended
}

func TestABackendActsForItsUsers(t *testing.T) {
	keys, verifier := newKeys(t)
	guard, token := NewGuard(verifier, Policy{}), backendToken(t, keys, "site")
	for header, user := range map[string]string{PlayerHeader: "42", PlayerHeader + "-bin": "zoë"} {
		caller, err := call(guard, someMethod, bearer(token, header, user))
		require.NoError(t, err)
		caller.Term = Term{}
		assert.Equal(t, Caller{Kind: Backend, Realm: "site", User: user, Player: PlayerID("site", user)}, caller)
	}

	caller, err := call(guard, someMethod, bearer(token))
	require.NoError(t, err)
	_, err = RequirePlayer(NewContext(t.Context(), caller))
	assert.Equal(t, "PLAYER_REQUIRED", refusal.Reason(err), "the last user must not stay with the cached token")
}

func TestBadHeadersAreRefusedByName(t *testing.T) {
	keys, verifier := newKeys(t)
	guard := NewGuard(verifier, Policy{})
	guest, backend := guestToken(t, keys, "ann"), backendToken(t, keys, "site")
	for name, test := range map[string]struct {
		headers []string
		reason  string
	}{
		"no token":         {nil, ""},
		"lower-case":       {[]string{"authorization", "bearer " + guest}, ""},
		"no scheme":        {[]string{"authorization", guest}, "TOKEN_INVALID"},
		"empty token":      {bearer(""), "TOKEN_INVALID"},
		"two tokens":       {bearer(guest, bearer(backend)...), "TOKEN_INVALID"},
		"nobody as a user": {[]string{PlayerHeader, "42"}, "TOKEN_REQUIRED"},
		"guest as a user":  {bearer(guest, PlayerHeader, "42"), "BACKEND_REQUIRED"},
		"empty user":       {bearer(backend, PlayerHeader, ""), "INVALID_USER"},
		"long user":        {bearer(backend, PlayerHeader, strings.Repeat("u", 257)), "INVALID_USER"},
		"user with a NUL":  {bearer(backend, PlayerHeader+"-bin", "a\x00"), "INVALID_USER"},
		"user not UTF-8":   {bearer(backend, PlayerHeader+"-bin", "\xff"), "INVALID_USER"},
		"two users":        {bearer(backend, PlayerHeader, "1", PlayerHeader+"-bin", "2"), "INVALID_USER"},
	} {
		_, err := call(guard, someMethod, test.headers)
		assert.Equal(t, test.reason, refusal.Reason(err), name)
	}
}

func TestSomeCallsStayOpenWhenTokensAreRequired(t *testing.T) {
	_, verifier := newKeys(t)
	guard := NewGuard(verifier, Policy{RequireToken: true})
	_, err := call(guard, someMethod, nil)
	assert.Equal(t, "TOKEN_REQUIRED", refusal.Reason(err))

	_, err = call(guard, playersv1.PlayersService_CreateGuest_FullMethodName, bearer("stale"))
	assert.NoError(t, err)
}

func TestEachCallerHasItsOwnRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys, verifier := newKeys(t)
		guard := NewGuard(verifier, Policy{Rate: 2})
		allowed := func(guard *Guard, headers []string) (count int) {
			for range 1100 {
				if _, err := call(guard, someMethod, headers); err == nil {
					count++
				}
			}
			return count
		}
		ann, backend := bearer(guestToken(t, keys, "ann")), backendToken(t, keys, "site")
		assert.Equal(t, 10, allowed(guard, ann))
		assert.Equal(t, 10, allowed(guard, bearer(guestToken(t, keys, "bob"))))
		assert.Equal(t, 1000, allowed(guard, bearer(backend, PlayerHeader, "1")))
		assert.Equal(t, 0, allowed(guard, bearer(backend, PlayerHeader, "2")), "a backend pays for all of its users")
		assert.Equal(t, 1100, allowed(NewGuard(verifier, Policy{}), ann))

		_, err := call(guard, someMethod, ann)
		refused, ok := errors.AsType[*refusal.Error](err)
		require.True(t, ok)
		assert.Equal(t, "too many calls: a player may make 2 a second", refused.Message)
		time.Sleep(refused.RetryAfter)
		assert.Equal(t, 1, allowed(guard, ann))
	})
}

func TestOpenStreamsAreLimitedAndGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys, verifier := newKeys(t)
		guard, ann := NewGuard(verifier, Policy{Rate: DefaultRate}), bearer(guestToken(t, keys, "ann"))
		ctx, cancel := context.WithCancel(t.Context())
		for range playerStreams {
			require.Empty(t, watch(ctx, guard, ann))
		}
		assert.Equal(t, "TOO_MANY_STREAMS", refusal.Reason(<-watch(ctx, guard, ann)))

		cancel()
		synctest.Wait()
		assert.Empty(t, watch(t.Context(), guard, ann))
	})
}

func TestAStreamEndsWithItsToken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		keys, verifier := newKeys(t)
		guard := NewGuard(verifier, Policy{})
		ann := watch(t.Context(), guard, bearer(guestToken(t, keys, "ann")))
		bob := watch(t.Context(), guard, bearer(guestToken(t, keys, "bob")))
		time.Sleep(time.Minute + time.Second)

		deleteTime := time.Now()
		verifier.Forget("ann", deleteTime)
		assert.Equal(t, "PLAYER_DELETED", refusal.Reason(<-ann))
		assert.LessOrEqual(t, time.Since(deleteTime), recheckEvery)
		assert.Equal(t, "TOKEN_EXPIRED", refusal.Reason(<-bob))
	})
}

func BenchmarkGuard(b *testing.B) {
	keys, verifier := newKeys(b)
	token := guestToken(b, keys, "ann")
	b.Run("cached", func(b *testing.B) {
		guard, ctx := NewGuard(verifier, Policy{Rate: 1e9}), incoming(b.Context(), bearer(token))
		info := &grpc.UnaryServerInfo{FullMethod: someMethod}
		for b.Loop() {
			if _, err := guard.Unary(ctx, nil, info, func(context.Context, any) (any, error) { return nil, nil }); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("first use", func(b *testing.B) {
		for b.Loop() {
			if _, err := verifier.checkSignature(token); err != nil {
				b.Fatal(err)
			}
		}
	})
}
