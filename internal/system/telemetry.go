package system

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/sdk/resource"
	"go.opentelemetry.io/otel/sdk/trace"

	"github.com/parlor/parlor/internal/rpc"
)

func newLogger(settings Settings, logs io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: settings.LogLevel}
	if settings.LogFormat == "json" {
		return slog.New(rpc.LogRequestIDs(slog.NewJSONHandler(logs, options)))
	}
	return slog.New(rpc.LogRequestIDs(slog.NewTextHandler(logs, options)))
}

func (p *Process) startTracing(ctx context.Context) error {
	endpoint := p.settings.OTLPEndpoint
	if endpoint == "" {
		return nil
	}
	if parsed, err := url.Parse(endpoint); err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return fmt.Errorf("--otlp-endpoint is %q, not a URL such as http://collector:4317", endpoint)
	}
	exporter, err := otlptracegrpc.New(ctx, otlptracegrpc.WithEndpointURL(endpoint))
	if err != nil {
		return fmt.Errorf("--otlp-endpoint: %w", err)
	}
	provider := trace.NewTracerProvider(
		trace.WithBatcher(exporter),
		trace.WithResource(resource.NewSchemaless(attribute.String("service.name", p.plan.Name()))),
	)
	p.tracing = provider
	p.onStop(func() error {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			p.log.Warn("the last traces were not delivered", "error", err)
		}
		return nil
	})
	return nil
}
