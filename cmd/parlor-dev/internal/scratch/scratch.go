// Package scratch runs Parlor's services inside a benchmark's own process.
package scratch

import (
	"context"
	"database/sql"
	"io"
	"os"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
)

// Server describes what to run. If its settings name no data folder, it gets one that is thrown away.
type Server struct {
	Plan     system.Plan
	Settings system.Settings
	Logs     io.Writer
	// Realm, if set, makes the calls those of that realm's backend. Otherwise they have no token.
	Realm string
}

// Everything is `parlor serve` without rate limits or a log.
func Everything() *Server {
	return &Server{Plan: system.Everything(), Settings: system.Embedded(""), Logs: io.Discard}
}

// Run starts the server, and stops it when measure returns. Meanwhile Settings has the folder and
// the gRPC address that are in use.
func (s *Server) Run(ctx context.Context, measure func(*grpc.ClientConn) error) (err error) {
	if s.Settings.Data == "" {
		if s.Settings.Data, err = os.MkdirTemp("", "parlor-dev-"); err != nil {
			return err
		}
		defer os.RemoveAll(s.Settings.Data)
	}
	keys, token := s.Settings.KeyFolder(), ""
	if err = keys.Ensure(); err == nil && s.Realm != "" {
		token, err = keys.BackendToken(s.Realm, time.Now())
	}
	if err != nil {
		return err
	}
	process, err := system.Start(ctx, s.Plan, s.Settings, s.Logs)
	if err != nil {
		return err
	}
	defer process.Stop() //nolint:errcheck // the figures are printed by then
	s.Settings.GRPC = process.GRPCAddress()
	conn, err := client.Dial(s.Settings.GRPC, client.WithToken(token))
	if err != nil {
		return err
	}
	defer conn.Close()
	return measure(conn)
}

// OpenDatabase goes round a service to its tables, for a benchmark that fills or counts them.
func OpenDatabase(location store.Location, service string) (*sql.DB, error) {
	if location.URL == "" {
		// The cache has room for all that a bulk load writes in its one transaction.
		return store.ConnectSQLite(store.SQLitePath(location.Dir, service), "cache_size(-500000)")
	}
	config, err := pgx.ParseConfig(location.URL)
	if err != nil {
		return nil, err
	}
	config.RuntimeParams["search_path"] = service
	return stdlib.OpenDB(*config), nil
}
