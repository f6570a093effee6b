// Package playersdev measures the players service as its callers see it: over gRPC.
package playersdev

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/scratch"
	"github.com/parlor/parlor/internal/system"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// Command returns `parlor-dev leaderboard`.
func Command() *cobra.Command {
	var results, calls int
	server := scratch.Server{Plan: system.Plan{Services: []system.Service{system.Players()}}, Settings: system.Embedded(""), Realm: realm}
	settings := &server.Settings
	settings.LogLevel = slog.LevelWarn
	settings.StartAfresh = []string{system.AfreshKeys} // a second run on one database has a new folder
	cmd := &cobra.Command{
		Use:   "leaderboard",
		Short: "Time pages and ranks on a leaderboard of a million results",
		Long: `It fills the boards of a day, a week, a month and all time, and the statistics, and then makes
one call at a time. Every rank in every reply is checked against a plain sort.
Give it a folder or database of its own: a second run on the same one skips the filling.`,
		Example: `  parlor-dev leaderboard
  parlor-dev leaderboard --database-url postgres://localhost/scratch`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if results < 2 || calls < 1 {
				return errors.New("--results must be at least 2, and --calls at least 1")
			}
			server.Logs = cmd.ErrOrStderr()
			return server.Run(cmd.Context(), func(conn *grpc.ClientConn) error {
				players := newField(results)
				if err := fill(cmd, *settings, players); err != nil {
					return fmt.Errorf("fill the boards: %w", err)
				}
				return measure(cmd, playersv1.NewPlayersServiceClient(conn), players, calls)
			})
		},
	}
	cmd.Flags().IntVar(&results, "results", 1_000_000, "players on each board")
	cmd.Flags().IntVar(&calls, "calls", 2000, "calls of each sort")
	cmd.Flags().StringVar(&settings.Data, "data", "", "`folder` to keep the SQLite file in (default a temporary one)")
	cmd.Flags().StringVar(&settings.DatabaseURL, "database-url", "", "use the PostgreSQL database at this `URL`")
	return cmd
}
