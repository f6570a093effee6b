// Package rpc is the plumbing that every gRPC service shares. A call is received within a bound on
// memory, and passes, in order: request id, metrics and log, error translation, panic recovery, the
// configured interceptors, validation.
package rpc

import (
	"cmp"
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"runtime"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.opentelemetry.io/contrib/instrumentation/google.golang.org/grpc/otelgrpc"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
)

// MaxMessageBytes is the size limit of a request, over gRPC and over REST.
const MaxMessageBytes = 2 << 20

// Config describes a server. Its zero value is a plain, silent one.
type Config struct {
	Log     *slog.Logger
	Metrics prometheus.Registerer
	Tracing trace.TracerProvider
	TLS     *tls.Config
	// Unary and Stream run before validation, on all calls but health and reflection. Like handlers,
	// they return refusals.
	Unary  []grpc.UnaryServerInterceptor
	Stream []grpc.StreamServerInterceptor
}

// A Server is a gRPC server with health checks and reflection. It is a grpc.ServiceRegistrar.
type Server struct {
	grpc     *grpc.Server
	log      *slog.Logger
	metrics  *metrics
	receiver *receiver

	stopping   context.Context
	endStreams context.CancelFunc

	health  *health.Server
	mu      sync.Mutex
	unready map[string]bool
}

// NewServer returns a server with no services yet.
func NewServer(config Config) *Server {
	s := &Server{
		log:      cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		metrics:  newMetrics(config.Metrics),
		receiver: newReceiver(),
		health:   health.NewServer(),
		unready:  make(map[string]bool),
	}
	s.stopping, s.endStreams = context.WithCancel(context.Background())

	options := []grpc.ServerOption{
		grpc.MaxRecvMsgSize(MaxMessageBytes),
		grpc.MaxHeaderListSize(64 << 10),
		// Long-lived workers keep their grown stacks; a call that finds none idle gets a new goroutine.
		grpc.NumStreamWorkers(uint32(32 * runtime.GOMAXPROCS(0))),
		grpc.WaitForHandlers(true),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
		grpc.KeepaliveParams(keepalive.ServerParameters{Time: 30 * time.Second, Timeout: 15 * time.Second}),
		grpc.ChainUnaryInterceptor(s.observeUnary),
		grpc.ChainUnaryInterceptor(config.Unary...),
		grpc.ChainUnaryInterceptor(validateUnary),
		grpc.ChainStreamInterceptor(s.streamChain(config.Stream)...),
	}
	options = append(options, receiverOptions()...)
	if config.TLS != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(config.TLS)))
	}
	if config.Tracing != nil {
		options = append(options, grpc.StatsHandler(otelgrpc.NewServerHandler(tracingOptions(config.Tracing)...)))
	}
	s.grpc = grpc.NewServer(options...)
	s.grpc.RegisterService(s.withReceiver(grpc_health_v1.Health_ServiceDesc), s.health)
	reflection.Register(s.grpc)
	return s
}

// RegisterService adds a service, which starts out ready.
func (s *Server) RegisterService(desc *grpc.ServiceDesc, service any) {
	s.grpc.RegisterService(s.withReceiver(*desc), service)
	s.SetReady(desc.ServiceName, true)
}

// SetReady sets what health checks say of a service. The server as a whole, whose name is the empty
// string, is ready while all its services are.
func (s *Server) SetReady(service string, ready bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ready {
		delete(s.unready, service)
		s.metrics.ready.WithLabelValues(service).Set(1)
	} else {
		s.unready[service] = true
		s.metrics.ready.WithLabelValues(service).Set(0)
	}
	s.health.SetServingStatus(service, servingStatus(ready))
	s.health.SetServingStatus("", servingStatus(len(s.unready) == 0))
}

func servingStatus(ready bool) grpc_health_v1.HealthCheckResponse_ServingStatus {
	if ready {
		return grpc_health_v1.HealthCheckResponse_SERVING
	}
	return grpc_health_v1.HealthCheckResponse_NOT_SERVING
}

// Serve answers calls until Stop.
func (s *Server) Serve(listener net.Listener) error {
	return s.grpc.Serve(listener)
}

// Stop ends open streams, which would otherwise hold the server for ever, gives other calls until
// grace has passed to finish, and then cancels them.
func (s *Server) Stop(grace time.Duration) {
	s.health.Shutdown()
	s.endStreams()
	timer := time.AfterFunc(grace, s.grpc.Stop)
	defer timer.Stop()
	s.grpc.GracefulStop()
}
