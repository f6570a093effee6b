package client

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

const patience = 30 * time.Second

type flipFunc = func(context.Context, *memoryv1.FlipRequest) error

// A testReplica is a real server whose Flip a test can script.
type testReplica struct {
	memoryv1.UnimplementedMemoryServiceServer
	server  *grpc.Server
	address string
	flips   atomic.Int32
	script  atomic.Pointer[flipFunc]
}

func (r *testReplica) Flip(ctx context.Context, request *memoryv1.FlipRequest) (*memoryv1.FlipResponse, error) {
	r.flips.Add(1)
	if script := r.script.Load(); script != nil {
		return &memoryv1.FlipResponse{}, (*script)(ctx, request)
	}
	return &memoryv1.FlipResponse{}, nil
}

func (r *testReplica) on(script flipFunc) { r.script.Store(&script) }

func startReplica(t *testing.T, address string) *testReplica {
	listener, err := net.Listen("tcp", address)
	if err != nil && address != "127.0.0.1:0" {
		t.Skipf("this system has only one loopback address: %v", err)
	}
	require.NoError(t, err)
	r := &testReplica{server: grpc.NewServer(), address: listener.Addr().String()}
	memoryv1.RegisterMemoryServiceServer(r.server, r)
	go func() { _ = r.server.Serve(listener) }()
	t.Cleanup(r.server.Stop)
	return r
}

func dial(t *testing.T, target string, opts ...Option) memoryv1.MemoryServiceClient {
	conn, err := Dial(target, opts...)
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	return memoryv1.NewMemoryServiceClient(conn)
}

func flip(ctx context.Context, memory memoryv1.MemoryServiceClient) error {
	_, err := memory.Flip(ctx, &memoryv1.FlipRequest{})
	return err
}

// startPair returns two replicas and a client that has reached both.
func startPair(t *testing.T) (a, b *testReplica, memory memoryv1.MemoryServiceClient) {
	a, b = startReplica(t, "127.0.0.1:0"), startReplica(t, "127.0.0.1:0")
	memory = dial(t, a.address+","+b.address)
	require.Eventually(t, func() bool {
		return flip(t.Context(), memory) == nil && a.flips.Load() > 0 && b.flips.Load() > 0
	}, patience, time.Millisecond)
	a.flips.Store(0)
	b.flips.Store(0)
	return a, b, memory
}

func TestCallsAvoidABusyReplica(t *testing.T) {
	a, b, memory := startPair(t)
	held := make(chan *testReplica)
	var first atomic.Bool
	for _, r := range []*testReplica{a, b} {
		r.on(func(ctx context.Context, _ *memoryv1.FlipRequest) error {
			if first.CompareAndSwap(false, true) {
				held <- r
				<-ctx.Done()
			}
			return nil
		})
	}
	go func() { _ = flip(t.Context(), memory) }()
	busy := <-held
	for range 20 {
		require.NoError(t, flip(t.Context(), memory))
	}
	assert.Equal(t, int32(1), busy.flips.Load())
}

func TestARetryGoesToAnotherReplicaEvenIfThatIsBusier(t *testing.T) {
	overloaded, working, memory := startPair(t)
	overloaded.on(func(context.Context, *memoryv1.FlipRequest) error {
		return status.Error(codes.ResourceExhausted, "full")
	})
	const calls = 8
	var arrived, finished sync.WaitGroup
	release := make(chan struct{})
	working.on(func(context.Context, *memoryv1.FlipRequest) error {
		arrived.Done()
		<-release
		return nil
	})
	for range calls {
		arrived.Add(1)
		finished.Go(func() {
			if !assert.NoError(t, flip(t.Context(), memory)) {
				arrived.Done()
			}
		})
		arrived.Wait()
	}
	close(release)
	finished.Wait()
	assert.LessOrEqual(t, overloaded.flips.Load(), int32(calls))
}

