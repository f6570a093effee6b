//go:build release

package release

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	"github.com/parlor/parlor/tests/fault"
)

// inTurn sends each call to the next of the replicas that are in service, so that every game passes through all.
type inTurn struct {
	replicas atomic.Pointer[[]*grpc.ClientConn]
	calls    atomic.Uint32
}

func (c *inTurn) use(replicas ...*grpc.ClientConn) { c.replicas.Store(&replicas) }

func (c *inTurn) next() *grpc.ClientConn {
	replicas := *c.replicas.Load()
	return replicas[int(c.calls.Add(1))%len(replicas)]
}

func (c *inTurn) Invoke(ctx context.Context, method string, request, reply any, opts ...grpc.CallOption) error {
	return c.next().Invoke(ctx, method, request, reply, opts...)
}

func (c *inTurn) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, opts ...grpc.CallOption) (grpc.ClientStream, error) {
	return c.next().NewStream(ctx, desc, method, opts...)
}

func TestAReleaseAndTodayServeTheSameGames(t *testing.T) {
	t.Parallel()
	for name, commit := range map[string]string{"first": firstRelease, "last": lastRelease(t)} {
		t.Run(name, func(t *testing.T) { serveBeside(t, sourceAt(t, commit).build("parlor")) })
	}
}

// serveBeside upgrades from a released program under the fault test's players.
func serveBeside(t *testing.T, program string) {
	database, data := storetest.OwnServer(t, "fsync=off"), t.TempDir()
	calls := &inTurn{}
	startReleased := func() (conn *grpc.ClientConn, stop func()) {
		released := serve(t, program, "--data", data, "--database-url", database.URL("postgres"), "--rate-limit", "0")
		return released.dial(t), released.stop
	}

	released, stopReleased := startReleased()
	calls.use(released)
	workload, err := fault.Start(t.Context(), calls, calls)
	require.NoError(t, err)
	playOn := func(replicas ...*grpc.ClientConn) {
		calls.use(replicas...)
		require.Eventually(t, workload.EveryoneMoves(20), 2*time.Minute, 20*time.Millisecond)
	}
	playOn(released)

	// Today's replica migrates under the players' feet.
	today := systemtest.Start(t, func(s *system.Settings) { s.Data, s.DatabaseURL = data, database.URL("postgres") })
	playOn(released, today.Conn)

	// The old one restarts in mid-upgrade, on the new schema.
	calls.use(today.Conn)
	stopReleased()
	released, stopReleased = startReleased()
	playOn(released, today.Conn)

	calls.use(today.Conn)
	stopReleased()
	report := workload.Finish()
	t.Log(report)
	assert.Empty(t, report.Violations)
}
