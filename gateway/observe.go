package gateway

import (
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/parlor/parlor/internal/rpc"
)

type metrics struct {
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMetrics(registerer prometheus.Registerer) *metrics {
	factory := promauto.With(registerer)
	return &metrics{
		requests: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "parlor_http_requests_total", Help: "Finished REST calls.",
		}, []string{"route", "code"}),
		seconds: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "parlor_http_request_seconds", Help: "Time to answer a REST call that is not a stream.", Buckets: rpc.LatencyBuckets,
		}, []string{"route"}),
	}
}

// observeCall serves a call with its request id and its trace, and counts and logs it.
func (g *Gateway) observeCall(w http.ResponseWriter, r *http.Request, route *route) {
	name, start := route.String(), time.Now()
	code := http.StatusOK
	ctx := rpc.WithRequestID(r.Context(), r.Header.Get(rpc.RequestIDHeader))
	w.Header().Set(rpc.RequestIDHeader, rpc.RequestID(ctx))
	if g.config.Tracing != nil {
		var span trace.Span
		ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(r.Header))
		ctx, span = g.config.Tracing.Tracer("parlor/gateway").Start(ctx, name, trace.WithSpanKind(trace.SpanKindServer))
		defer func() { endSpan(span, route, code) }()
	}

	r = r.WithContext(ctx)
	if err := g.serveCall(w, r, route); err != nil {
		code = g.writeError(w, r, err)
	}

	took := time.Since(start)
	g.metrics.requests.WithLabelValues(name, strconv.Itoa(code)).Inc()
	if !route.method.IsStreamingServer() {
		g.metrics.seconds.WithLabelValues(name).Observe(took.Seconds())
	}
	g.config.Log.LogAttrs(ctx, slog.LevelDebug, "request",
		slog.String("route", name), slog.Int("status", code), slog.Duration("took", took))
}

func endSpan(span trace.Span, route *route, code int) {
	span.SetAttributes(
		attribute.String("http.request.method", route.verb),
		attribute.String("http.route", route.template),
		attribute.Int("http.response.status_code", code),
	)
	if code >= http.StatusInternalServerError {
		span.SetStatus(codes.Error, http.StatusText(code))
	}
	span.End()
}