func TestAWriteOutlivesItsReplicaUnderOneRequestID(t *testing.T) {
	a, b, memory := startPair(t)
	ids := make(chan string, 3)
	var died atomic.Bool
	for _, r := range []*testReplica{a, b} {
		r.on(func(ctx context.Context, request *memoryv1.FlipRequest) error {
			ids <- request.GetRequestId()
			if died.CompareAndSwap(false, true) {
				go r.server.Stop()
				<-ctx.Done()
				<-t.Context().Done()
			}
			return nil
		})
	}
	request := &memoryv1.FlipRequest{}
	for range 2 {
		_, err := memory.Flip(t.Context(), request)
		require.NoError(t, err)
	}
	lost, retried, next := <-ids, <-ids, <-ids
	assert.NotEmpty(t, lost)
	assert.Equal(t, lost, retried)
	assert.NotEqual(t, lost, next)
	assert.Empty(t, request.GetRequestId(), "the caller's message is untouched")
}

func TestDiscoveryFollowsTheNameServer(t *testing.T) {
	t.Parallel()
	old := startReplica(t, "127.0.0.1:0")
	_, port, _ := net.SplitHostPort(old.address)
	added := startReplica(t, "127.0.0.2:"+port)

	type answer struct {
		ips []string
		err error
	}
	answers := make(chan answer, 1)
	memory := dial(t, "memory.test:"+port, func(o *options) {
		o.lookup = func(ctx context.Context, _ string) ([]string, error) {
			select {
			case next := <-answers:
				return next.ips, next.err
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	})
	answers <- answer{ips: []string{"127.0.0.1"}}
	require.NoError(t, flip(t.Context(), memory))

	answers <- answer{ips: []string{"127.0.0.1", "127.0.0.2"}}
	require.Eventually(t, func() bool {
		return assert.NoError(t, flip(t.Context(), memory)) && added.flips.Load() > 0
	}, patience, 20*time.Millisecond, "a new replica gets work")

	// The third fits in the channel only when the second has been taken, and so the first has had its effect.
	for range 3 {
		answers <- answer{err: &net.DNSError{IsTemporary: true}}
	}
	require.NoError(t, flip(t.Context(), memory), "a failing name server takes no replica away")

	answers <- answer{err: &net.DNSError{IsNotFound: true}}
	require.Eventually(t, func() bool {
		return status.Code(flip(t.Context(), memory)) == codes.Unavailable
	}, patience, 20*time.Millisecond, "a name that is gone does")
}

func TestHeadersSayWhoCalls(t *testing.T) {
	replica := startReplica(t, "127.0.0.1:0")
	seen := make(chan metadata.MD, 1)
	replica.on(func(ctx context.Context, _ *memoryv1.FlipRequest) error {
		headers, _ := metadata.FromIncomingContext(ctx)
		seen <- headers
		return nil
	})
	memory := dial(t, replica.address, WithToken("backend"))

	require.NoError(t, flip(AsPlayer(AsPlayer(t.Context(), "ann"), "Zoë"), memory))
	headers := <-seen
	assert.Equal(t, []string{"Bearer backend"}, headers["authorization"])
	assert.Equal(t, []string{"Zoë"}, headers["parlor-player-bin"])

	require.NoError(t, flip(AsBearer(t.Context(), "guest"), memory))
	assert.Equal(t, []string{"Bearer guest"}, (<-seen)["authorization"])
}

func TestATargetAndATokenAreTakenAsOtherToolsWriteThem(t *testing.T) {
	replica := startReplica(t, "127.0.0.1:0")
	replica.on(func(ctx context.Context, _ *memoryv1.FlipRequest) error {
		assert.Equal(t, []string{"Bearer token"}, metadata.ValueFromIncomingContext(ctx, "authorization"))
		return nil
	})
	memory := dial(t, "dns:///"+replica.address, WithToken("token\n"))
	require.NoError(t, flip(t.Context(), memory))
	require.NoError(t, flip(AsBearer(t.Context(), "token\r\n"), memory))
}

func TestABadTargetIsRefused(t *testing.T) {
	for _, target := range []string{"", "memory", ":50051", "http://memory:50051", "memory:grpc", "memory:50051,"} {
		_, err := Dial(target)
		assert.ErrorContains(t, err, "want host:port", "%q", target)
	}
}
