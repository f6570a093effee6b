package rpc

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/testlog"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// scripted answers GetGame with what get returns, and holds a watch open after one reply.
type scripted struct {
	memoryv1.UnimplementedMemoryServiceServer
	get func(context.Context) error
}

func (s scripted) GetGame(ctx context.Context, _ *memoryv1.GetGameRequest) (*memoryv1.GetGameResponse, error) {
	return &memoryv1.GetGameResponse{}, s.get(ctx)
}

func (scripted) WatchGame(_ *memoryv1.WatchGameRequest, stream memoryv1.MemoryService_WatchGameServer) error {
	if err := stream.Send(&memoryv1.WatchGameResponse{}); err != nil {
		return err
	}
	<-stream.Context().Done()
	return nil
}

type fixture struct {
	*Server
	conn   *grpc.ClientConn
	memory memoryv1.MemoryServiceClient
}

func serve(t *testing.T, config Config, get func(context.Context) error) fixture {
	server := NewServer(config)
	memoryv1.RegisterMemoryServiceServer(server, scripted{get: get})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	go func() { _ = server.Serve(listener) }()
	conn, err := Dial(listener.Addr().String(), nil)
	require.NoError(t, err)
	t.Cleanup(func() {
		conn.Close()
		server.Stop(0)
	})
	return fixture{server, conn, memoryv1.NewMemoryServiceClient(conn)}
}

func (f fixture) get(ctx context.Context) error {
	_, err := f.memory.GetGame(ctx, &memoryv1.GetGameRequest{Id: "game"})
	return err
}

func TestEveryKindOfRefusalCrossesTheWireWhole(t *testing.T) {
	var sent atomic.Pointer[refusal.Error]
	f := serve(t, Config{}, func(context.Context) error { return fmt.Errorf("private context: %w", sent.Load()) })
	for kind := refusal.KindInvalid; kind <= refusal.KindUnavailable; kind++ {
		sent.Store(&refusal.Error{Kind: kind, Reason: "COLUMN_FULL", Message: "column 4 is full", RetryAfter: time.Second})
		err := f.get(t.Context())
		assert.Equal(t, "column 4 is full", status.Convert(err).Message())
		assert.Equal(t, sent.Load(), FromStatus(err))
	}
}

func TestAReasonIsAlsoAPlainTrailer(t *testing.T) {
	f := serve(t, Config{}, func(context.Context) error { return refusal.NotNow("GAME_OVER", "no") })
	var trailer metadata.MD
	_, _ = f.memory.GetGame(t.Context(), &memoryv1.GetGameRequest{Id: "game"}, grpc.Trailer(&trailer))
	assert.Equal(t, []string{"GAME_OVER"}, trailer.Get("parlor-reason"))

	watch, err := f.memory.WatchGame(t.Context(), &memoryv1.WatchGameRequest{})
	require.NoError(t, err)
	_, err = watch.Recv()
	assert.Equal(t, []string{client.Reason(err)}, watch.Trailer().Get("parlor-reason"))
}

func TestAFailureShowsTheCallerOnlyItsRequestID(t *testing.T) {
	for name, fail := range map[string]func(context.Context) error{
		"error":  func(context.Context) error { return errors.New("the code is 1234") },
		"status": func(context.Context) error { return status.Error(codes.NotFound, "the code is 1234") },
		"panic":  func(context.Context) error { panic("the code is 1234") },
	} {
		t.Run(name, func(t *testing.T) {
			var log testlog.Buffer
			f := serve(t, Config{Log: slog.New(LogRequestIDs(slog.NewTextHandler(&log, nil)))}, fail)
			err := f.get(WithRequestID(t.Context(), "r-17"))
			assert.Equal(t, codes.Internal, status.Code(err))
			assert.ErrorContains(t, err, "r-17")
			assert.NotContains(t, err.Error(), "1234")
			assert.Regexp(t, "level=ERROR.*the code is 1234.*request_id=r-17", log.String())
		})
	}
}

func TestOnlyAnOverloadIsRetriedAmongLimits(t *testing.T) {
	for reason, attempts := range map[string]int32{refusal.ReasonOverloaded: 5, "RATE_LIMITED": 1} {
		var calls atomic.Int32
		f := serve(t, Config{}, func(context.Context) error {
			calls.Add(1)
			return refusal.Limit(reason, "no")
		})
		assert.Equal(t, reason, client.Reason(f.get(t.Context())))
		assert.Equal(t, attempts, calls.Load())
	}
}

