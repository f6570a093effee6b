package system

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"os"
	"strings"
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

// collector returns the URL to send traces to and the setting that gave it, or "" for no traces. The
// SDK reads most of OpenTelemetry's variables itself, but none of those that say whether to start it.
func (p *Process) collector() (endpoint, setting string) {
	switch protocol := cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL"), os.Getenv("OTEL_EXPORTER_OTLP_PROTOCOL"), "grpc"); {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || os.Getenv("OTEL_TRACES_EXPORTER") == "none":
		return "", ""
	case p.settings.OTLPEndpoint != "":
		return p.settings.OTLPEndpoint, "--otlp-endpoint"
	case protocol != "grpc":
		p.log.Warn("no traces are sent, since Parlor speaks OTLP only by gRPC", "protocol", protocol)
		return "", ""
	}
	for _, variable := range []string{"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT"} {
		if endpoint := os.Getenv(variable); endpoint != "" {
			return endpoint, variable
		}
	}
	return "", ""
}

func (p *Process) startTracing(ctx context.Context) error {
	endpoint, setting := p.collector()
	if endpoint == "" {
		return nil
	}
	if parsed, err := url.Parse(endpoint); err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		err := fmt.Errorf("%s is %q, not a URL such as http://collector:4317", setting, endpoint)
		if p.settings.OTLPEndpoint != "" {
			return err
		}
		// A platform may set the variable for every program, and that must not keep this one from starting.
		p.log.Warn("no traces are sent", "error", err)
		return nil
	}
	exporter, err := otlptracegrpc.New(ctx, otlptracegrpc.WithEndpointURL(endpoint))
	if err != nil {
		return fmt.Errorf("%s: %w", setting, err)
	}
	// The later source wins, so OTEL_SERVICE_NAME and OTEL_RESOURCE_ATTRIBUTES replace the program's name.
	identity, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", p.plan.Name())), resource.WithFromEnv())
	if err != nil {
		p.log.Warn("OTEL_RESOURCE_ATTRIBUTES is read only in part", "error", err)
	}
	provider := trace.NewTracerProvider(trace.WithBatcher(exporter), trace.WithResource(identity))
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
