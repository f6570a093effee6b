// Package connect4ai serves the Connect 4 engine. It keeps no state but the solver's table, which
// only makes later searches quicker, so any replica can take any call.
package connect4ai

import (
	"context"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
	"github.com/parlor/parlor/internal/slots"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
)

// Config is what the service needs.
type Config struct {
	// TableBytes is the size of the table that all searches share. It takes memory only once used.
	TableBytes int
	// Slots admits searches, and reports the depth of its own queue.
	Slots *slots.Pool
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// Service implements Connect4AIService.
type Service struct {
	connect4aiv1.UnimplementedConnect4AIServiceServer

	solver  *solver.Solver
	options solver.Options
	slots   *slots.Pool
	nodes   prometheus.Counter
	answers *prometheus.CounterVec
}

// New returns the service.
func New(config Config) *Service {
	metrics := promauto.With(config.Metrics)
	return &Service{
		solver:  solver.New(config.TableBytes),
		options: solver.Options{Book: book.Default(), Threads: config.Slots.Cores(), Cores: config.Slots},
		slots:   config.Slots,
		nodes: metrics.NewCounter(prometheus.CounterOpts{
			Name: "parlor_connect4_ai_nodes_total",
			Help: "Positions that the solver has searched.",
		}),
		answers: metrics.NewCounterVec(prometheus.CounterOpts{
			Name: "parlor_connect4_ai_answers_total",
			Help: "Analyses, grades and perfect moves, by whether they were proved in time.",
		}, []string{"exact"}),
	}
}

// run is for work that cannot fail: when its time is up, it has an answer that says so.
func (s *Service) run(ctx context.Context, priority slots.Priority, limit time.Duration, work func(context.Context)) error {
	return s.slots.Run(ctx, priority, limit, func(ctx context.Context) error {
		work(ctx)
		return nil
	})
}

func (s *Service) countAnswer(exact bool) {
	s.answers.WithLabelValues(strconv.FormatBool(exact)).Inc()
}
