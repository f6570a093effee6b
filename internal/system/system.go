// Package system assembles Parlor's processes from its services and its gateway. Any set of them can
// share a process, with the same code on the path of a call: `parlor serve` runs them all, and each
// container runs one. It is the one package under internal that imports services, and only commands
// and tests import it.
package system

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/slots"
)

// stopGrace is how long calls in progress may take to finish. The gateway and the services may each
// take it within the ten seconds that Docker allows.
const stopGrace = 4 * time.Second

// A Process is a running Plan.
type Process struct {
	plan     Plan
	settings Settings
	log      *slog.Logger
	metrics  *prometheus.Registry
	tracing  trace.TracerProvider // nil when off
	tls      tlsConfigs
	searches *slots.Pool
	verifier *auth.Verifier

	grpc, http, admin net.Listener // nil if not listening
	conns             map[connKey]*grpc.ClientConn

	failed   chan error
	cleanups []func() error
	stop     func() error
}

// Start opens a plan's databases and listeners, and returns once it takes calls. The context bounds
// only the start; the process runs until Stop. Logs go to logs.
func Start(ctx context.Context, plan Plan, settings Settings, logs io.Writer) (*Process, error) {
	if err := settings.check(plan); err != nil {
		return nil, err
	}
	p := &Process{
		plan:     plan,
		settings: settings,
		log:      newLogger(settings, logs),
		metrics:  prometheus.NewRegistry(),
		conns:    make(map[connKey]*grpc.ClientConn),
		failed:   make(chan error, 1),
	}
	p.stop = sync.OnceValue(p.cleanUp)
	for _, step := range []func(context.Context) error{p.loadTLS, p.listen, p.startTracing, p.checkDataFolder, p.startServices, p.startGateway, p.startAdmin} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, p.Stop())
		}
	}
	return p, nil
}

// Wait runs the process until ctx ends or a listener fails, and then stops it.
func (p *Process) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return p.Stop()
	case err := <-p.failed:
		return errors.Join(err, p.Stop())
	}
}

// Stop ends streams, lets calls finish and closes the databases. It may be called more than once.
func (p *Process) Stop() error { return p.stop() }

// Log returns the process's logger.
func (p *Process) Log() *slog.Logger { return p.log }

// GRPCAddress returns the host:port at which this machine reaches the services, or "" if there are none.
func (p *Process) GRPCAddress() string { return reachable(p.grpc) }

// HTTPAddress returns the host:port at which this machine reaches the gateway, or "" if there is none.
func (p *Process) HTTPAddress() string { return reachable(p.http) }

// URL returns the gateway's base URL, or "" if the process has no gateway.
func (p *Process) URL() string {
	if p.http == nil {
		return ""
	}
	return p.tls.scheme() + "://" + p.HTTPAddress() + p.settings.basePath()
}

// AdminURL returns the base URL of the metrics and profiles, or "" if they are not served.
func (p *Process) AdminURL() string {
	if p.admin == nil {
		return ""
	}
	return "http://" + reachable(p.admin)
}

// onStop adds a step to Stop. The steps run last first.
func (p *Process) onStop(cleanup func() error) { p.cleanups = append(p.cleanups, cleanup) }

func (p *Process) cleanUp() error {
	var failures []error
	for _, cleanup := range slices.Backward(p.cleanups) {
		failures = append(failures, cleanup())
	}
	return errors.Join(failures...)
}

// fail ends Wait with the first error that it is given.
func (p *Process) fail(err error) {
	select {
	case p.failed <- err:
	default:
	}
}

// listen takes every port before anything else is touched, so that a clash changes nothing.
func (p *Process) listen(ctx context.Context) error {
	for _, port := range []struct {
		wanted        bool
		flag, address string
		listener      *net.Listener
	}{
		{p.plan.Gateway, "http", p.settings.HTTP, &p.http},
		{len(p.plan.Services) > 0, "grpc", p.settings.GRPC, &p.grpc},
		{p.settings.Admin != "", "admin", p.settings.Admin, &p.admin},
	} {
		if !port.wanted {
			continue
		}
		if port.address == "" {
			return fmt.Errorf("--%s needs an address such as 127.0.0.1:0", port.flag)
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", port.address)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --%s", err, port.flag)
		}
		*port.listener = listener
		p.onStop(func() error {
			_ = listener.Close() // its server, if it got one, has closed it already
			return nil
		})
	}
	return nil
}

func reachable(listener net.Listener) string {
	if listener == nil {
		return ""
	}
	return loopbackIfAny(listener.Addr().String())
}

// loopbackIfAny turns an address that listens on every interface into one that can be dialled.
func loopbackIfAny(address string) string {
	host, port, err := net.SplitHostPort(address)
	if err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return address
}

type connKey struct {
	address   string
	asService bool
}

// dial connects to a service, which may be in this process. asService adds the credential that
// Parlor's services show each other; without it, each call brings its own token or none.
func (p *Process) dial(api API, asService bool) (*grpc.ClientConn, error) {
	key, secure := connKey{*p.settings.Addresses[api.Name], asService}, p.tls.peers
	if p.plan.runs(api) || key.address == "" {
		key.address, secure = p.GRPCAddress(), p.tls.self
	}
	if conn, ok := p.conns[key]; ok {
		return conn, nil
	}
	var options []client.Option
	if secure != nil {
		options = append(options, client.WithTLS(secure))
	}
	if asService {
		options = append(options, client.WithDialOptions(grpc.WithPerRPCCredentials(p.settings.KeyFolder().ServiceCredential())))
	}
	conn, err := rpc.Dial(key.address, p.tracing, options...)
	if err != nil {
		return nil, fmt.Errorf("--%s-address: %w", api.Name, err)
	}
	p.conns[key] = conn
	p.onStop(conn.Close)
	return conn, nil
}
