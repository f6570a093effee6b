package rpc

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/refusal"
)

// ErrStopping ends the streams of a server that is shutting down.
var ErrStopping = refusal.Unavailable("SHUTTING_DOWN", "the server is shutting down; connect again")

// reasonTrailer repeats a refusal's reason, for callers that have no code to decode a status's details.
const reasonTrailer = "parlor-reason"

// doNotRetry stops gRPC's automatic retries, which would otherwise follow any RESOURCE_EXHAUSTED.
var doNotRetry = metadata.Pairs("grpc-retry-pushback-ms", "-1")

func isHealthOrReflection(method string) bool { return strings.HasPrefix(method, "/grpc.") }

func (s *Server) streamChain(configured []grpc.StreamServerInterceptor) []grpc.StreamServerInterceptor {
	chain := []grpc.StreamServerInterceptor{s.observeStream, s.receiveStream}
	for _, intercept := range configured {
		chain = append(chain, func(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, next grpc.StreamHandler) error {
			if isHealthOrReflection(info.FullMethod) {
				return next(service, stream)
			}
			return intercept(service, stream, info, next)
		})
	}
	return chain
}

func (s *Server) observeUnary(ctx context.Context, request any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (reply any, err error) {
	ctx = withIncomingRequestID(ctx)
	start := time.Now()
	defer func() {
		took := time.Since(start)
		s.metrics.seconds.WithLabelValues(info.FullMethod).Observe(took.Seconds())
		err = s.recordOutcome(ctx, info.FullMethod, took, err)
	}()
	defer recoverInto(&err)
	return next(ctx, request)
}

func (s *Server) observeStream(service any, stream grpc.ServerStream, info *grpc.StreamServerInfo, next grpc.StreamHandler) (err error) {
	ctx, cancel := context.WithCancel(withIncomingRequestID(stream.Context()))
	defer cancel()
	defer context.AfterFunc(s.stopping, cancel)()

	start := time.Now()
	s.metrics.streams.Inc()
	defer func() {
		s.metrics.streams.Dec()
		if s.stopping.Err() != nil {
			err = ErrStopping
		}
		err = s.recordOutcome(ctx, info.FullMethod, time.Since(start), err)
	}()
	defer recoverInto(&err)
	return next(service, StreamWithContext(ctx, stream))
}

func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}

// recordOutcome counts and logs a call, and returns the error that the caller is to see.
func (s *Server) recordOutcome(ctx context.Context, method string, took time.Duration, err error) error {
	if err == nil {
		s.metrics.calls.WithLabelValues(method, codes.OK.String()).Inc()
		s.log.LogAttrs(ctx, slog.LevelDebug, "call", slog.String("method", method), slog.Duration("took", took))
		return nil
	}
	shown := callStatus(ctx, err)
	reason := client.Reason(shown.Err())
	_ = grpc.SetTrailer(ctx, metadata.Pairs(reasonTrailer, reason)) // fails only if the call is already over
	if shown.Code() == codes.ResourceExhausted && reason != refusal.ReasonOverloaded {
		_ = grpc.SetTrailer(ctx, doNotRetry)
	}
	s.metrics.calls.WithLabelValues(method, shown.Code().String()).Inc()
	s.log.Log(ctx, failureLevel(shown.Code()), "call failed",
		"method", method, "took", took, "code", shown.Code().String(), "reason", reason, "error", err)
	return shown.Err()
}

// callStatus is Status, but blames the caller's cancellation for whatever error a driver made of it.
func callStatus(ctx context.Context, err error) *status.Status {
	shown := Status(err)
	if shown.Code() != codes.Internal {
		return shown
	}
	if ctx.Err() != nil {
		return Status(ctx.Err())
	}
	return newStatus(codes.Internal, "INTERNAL", "the server failed; its log has the cause under request id "+RequestID(ctx))
}

// failureLevel keeps the failures that come in floods out of the default log.
func failureLevel(code codes.Code) slog.Level {
	switch code {
	case codes.Internal:
		return slog.LevelError
	case codes.Unavailable:
		return slog.LevelWarn
	case codes.Canceled, codes.ResourceExhausted:
		return slog.LevelDebug
	default:
		return slog.LevelInfo
	}
}

// StreamWithContext returns stream with another context, for interceptors that add to it.
func StreamWithContext(ctx context.Context, stream grpc.ServerStream) grpc.ServerStream {
	return &contextStream{stream, ctx}
}

type contextStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s *contextStream) Context() context.Context { return s.ctx }
