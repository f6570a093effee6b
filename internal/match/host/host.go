// Package host runs the transitions of package match on stored games. A game's service hands each
// of its calls to a Host.
//
// A write loads the game, changes it, and stores it if nobody else has meanwhile; otherwise it
// starts again. No lock is held while rules run. Work for later, such as a bot's turn or a
// deadline, is a time stored with the game, which any replica claims when it comes.
package host

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/episode"
	"github.com/parlor/parlor/internal/match/migrations"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// Config is what a Host needs besides its rules.
type Config struct {
	Store store.Location
	// Schedule has the limits on games' lives, and the clock.
	match.Schedule
	// Report delivers a result to the players service. It is called until it succeeds, and only if
	// the Schedule says that there is such a service.
	Report func(context.Context, *matchv1.Result) error
	// ReportStart, if set, is told of each ranked daily puzzle that is begun. It must not wait.
	ReportStart func(player auth.Caller, day string)
	// Rating, if set, returns a player's rating in this game, or nil if they have none.
	Rating func(ctx context.Context, player string) (*playersv1.Rating, error)
	// Deletions follows the players service's log of deleted players.
	Deletions deletion.Follower
	// OpenGames limits the unfinished games that a player has created, and BackendOpenGames does
	// so when a backend acts for the player. Zero is no limit.
	OpenGames, BackendOpenGames int
	// Episodes is for the game's service, which plays those beside its Host.
	Episodes episode.Limits
	Log      *slog.Logger
	// Metrics receives the counts of games, unless it is nil.
	Metrics prometheus.Registerer
}

// Keeper is the part of a Host that its process looks after, whatever the game. The players service is one too.
type Keeper interface {
	// Run does the work that falls due, and hears of other replicas and deleted players, until ctx ends.
	Run(ctx context.Context)
	// Ping reports whether the database answers.
	Ping(ctx context.Context) error
	// Close releases the database, once Run and all calls have returned.
	Close() error
}

// Host runs all the games of one kind. Its methods take the caller from the context.
type Host[R match.CreateRequest, B match.Board, V any] struct {
	rules     match.Rules[R, B, V]
	config    Config
	games     *records[B]
	chores    *chores[B]
	deletions *deletion.Copy
	pools     poolLocks
}

// Open returns the Host for a kind of game, with its database migrated.
func Open[R match.CreateRequest, B match.Board, V any](
	ctx context.Context, game catalog.Game, rules match.Rules[R, B, V], config Config,
) (*Host[R, B, V], error) {
	db, err := store.Open(ctx, config.Store, game.Name, migrations.Files)
	if err != nil {
		return nil, err
	}
	h := &Host[R, B, V]{rules: rules, config: config, games: newRecords[B](db, game.Name, config, match.RestoreOptions[R])}
	h.chores = &chores[B]{games: h.games, kind: game.Kind, report: config.Report, botMove: rules.BotMove, thinking: make(chan struct{}, workers*3/4)}
	if h.deletions, err = deletion.OpenCopy(ctx, db, config.Deletions, h.games.erasePlayer, h.games.now); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return h, nil
}

func (h *Host[R, B, V]) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { h.games.DB.Listen(ctx, h.games.hear, h.games.hub.missed) })
	running.Go(func() { h.deletions.Run(ctx) })
	if h.config.Reports {
		running.Go(func() { h.games.deliveries.run(ctx, h.chores.deliver) })
	}
	h.games.due.run(ctx, h.chores.attend)
	running.Wait()
}

func (h *Host[R, B, V]) Ping(ctx context.Context) error { return h.games.DB.Ping(ctx) }

func (h *Host[R, B, V]) Close() error { return h.games.DB.Close() }

// view returns a game as the caller in ctx may see it.
func (h *Host[R, B, V]) view(ctx context.Context, game *match.Game[B]) V {
	return h.rules.View(game, game.ViewerFor(auth.FromContext(ctx), h.games.now()))
}
