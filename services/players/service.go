// Package players is the service that makes players and their tokens, and adds finished games up
// into history, records, streaks, leaderboards, ratings and statistics, which it also sends to webhooks.
package players

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/ratelimit"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/webhook"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

//go:embed migrations
var migrationFiles embed.FS

// kinds is the order in which replies list the games.
var kinds = catalog.Kinds()

// Config is what the service needs from its process.
type Config struct {
	Store    store.Location
	Calendar calendar.Calendar
	// Keys must have its private part.
	Keys auth.Keys
	// Verifier is the one that guards this service. It is told of deletions.
	Verifier *auth.Verifier
	// Games reach the game services that are deployed, for exports. They must add no credential of their own.
	Games map[matchv1.GameKind]grpc.ClientConnInterface
	// NoGuests turns CreateGuest and RenewToken off.
	NoGuests bool
	// WebhookNetworks are the private ranges that webhooks may call.
	WebhookNetworks []netip.Prefix
	Log             *slog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// Service implements PlayersService.
type Service struct {
	playersv1.UnimplementedPlayersServiceServer
	config    Config
	db        store.DB
	deletions *deletion.Follower
	sender    *webhook.Sender
	guesses   *ratelimit.Limiter[netip.Prefix]
	damaged   prometheus.Counter
	// newResults and newDeliveries wake the background work early.
	newResults, newDeliveries periodic.Alarm
}

// New opens the service's database.
func New(ctx context.Context, config Config) (*Service, error) {
	db, err := openStore(ctx, config.Store)
	if err != nil {
		return nil, err
	}
	s := &Service{
		config: config,
		db:     db,
		deletions: &deletion.Follower{
			Log: deletion.StoredLog(db), Restrictions: deletion.StoredRestrictions(db), Verifier: config.Verifier, Logger: config.Log,
		},
		sender:  webhook.NewSender(config.WebhookNetworks),
		guesses: ratelimit.New[netip.Prefix](guessesPerSecond, time.Second, guessesAtOnce),
		damaged: promauto.With(config.Metrics).NewCounter(prometheus.CounterOpts{
			Name: "parlor_players_damaged_rows_total",
			Help: "Times that a row of the players service could not be read, and was passed over.",
		}),
		newResults:    periodic.NewAlarm(),
		newDeliveries: periodic.NewAlarm(),
	}
	if err := s.deletions.CatchUp(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func openStore(ctx context.Context, location store.Location) (store.DB, error) {
	migrations, _ := fs.Sub(migrationFiles, "migrations") // only a malformed path fails
	return store.Open(ctx, location, "players", migrations)
}

// Run does the service's background work until ctx ends. Any replica may do any of it.
func (s *Service) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { s.deletions.Run(ctx) })
	jobs.Go(func() { periodic.Run(ctx, s.config.Log, "log results", time.Second, s.newResults, s.logResults) })
	jobs.Go(func() {
		periodic.Run(ctx, s.config.Log, "store the keys folder's revocations", 2*time.Second, nil, s.importRevocations)
	})
	jobs.Go(func() { periodic.Run(ctx, s.config.Log, "purge webhooks' logs", time.Minute, nil, s.purgeDeliveries) })
	s.deliver(ctx)
	jobs.Wait()
}

// passOver notes a row that cannot be read, so that the work on the other rows can go on. The row is left as it is.
func (s *Service) passOver(table, key string, cause error) {
	s.damaged.Inc()
	s.config.Log.Warn("a damaged row is passed over", "table", table, "key", key, "error", cause)
}

func (s *Service) now() time.Time { return s.config.Calendar.Now() }

// Ping reports whether the database answers.
func (s *Service) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Close releases the database.
func (s *Service) Close() error { return s.db.Close() }
