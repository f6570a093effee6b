// Package playersdev measures the players service as its callers see it: over gRPC.
package playersdev

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// Command returns `parlor-dev leaderboard`.
func Command() *cobra.Command {
	var results, calls int
	settings := system.Embedded("")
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
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if results < 2 || calls < 1 {
				return errors.New("--results must be at least 2, and --calls at least 1")
			}
			if settings.Data == "" {
				if settings.Data, err = os.MkdirTemp("", "parlor-leaderboard-"); err != nil {
					return err
				}
				defer os.RemoveAll(settings.Data)
			}
			return run(cmd, settings, newField(results), calls)
		},
	}
	cmd.Flags().IntVar(&results, "results", 1_000_000, "players on each board")
	cmd.Flags().IntVar(&calls, "calls", 2000, "calls of each sort")
	cmd.Flags().StringVar(&settings.Data, "data", "", "`folder` to keep the SQLite file in (default a temporary one)")
	cmd.Flags().StringVar(&settings.DatabaseURL, "database-url", "", "use the PostgreSQL database at this `URL`")
	return cmd
}

func run(cmd *cobra.Command, settings system.Settings, players field, calls int) error {
	process, err := system.Start(cmd.Context(), system.Plan{Services: []system.Service{system.Players()}}, settings, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	defer process.Stop() //nolint:errcheck // the figures are printed by then
	if err := fill(cmd, settings, process.GRPCAddress(), players); err != nil {
		return fmt.Errorf("fill the boards: %w", err)
	}

	token, err := settings.KeyFolder().BackendToken(realm, time.Now())
	if err != nil {
		return err
	}
	conn, err := client.Dial(process.GRPCAddress(), client.WithToken(token))
	if err != nil {
		return err
	}
	defer conn.Close()
	return measure(cmd, playersv1.NewPlayersServiceClient(conn), players, calls)
}
