package gateway

import (
	"context"
	"net/http"
	"sync"
	"time"

	"google.golang.org/grpc/health/grpc_health_v1"
)

const readinessTimeout = 2 * time.Second

func serveLiveness(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, map[string]bool{"alive": true})
}

// serveReadiness asks every service, and answers 503 unless all are ready.
func (g *Gateway) serveReadiness(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readinessTimeout)
	defer cancel()
	answers := make([]bool, len(g.config.Services))
	var checks sync.WaitGroup
	for i, service := range g.config.Services {
		checks.Go(func() { answers[i] = isReady(ctx, service) })
	}
	checks.Wait()

	code, services := http.StatusOK, make(map[string]bool)
	for i, service := range g.config.Services {
		services[service.Name] = answers[i]
		if !answers[i] {
			code = http.StatusServiceUnavailable
		}
	}
	writeJSON(w, code, map[string]any{"ready": code == http.StatusOK, "services": services})
}

func isReady(ctx context.Context, service Service) bool {
	health := grpc_health_v1.NewHealthClient(service.Conn)
	reply, err := health.Check(ctx, &grpc_health_v1.HealthCheckRequest{Service: service.Desc.ServiceName})
	return err == nil && reply.GetStatus() == grpc_health_v1.HealthCheckResponse_SERVING
}
