// Package scratch runs Parlor's services inside a benchmark's own process.
package scratch

import (
	"context"
	"io"
	"os"
	"time"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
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
