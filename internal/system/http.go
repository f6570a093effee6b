package system

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/parlor/parlor/gateway"
	"github.com/parlor/parlor/internal/stall"
)

// basePath is --base-path without a final slash.
func (s Settings) basePath() string { return strings.TrimSuffix(s.BasePath, "/") }

// validBasePath has only characters that need no escaping, in a URL or in a page.
var validBasePath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

func (s Settings) checkGateway() error {
	if !validBasePath.MatchString(s.basePath()) {
		return fmt.Errorf("--base-path is %q, not a path such as /games, made of letters, digits and - _ . ~", s.BasePath)
	}
	for flag, origins := range map[string][]string{"cors-origins": s.Origins, "embed-origins": s.EmbedOrigins} {
		for _, origin := range origins {
			if parsed, err := url.Parse(origin); origin != "*" && (err != nil || origin != parsed.Scheme+"://"+parsed.Host) {
				return fmt.Errorf("--%s has %q, which is not * or an origin such as https://example.com", flag, origin)
			}
		}
	}
	return nil
}

func (p *Process) startGateway(context.Context) error {
	if !p.plan.Gateway {
		return nil
	}
	config := gateway.Config{
		BasePath:       p.settings.basePath(),
		EmbedOrigins:   p.settings.EmbedOrigins,
		WebFolder:      p.settings.WebFolder,
		Origins:        p.settings.Origins,
		TrustedProxies: p.settings.TrustedProxies,
		Episodes:       p.settings.Episodes.Open,
		EpisodeIdle:    p.settings.Episodes.Idle,
		CallsPerSecond: p.settings.RateLimit,
		Log:            p.log,
		Metrics:        p.metrics,
		Tracing:        p.tracing,
	}
	if p.settings.RateLimit > 0 {
		config.GuestsPerMinute = p.settings.GuestLimit
	}
	for _, api := range apis {
		if !p.deployed(api) {
			continue
		}
		conn, err := p.dial(api, false)
		if err != nil {
			return err
		}
		config.Services = append(config.Services, gateway.Service{Name: api.Name, Desc: api.desc, Conn: conn})
	}
	handler, err := gateway.New(config)
	if err != nil {
		return err
	}
	edge := &lingering{Handler: handler}
	server := &http.Server{Handler: edge, TLSConfig: p.tls.listener.Clone()}
	// A body that waits for the gateway's budget lies in its stream's buffer. That is kept small, and
	// the connection has room for all its streams', so that the waiting ones cannot block the others.
	server.HTTP2 = &http.HTTP2Config{MaxConcurrentStreams: 250, MaxReceiveBufferPerStream: 64 << 10, MaxReceiveBufferPerConnection: 250 * 64 << 10}
	server.RegisterOnShutdown(handler.EndStreams)
	p.serveHTTP(server, p.http)
	if len(p.plan.Services) == 0 { // a gateway of its own is the kind that is replaced while others serve
		p.onStop(edge.linger)
	}
	return nil
}

func (p *Process) startAdmin(context.Context) error {
	if p.admin == nil {
		return nil
	}
	mux := http.NewServeMux()
	// The default registry has the Go runtime's metrics, and the counters that packages keep for themselves.
	mux.Handle("GET /metrics", promhttp.HandlerFor(prometheus.Gatherers{p.metrics, prometheus.DefaultGatherer}, promhttp.HandlerOpts{}))
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	// pprof's cmdline page is left out: it would show a password given in --database-url.
	p.serveHTTP(&http.Server{Handler: stall.Guard(mux)}, p.admin)
	return nil
}

func (p *Process) serveHTTP(server *http.Server, listener net.Listener) {
	server.ReadHeaderTimeout = 10 * time.Second
	server.IdleTimeout = 2 * time.Minute
	server.MaxHeaderBytes = 32 << 10
	server.ErrorLog = slog.NewLogLogger(p.log.Handler(), slog.LevelWarn)
	go func() {
		if server.TLSConfig != nil {
			p.fail(server.ServeTLS(listener, "", ""))
		} else {
			p.fail(server.Serve(listener))
		}
	}()
	p.onStop(func() error {
		ctx, cancel := context.WithTimeout(context.Background(), stopGrace)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			return server.Close()
		}
		return nil
	})
}
