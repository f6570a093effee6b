package rpc

import (
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc/filters"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
)

// Dial is client.Dial for Parlor's own processes: a lost peer is noticed sooner, and calls also carry
// their request id and, unless tracing is nil, their trace.
func Dial(target string, tracing trace.TracerProvider, opts ...client.Option) (*grpc.ClientConn, error) {
	extra := []grpc.DialOption{grpc.WithContextDialer(dialTCP), grpc.WithPerRPCCredentials(requestIDForwarder{})}
	if tracing != nil {
		extra = append(extra, grpc.WithStatsHandler(otelgrpc.NewClientHandler(tracingOptions(tracing)...)))
	}
	return client.Dial(target, append([]client.Option{client.WithDialOptions(extra...)}, opts...)...)
}

func tracingOptions(provider trace.TracerProvider) []otelgrpc.Option {
	return []otelgrpc.Option{
		otelgrpc.WithTracerProvider(provider),
		otelgrpc.WithPropagators(propagation.TraceContext{}),
		// Polls would drown the calls that people make.
		otelgrpc.WithFilter(filters.None(filters.HealthCheck(), filters.MethodName("ListDeletions"), filters.MethodName("ListRestrictions"))),
	}
}
