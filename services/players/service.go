// Package players is the service that makes players and their tokens, and adds finished games up
// into history, records, streaks and leaderboards.
package players

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log/slog"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/store"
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
	Log      *slog.Logger
}

// Service implements PlayersService.
type Service struct {
	playersv1.UnimplementedPlayersServiceServer
	config    Config
	db        store.DB
	deletions *deletion.Follower
}

// New opens the service's database.
func New(ctx context.Context, config Config) (*Service, error) {
	migrations, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		return nil, err
	}
	db, err := store.Open(ctx, config.Store, "players", migrations)
	if err != nil {
		return nil, err
	}
	s := &Service{config: config, db: db}
	s.deletions = &deletion.Follower{Log: deletion.Table(db), Verifier: config.Verifier, Logger: config.Log}
	if err := s.deletions.CatchUp(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// Run follows the deletions that other replicas make, until ctx ends.
func (s *Service) Run(ctx context.Context) { s.deletions.Run(ctx) }

// Ping reports whether the database answers.
func (s *Service) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Close releases the database.
func (s *Service) Close() error { return s.db.Close() }
