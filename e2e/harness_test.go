// Package e2e tests the whole system as its callers meet it: real servers, on real databases,
// through gRPC and through REST.
package e2e

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestMain(m *testing.M) {
	systemtest.ServeIfChild()
	storetest.Main(m)
}

// conn is either transport, as the generated clients take it.
type conn = grpc.ClientConnInterface

// eachTransport runs test through gRPC and through REST, on one system with SQLite.
func eachTransport(t *testing.T, test func(t *testing.T, conn conn), options ...systemtest.Option) {
	t.Parallel()
	sys := systemtest.Start(t, options...)
	t.Run("grpc", func(t *testing.T) { test(t, sys.Conn) })
	t.Run("rest", func(t *testing.T) { test(t, systemtest.REST(sys.URL())) })
}

// eachStore runs test on a system with SQLite and on one with PostgreSQL, each with its own clock.
func eachStore(t *testing.T, test func(t *testing.T, sys *systemtest.System, clock *clock), options ...systemtest.Option) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		clock := newClock()
		test(t, systemtest.Start(t, append([]systemtest.Option{systemtest.On(location), clock.install}, options...)...), clock)
	})
}

// player is a context whose calls are one player's.
type player struct {
	context.Context
	id string
}

func guest(t *testing.T, conn conn, name string) player {
	t.Helper()
	reply, err := playersv1.NewPlayersServiceClient(conn).CreateGuest(t.Context(), &playersv1.CreateGuestRequest{DisplayName: name})
	require.NoError(t, err)
	return player{client.AsBearer(t.Context(), reply.GetToken()), reply.GetPlayer().GetId()}
}

// backend returns a context whose calls are a backend's; client.AsPlayer makes them a user's.
func backend(t *testing.T, sys *systemtest.System, name string) context.Context {
	return client.AsBearer(t.Context(), sys.BackendToken(name))
}

// must(call())(t) returns the call's reply, and ends the test if it failed.
func must[T any](reply T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return reply
	}
}

// failure drops a call's reply.
func failure[T any](_ T, err error) error { return err }

func assertRefused(t *testing.T, err error, code codes.Code, reason string) {
	t.Helper()
	assert.Equal(t, code.String()+" "+reason, status.Code(err).String()+" "+client.Reason(err), "the error: %v", err)
}

// eventually waits for background work, for long enough on a loaded machine.
func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 20*time.Millisecond)
}

func seats(seats ...*matchv1.SeatRequest) *matchv1.MatchOptions {
	return &matchv1.MatchOptions{Seats: seats}
}

func invited(p player) *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_PlayerId{PlayerId: p.id}}
}

func verdicts(m *matchv1.Match) []matchv1.Verdict {
	var all []matchv1.Verdict
	for _, standing := range m.GetOutcome().GetStandings() {
		all = append(all, standing.GetVerdict())
	}
	return all
}

const (
	win  = matchv1.Verdict_VERDICT_WIN
	loss = matchv1.Verdict_VERDICT_LOSS
	draw = matchv1.Verdict_VERDICT_DRAW

	waiting  = matchv1.State_STATE_WAITING
	active   = matchv1.State_STATE_ACTIVE
	finished = matchv1.State_STATE_FINISHED
)
