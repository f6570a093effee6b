package slots

import "github.com/prometheus/client_golang/prometheus"

var (
	coresMetric   = prometheus.NewDesc("parlor_search_cores", "Searches that may run at once.", nil, nil)
	runningMetric = prometheus.NewDesc("parlor_searches_running", "Searches running.", nil, nil)
	queuedMetric  = prometheus.NewDesc("parlor_searches_queued", "Searches waiting for a core, paused ones included.", nil, nil)
	refusedMetric = prometheus.NewDesc("parlor_searches_refused_total", "Searches refused as OVERLOADED.", nil, nil)
	demandMetric  = prometheus.NewDesc("parlor_search_demand",
		"Running and waiting searches per core. Add replicas while it stays above 1.", nil, nil)
)

// Describe implements prometheus.Collector.
func (p *Pool) Describe(descriptions chan<- *prometheus.Desc) {
	prometheus.DescribeByCollect(p, descriptions)
}

// Collect implements prometheus.Collector.
func (p *Pool) Collect(metrics chan<- prometheus.Metric) {
	p.mu.Lock()
	cores, refused := float64(p.cores), float64(p.refused)
	running := min(float64(p.searches()), cores)
	queued := float64(p.searches()) - running
	p.mu.Unlock()

	metrics <- prometheus.MustNewConstMetric(coresMetric, prometheus.GaugeValue, cores)
	metrics <- prometheus.MustNewConstMetric(runningMetric, prometheus.GaugeValue, running)
	metrics <- prometheus.MustNewConstMetric(queuedMetric, prometheus.GaugeValue, queued)
	metrics <- prometheus.MustNewConstMetric(refusedMetric, prometheus.CounterValue, refused)
	metrics <- prometheus.MustNewConstMetric(demandMetric, prometheus.GaugeValue, (running+queued)/cores)
}
