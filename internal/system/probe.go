package system

import (
	"context"
	"fmt"
	"net/http"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/parlor/parlor/client"
)

// Probe asks the process that runs on this machine with this plan and these settings whether it is
// ready. A lone gateway is ready while it answers, whichever services are away.
func Probe(ctx context.Context, plan Plan, settings Settings) error {
	configs, err := newTLSConfigs(settings)
	if err != nil {
		return err
	}
	if len(plan.Services) == 0 {
		return probeHTTP(ctx, configs.scheme()+"://"+loopbackIfAny(settings.HTTP)+settings.basePath(), configs)
	}
	return probeGRPC(ctx, loopbackIfAny(settings.GRPC), configs)
}

func probeHTTP(ctx context.Context, baseURL string, configs tlsConfigs) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, baseURL+"/healthz", nil)
	if err != nil {
		return err
	}
	transport := &http.Transport{TLSClientConfig: configs.self, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", request.URL, response.Status)
	}
	return nil
}

func probeGRPC(ctx context.Context, address string, configs tlsConfigs) error {
	var options []client.Option
	if configs.self != nil {
		options = append(options, client.WithTLS(configs.self))
	}
	conn, err := client.Dial(address, options...)
	if err != nil {
		return err
	}
	defer conn.Close()
	reply, err := grpc_health_v1.NewHealthClient(conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{})
	if err != nil {
		return err
	}
	if reply.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
		return fmt.Errorf("%s is %s", address, reply.GetStatus())
	}
	return nil
}
