package host

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	created  prometheus.Counter
	finished *prometheus.CounterVec
	watchers prometheus.Gauge
	damaged  prometheus.Counter
}

func newMetrics(registerer prometheus.Registerer, game string) *metrics {
	factory, labels := promauto.With(registerer), prometheus.Labels{"game": game}
	return &metrics{
		created: factory.NewCounter(prometheus.CounterOpts{
			Name: "parlor_games_created_total", Help: "Games created.", ConstLabels: labels,
		}),
		finished: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "parlor_games_finished_total", Help: "Games finished, by how they ended.", ConstLabels: labels,
		}, []string{"ending"}),
		damaged: factory.NewCounter(prometheus.CounterOpts{
			Name: "parlor_damaged_games_total", Help: "Reads of a stored game that found it damaged.", ConstLabels: labels,
		}),
		watchers: factory.NewGauge(prometheus.GaugeOpts{
			Name: "parlor_game_watchers", Help: "Open WatchGame and WatchGames streams.", ConstLabels: labels,
		}),
	}
}
