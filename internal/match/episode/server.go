package episode

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// The usual Limits.
const (
	DefaultOpen = 20_000
	DefaultIdle = 10 * time.Minute
)

// Limits bound what episodes hold of a process.
type Limits struct {
	// Open is the most episodes of one game at once.
	Open int
	// Idle is how long an episode waits for the agent.
	Idle time.Duration
}

// Request is any game's message from an agent.
type Request[R match.CreateRequest] interface {
	GetStart() R
	GetOptions() *matchv1.EpisodeOptions
	GetMove() string
}

// Server plays the episodes of one game.
type Server[R match.CreateRequest, B match.Board] struct {
	rules  Rules[R, B]
	limits Limits
	open   atomic.Int64
}

// NewServer returns the server of the named game's episodes. metrics may be nil.
func NewServer[R match.CreateRequest, B match.Board](name string, rules Rules[R, B], limits Limits, metrics prometheus.Registerer) *Server[R, B] {
	s := &Server[R, B]{rules: rules, limits: limits}
	promauto.With(metrics).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "parlor_open_episodes", Help: "Open PlayEpisode streams.", ConstLabels: prometheus.Labels{"game": name},
	}, func() float64 { return float64(s.open.Load()) })
	return s
}

// Serve plays one episode on a stream. It returns when the episode is done, the agent has left or
// fallen silent, or ctx ends.
func (s *Server[R, B]) Serve(ctx context.Context, receive func() (Request[R], error), send func(*matchv1.EpisodeStep) error) error {
	defer s.open.Add(-1)
	if s.open.Add(1) > int64(s.limits.Open) {
		return refusal.Limit("TOO_MANY_EPISODES", "the server has reached its limit of %d open episodes of this game", s.limits.Open)
	}
	idle := time.NewTimer(s.limits.Idle)
	defer idle.Stop()
	// Only the handler's return interrupts a stream's receive or send, so those run beside it.
	ended := make(chan error, 1)
	go func() { ended <- rpc.OnFreshStack(func() error { return s.play(ctx, idle, receive, send) }) }()
	select {
	case err := <-ended:
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	case <-idle.C:
		return refusal.Timeout("EPISODE_IDLE", "the episode has had no move for %v, and is closed", s.limits.Idle)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Server[R, B]) play(ctx context.Context, idle *time.Timer, receive func() (Request[R], error), send func(*matchv1.EpisodeStep) error) error {
	var current *episode[R, B]
	for {
		req, err := receive()
		if err != nil {
			return err
		}
		idle.Stop() // the server's own thinking is not the agent's silence
		var step *matchv1.EpisodeStep
		switch starts := req.GetStart().ProtoReflect().IsValid(); {
		case current == nil && starts:
			// A deal's search can grow a stack that the episode would then hold for all its life.
			err = rpc.OnFreshStack(func() (err error) {
				current, step, err = start(ctx, s.rules, req.GetStart(), req.GetOptions())
				return err
			})
		case current == nil || starts || req.GetOptions() != nil:
			err = refusal.Invalid("EPISODE_OUT_OF_ORDER", "a stream is one episode: its first message has start and any options, and each later one a move")
		default:
			step, err = current.step(ctx, req.GetMove())
		}
		if err != nil {
			return err
		}
		idle.Reset(s.limits.Idle)
		if err := send(step); err != nil || step.GetDone() {
			return err
		}
	}
}

// patience is how long a step waits for a busy engine, well within the minute that trainers wait for a reply.
const patience = 30 * time.Second

// patiently repeats work for as long as the engines turn it away. An agent cannot repeat a step as it
// would a call, and many episodes at once are ordinary use.
func patiently(ctx context.Context, work func() error) error {
	err := work()
	for waited, wait := time.Duration(0), 10*time.Millisecond; refusal.Reason(err) == refusal.ReasonOverloaded && waited < patience; {
		began := time.Now()
		if !periodic.Sleep(ctx, wait+rand.N(wait)) {
			return ctx.Err()
		}
		err = work()
		waited, wait = waited+time.Since(began), min(2*wait, 250*time.Millisecond)
	}
	return err
}
