package system

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match/host"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/slots"
)

const (
	pingInterval = time.Second
	pingTimeout  = 3 * time.Second
)

// An implementation is an API's generated server interface. If it stores data, it is also a host.Keeper.
type implementation any

func (p *Process) startServices(ctx context.Context) error {
	if len(p.plan.Services) == 0 {
		return nil
	}
	p.searches = slots.New(p.settings.Searches)
	p.metrics.MustRegister(p.searches)
	p.verifier = auth.NewVerifier(p.settings.KeyFolder(), p.settings.Calendar.Now)
	guard := auth.NewGuard(p.verifier, auth.Policy{RequireToken: p.settings.RequireToken, Rate: p.settings.RateLimit})
	server := rpc.NewServer(rpc.Config{
		Log:     p.log,
		Metrics: p.metrics,
		Tracing: p.tracing,
		TLS:     p.tls.listener,
		Unary:   []grpc.UnaryServerInterceptor{guard.Unary},
		Stream:  []grpc.StreamServerInterceptor{guard.Stream},
	})

	var jobs []func(context.Context)
	for _, service := range p.plan.Services {
		opened, err := service.open(ctx, p)
		if err != nil {
			server.Stop(0)
			return fmt.Errorf("%s: %w", service.Name, err)
		}
		server.RegisterService(service.desc, opened)
		if keeper, ok := opened.(host.Keeper); ok {
			p.onStop(keeper.Close)
			jobs = append(jobs, keeper.Run, func(ctx context.Context) { p.trackReadiness(ctx, server, service.API, keeper) })
		}
	}

	go func() { p.fail(server.Serve(p.grpc)) }()
	p.onStop(func() error {
		server.Stop(stopGrace)
		return nil
	})
	// These stop before the server, because they may be calling it.
	p.runInBackground(jobs...)
	return nil
}

func (p *Process) runInBackground(jobs ...func(context.Context)) {
	stop := periodic.InBackground(jobs...)
	p.onStop(func() error {
		stop()
		return nil
	})
}

// trackReadiness keeps a service's health check true to its database.
func (p *Process) trackReadiness(ctx context.Context, server *rpc.Server, api API, service host.Keeper) {
	wasReady := true
	for periodic.Sleep(ctx, pingInterval) {
		attempt, cancel := context.WithTimeout(ctx, pingTimeout)
		err := service.Ping(attempt)
		cancel()
		if ready := err == nil; ready != wasReady && ctx.Err() == nil {
			wasReady = ready
			server.SetReady(api.desc.ServiceName, ready)
			p.log.Warn("readiness changed", "service", api.Name, "ready", ready, "error", err)
		}
	}
}