func TestValidationNamesTheField(t *testing.T) {
	for _, c := range []struct {
		request         proto.Message
		reason, message string
	}{
		{&memoryv1.FlipRequest{Id: "game"}, "MISSING_FIELD", "index is required"},
		{&memoryv1.ListGamesRequest{PageSize: 501}, "INVALID_FIELD", "less than or equal to 500, but is 501"},
		{&memoryv1.ListGamesRequest{State: 99}, "INVALID_FIELD", "state must be a known State, but is 99"},
		{&sudokuv1.SolveRequest{Puzzles: []string{"", "1\x002"}}, "INVALID_FIELD", "puzzles[1] must not contain a NUL character"},
		{&sudokuv1.RateRequest{Puzzles: make([]string, 1001)}, "INVALID_FIELD", "but has 1001"},
		{&sudokuv1.GenerateRequest{MinRating: new(math.NaN())}, "INVALID_FIELD", "min_rating must be a number, but is NaN"},
		{&sudokuv1.SolveRequest{TimeLimit: &durationpb.Duration{Seconds: 1, Nanos: -1}}, "INVALID_FIELD", "time_limit is not a valid duration"},
	} {
		shown := Status(validate(c.request))
		assert.Equal(t, codes.InvalidArgument, shown.Code())
		assert.Equal(t, c.reason, client.Reason(shown.Err()))
		assert.Contains(t, shown.Message(), c.message)
	}
}

func TestInterceptorsPrecedeValidationAndSpareHealthChecks(t *testing.T) {
	refuse := func(context.Context, any, *grpc.UnaryServerInfo, grpc.UnaryHandler) (any, error) {
		return nil, refusal.Unauthenticated("NO_TOKEN", "no")
	}
	f := serve(t, Config{Unary: []grpc.UnaryServerInterceptor{refuse}}, nil)
	_, err := f.memory.Flip(t.Context(), &memoryv1.FlipRequest{})
	assert.Equal(t, "NO_TOKEN", client.Reason(err))

	health := grpc_health_v1.NewHealthClient(f.conn)
	for _, ready := range []bool{false, true} {
		f.SetReady(memoryv1.MemoryService_ServiceDesc.ServiceName, ready)
		reply, err := health.Check(t.Context(), &grpc_health_v1.HealthCheckRequest{})
		require.NoError(t, err)
		assert.Equal(t, ready, reply.GetStatus() == grpc_health_v1.HealthCheckResponse_SERVING)
	}
}

func TestAStreamsRequestIsValidated(t *testing.T) {
	watch, err := serve(t, Config{}, nil).memory.WatchGame(t.Context(), &memoryv1.WatchGameRequest{})
	require.NoError(t, err)
	_, err = watch.Recv()
	assert.Equal(t, codes.InvalidArgument, status.Code(err))
}

func TestAnOversizedRequestIsRefused(t *testing.T) {
	_, err := serve(t, Config{}, nil).memory.GetGame(t.Context(), &memoryv1.GetGameRequest{Id: strings.Repeat("x", MaxMessageBytes)})
	assert.Equal(t, codes.ResourceExhausted, status.Code(err))
}

func TestStopEndsStreamsButLetsCallsFinish(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	f := serve(t, Config{}, func(ctx context.Context) error {
		close(entered)
		<-release
		return ctx.Err()
	})
	watch, err := f.memory.WatchGame(t.Context(), &memoryv1.WatchGameRequest{Id: "game"})
	require.NoError(t, err)
	_, err = watch.Recv()
	require.NoError(t, err)
	answered := make(chan error)
	go func() { answered <- f.get(t.Context()) }()
	<-entered

	go f.Stop(time.Hour)
	_, err = watch.Recv()
	assert.Equal(t, "SHUTTING_DOWN", client.Reason(err))
	close(release)
	assert.NoError(t, <-answered)
}

func TestStopCancelsACallThatOutlastsTheGrace(t *testing.T) {
	entered := make(chan struct{})
	f := serve(t, Config{}, func(ctx context.Context) error {
		close(entered)
		<-ctx.Done()
		return ctx.Err()
	})
	go func() {
		<-entered
		f.Stop(time.Millisecond)
	}()
	err := FromStatus(f.get(t.Context()))
	assert.Equal(t, "SERVICE_UNAVAILABLE", refusal.Reason(err))
	assert.NotContains(t, Status(err).Message(), "127.0.0.1")
}

func TestAPanicOnAFreshStackIsTheCallersError(t *testing.T) {
	assert.ErrorContains(t, OnFreshStack(func() error { panic("a bug in a view") }), "a bug in a view")
}
