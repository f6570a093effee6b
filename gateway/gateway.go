// Package gateway serves Parlor over HTTP: every gRPC call that has a route as JSON, streams as
// Server-Sent Events, the OpenAPI document and the web client. It holds no rules and verifies no
// tokens; it passes requests to the services, which do.
package gateway

import (
	"cmp"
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
	"github.com/parlor/parlor/internal/budget"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/stall"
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

func connsByName(services []Service) map[string]grpc.ClientConnInterface {
	conns := map[string]grpc.ClientConnInterface{}
	for _, service := range services {
		conns[service.Name] = service.Conn
	}
	return conns
}

// Config describes a gateway. Only Services is required.
type Config struct {
	Services []Service
	// BasePath, such as "/games", comes before every route.
	BasePath string
	// EmbedOrigins are the sites whose pages may frame the web client's; "*" is any.
	EmbedOrigins []string
	// WebFolder holds a site's own lines and look for the web client.
	WebFolder string
	// Origins are the sites whose pages may call the API; "*" is any.
	Origins []string
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// CallsPerSecond limits each address's calls without a token, and GuestsPerMinute the guests that
	// it makes. Zero is no limit.
	CallsPerSecond, GuestsPerMinute float64
	// Episodes is the most OpenEnv sessions of each game, and EpisodeIdle how long one may be silent.
	Episodes    int
	EpisodeIdle time.Duration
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
	mounted *http.ServeMux
	routes  []*route
	limits  *addressLimits
	uploads *budget.Budget
	metrics *metrics

	stopping   context.Context
	endStreams context.CancelFunc
}

// New returns a gateway to the configured services.
func New(config Config) (*Gateway, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Heartbeat = cmp.Or(config.Heartbeat, 15*time.Second)
	g := &Gateway{config: config, limits: newAddressLimits(config), metrics: newMetrics(config.Metrics)}
	g.uploads = budget.New(uploadBytes, uploadPatience)
	g.stopping, g.endStreams = context.WithCancel(context.Background())
	for _, service := range config.Services {
		if err := g.addService(service); err != nil {
			return nil, fmt.Errorf("routes of %s: %w", service.Name, err)
		}
	}

	g.mounted = http.NewServeMux()
	g.mount("GET /healthz", http.HandlerFunc(serveLiveness))
	g.mount("GET /readyz", http.HandlerFunc(g.serveReadiness))
	g.mountDocs()
	g.mountEnvironments()
	g.mount("/mcp", g.mcpHandler())
	pages := web.Config{BasePath: config.BasePath, EmbedOrigins: config.EmbedOrigins, Folder: config.WebFolder}
	for _, service := range config.Services {
		pages.Services = append(pages.Services, service.Name)
	}
	webClient, err := web.New(pages)
	if err != nil {
		return nil, err
	}
	g.mount("/", webClient)

	g.handler = stall.Guard(allowOrigins(config.Origins, http.HandlerFunc(g.dispatch)))
	return g, nil
}

// mount serves an http.ServeMux pattern that is no proto's route. The pattern leaves out the base path,
// and so do the requests that the handler sees.
func (g *Gateway) mount(pattern string, handler http.Handler) {
	g.mounted.Handle(strings.Replace(pattern, "/", g.config.BasePath+"/", 1), http.StripPrefix(g.config.BasePath, handler))
}

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) { g.handler.ServeHTTP(w, r) }

// EndStreams ends every open stream and any later one, so that the HTTP server can shut down.
func (g *Gateway) EndStreams() { g.endStreams() }

func (g *Gateway) dispatch(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	found, allowed := g.find(r.Method, splitPath(r.URL.EscapedPath()))
	switch base := g.config.BasePath; {
	case found != nil:
		g.observeCall(w, r, found)
	case len(allowed) > 0:
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		g.writeError(w, r, wrongMethod(r, allowed))
	case strings.HasPrefix(r.URL.Path, base+"/v1/"), !strings.HasPrefix(r.URL.Path+"/", base+"/"):
		g.writeError(w, r, noSuchRoute(r, base))
	default:
		g.mounted.ServeHTTP(w, r)
	}
}

func allowOrigins(origins []string, next http.Handler) http.Handler {
	if len(origins) == 0 {
		return next
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPatch, http.MethodPut, http.MethodDelete},
		AllowedHeaders: []string{"Authorization", "Content-Type", "Cache-Control", "Last-Event-Id", playerHeader, binaryPlayerHeader, rpc.RequestIDHeader, "Traceparent", "Tracestate"},
		ExposedHeaders: []string{"Retry-After", rpc.RequestIDHeader},
		MaxAge:         int(time.Hour.Seconds()),
	}).Handler(next)
}
