// Package gateway serves Parlor over HTTP: every gRPC call that has a route as JSON, streams as
// Server-Sent Events, the OpenAPI document and the web client. It holds no rules and verifies no
// tokens; it passes requests to the services, which do.
package gateway

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/cors"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/gateway/web"
	"github.com/parlor/parlor/internal/rpc"
)

// A Service is one gRPC service behind the gateway.
type Service struct {
	// Name is how readiness and errors call it, such as "memory".
	Name string
	Desc *grpc.ServiceDesc
	// Routes is not used.
	//
	// Deprecated: the gateway takes the routes from the service's proto.
	Routes func(context.Context, *runtime.ServeMux, *grpc.ClientConn) error
	Conn   *grpc.ClientConn
}

// Config describes a gateway. Only Services is required.
type Config struct {
	Services []Service
	// Origins are the sites whose pages may call the API; "*" is any.
	Origins []string
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// CallsPerSecond limits each address's calls without a token, and GuestsPerMinute the guests that
	// it makes. Zero is no limit.
	CallsPerSecond, GuestsPerMinute float64
	// Heartbeat is how often a stream proves that it is alive; 15 s by default.
	Heartbeat time.Duration

	Log     *slog.Logger
	Metrics prometheus.Registerer
	Tracing trace.TracerProvider
}

// A Gateway is an http.Handler for all of Parlor's routes.
type Gateway struct {
	config  Config
	handler http.Handler
	pages   *http.ServeMux
	routes  []*route
	limits  *addressLimits
	metrics *metrics

	stopping   context.Context
	endStreams context.CancelFunc
}

// New returns a gateway to the configured services.
func New(config Config) (*Gateway, error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	if config.Heartbeat == 0 {
		config.Heartbeat = 15 * time.Second
	}
	g := &Gateway{config: config, limits: newAddressLimits(config), metrics: newMetrics(config.Metrics)}
	g.stopping, g.endStreams = context.WithCancel(context.Background())
	for _, service := range config.Services {
		if err := g.addService(service); err != nil {
			return nil, fmt.Errorf("routes of %s: %w", service.Name, err)
		}
	}

	g.pages = http.NewServeMux()
	g.pages.HandleFunc("GET /healthz", serveLiveness)
	g.pages.HandleFunc("GET /readyz", g.serveReadiness)
	addDocs(g.pages)
	g.pages.Handle("/", web.Handler())

	g.handler = allowOrigins(config.Origins, http.HandlerFunc(g.dispatch))
	return g, nil
}

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) { g.handler.ServeHTTP(w, r) }

// EndStreams ends every open stream and any later one, so that the HTTP server can shut down.
func (g *Gateway) EndStreams() { g.endStreams() }

func (g *Gateway) dispatch(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	found, allowed := g.find(r.Method, splitPath(r.URL.EscapedPath()))
	switch {
	case found != nil:
		g.observeCall(w, r, found)
	case len(allowed) > 0:
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		g.writeError(w, r, wrongMethod(r, allowed))
	case strings.HasPrefix(r.URL.Path, "/v1/"):
		g.writeError(w, r, noSuchRoute(r))
	default:
		g.pages.ServeHTTP(w, r)
	}
}

func allowOrigins(origins []string, next http.Handler) http.Handler {
	if len(origins) == 0 {
		return next
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodPut, http.MethodDelete},
		AllowedHeaders: []string{"Authorization", "Content-Type", "Cache-Control", "Last-Event-Id", playerHeader, rpc.RequestIDHeader, "Traceparent", "Tracestate"},
		ExposedHeaders: []string{"Retry-After", rpc.RequestIDHeader},
		MaxAge:         int(time.Hour.Seconds()),
	}).Handler(next)
}
