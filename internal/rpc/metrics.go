package rpc

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// LatencyBuckets span a read from memory to the longest search, in seconds.
var LatencyBuckets = []float64{.00025, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10, 60}

type metrics struct {
	calls   *prometheus.CounterVec
	seconds *prometheus.HistogramVec
	streams prometheus.Gauge
	ready   *prometheus.GaugeVec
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
		ready: factory.NewGaugeVec(prometheus.GaugeOpts{
			Name: "parlor_ready", Help: "1 while a service's health check passes, and otherwise 0.",
		}, []string{"grpc_service"}),
		streams: factory.NewGauge(prometheus.GaugeOpts{
			Name: "parlor_grpc_open_streams", Help: "Open gRPC streams.",
		}),
	}
}
