package rpc

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/grpc/codes"
)

// LatencyBuckets span a read from memory to the longest search, in seconds.
var LatencyBuckets = []float64{.00025, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10, 60}

type metrics struct {
	calls   *prometheus.CounterVec
	seconds *prometheus.HistogramVec
	streams prometheus.Gauge
	methods sync.Map // of *methodMetrics, to spare a successful call the hashing of labels
}

type methodMetrics struct {
	succeeded prometheus.Counter
	seconds   prometheus.Observer
}

func newMetrics(registerer prometheus.Registerer) *metrics {
	factory := promauto.With(registerer)
	return &metrics{
		calls: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "parlor_grpc_calls_total", Help: "Finished gRPC calls.",
		}, []string{"method", "code"}),
		seconds: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "parlor_grpc_call_seconds", Help: "Time to answer a unary gRPC call.", Buckets: LatencyBuckets,
		}, []string{"method"}),
		streams: factory.NewGauge(prometheus.GaugeOpts{
			Name: "parlor_grpc_open_streams", Help: "Open gRPC streams.",
		}),
	}
}

func (m *metrics) of(method string) *methodMetrics {
	found, ok := m.methods.Load(method)
	if !ok {
		found, _ = m.methods.LoadOrStore(method, &methodMetrics{
			succeeded: m.calls.WithLabelValues(method, codes.OK.String()),
			seconds:   m.seconds.WithLabelValues(method),
		})
	}
	return found.(*methodMetrics)
}
