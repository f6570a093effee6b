package match

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

//go:embed migrations
var migrations embed.FS

// Config is what a Host needs besides its rules.
type Config struct {
	Store    store.Location
	Calendar calendar.Calendar
	// Report delivers a result to the players service. It is called until it succeeds.
	Report func(context.Context, *matchv1.Result) error
	// Deletions follows the players service's log of deleted players.
	Deletions deletion.Follower
	// OpenGames limits the unfinished games that a player has created, and BackendOpenGames does
	// so when a backend acts for the player. Zero is no limit.
	OpenGames, BackendOpenGames int
	// AbandonAfter is how long an unfinished game may lie untouched, and KeepFinished how long a
	// finished one is stored. Zero is for ever.
	AbandonAfter, KeepFinished time.Duration
	Log                        *slog.Logger
	// Metrics receives the counts of games, unless it is nil.
	Metrics prometheus.Registerer
}

// Keeper is the part of a Host that its process looks after, whatever the game.
type Keeper interface {
	// Run does the work that falls due, and hears of other replicas and deleted players, until ctx ends.
	Run(ctx context.Context)
	// Ping reports whether the database answers.
	Ping(ctx context.Context) error
	// Close releases the database, once Run and all calls have returned.
	Close() error
}

// Host runs all the games of one kind. Its methods take the caller from the context.
type Host[R CreateRequest, B, V any] struct {
	kind    matchv1.GameKind
	rules   Rules[R, B, V]
	config  Config
	db      store.DB
	hub     *hub
	recent  recentGames[B]
	metrics *metrics
	// alarm wakes the search for due work early.
	alarm chan struct{}
	// warnings keeps an outage, which holds up every game, from flooding the log.
	warnings  rate.Sometimes
	deletions *deletion.Copy
}

// Open returns the Host for a kind of game, with its database migrated.
func Open[R CreateRequest, B, V any](
	ctx context.Context, kind matchv1.GameKind, rules Rules[R, B, V], config Config,
) (*Host[R, B, V], error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	name := strings.ToLower(strings.TrimPrefix(kind.String(), "GAME_KIND_"))
	db, err := store.Open(ctx, config.Store, name, files)
	if err != nil {
		return nil, err
	}
	h := &Host[R, B, V]{
		kind:     kind,
		rules:    rules,
		config:   config,
		db:       db,
		hub:      newHub(),
		recent:   newRecentGames[B](),
		metrics:  newMetrics(config.Metrics, name),
		alarm:    make(chan struct{}, 1),
		warnings: rate.Sometimes{Interval: time.Second},
	}
	if h.deletions, err = deletion.OpenCopy(ctx, db, config.Deletions, h.erasePlayer, h.now); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return h, nil
}

func (h *Host[R, B, V]) Run(ctx context.Context) {
	var listening sync.WaitGroup
	listening.Go(func() { h.db.Listen(ctx, h.hear, h.hub.missed) })
	listening.Go(func() { h.deletions.Run(ctx) })
	h.doDueWork(ctx)
	listening.Wait()
}

// hear takes the notice of a change, this replica's or another's.
func (h *Host[R, B, V]) hear(notice string) {
	h.recent.hear(notice)
	h.hub.hear(notice)
}

func (h *Host[R, B, V]) Ping(ctx context.Context) error { return h.db.Ping(ctx) }

func (h *Host[R, B, V]) Close() error { return h.db.Close() }

// warn reports work that will be tried again, unless it failed because its caller has gone.
func (h *Host[R, B, V]) warn(ctx context.Context, message string, args ...any) {
	if !errors.Is(ctx.Err(), context.Canceled) {
		h.warnings.Do(func() { h.config.Log.WarnContext(ctx, message, args...) })
	}
}

// now is as fine as the stored times, so that a game reads back as it was written.
func (h *Host[R, B, V]) now() time.Time {
	return h.config.Calendar.Now().UTC().Truncate(time.Microsecond)
}
