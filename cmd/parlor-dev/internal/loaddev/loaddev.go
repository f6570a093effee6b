// Package loaddev holds `parlor-dev load`, which measures a whole server under load. Each command
// starts its own server, as a child process on loopback with scratch data.
package loaddev

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/servecmd"
)

// options are the flags that all the load commands share.
type options struct {
	databaseURL string
	callers     int
	duration    time.Duration
	rounds      int
	randomIDs   bool
	profiles    string
	// program is a `parlor` binary to measure in place of this one's own server.
	program string
}

// Command returns `parlor-dev load`.
func Command() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "load",
		Short: "Measure a server under load",
		PersistentPreRunE: func(*cobra.Command, []string) error {
			if o.callers < 1 || o.rounds < 1 || o.duration <= 0 {
				return errors.New("--callers, --rounds and --duration must be above 0")
			}
			return nil
		},
	}
	flags := cmd.PersistentFlags()
	flags.StringVar(&o.databaseURL, "database-url", "", "use a scratch database on the PostgreSQL server at this `URL` instead of SQLite")
	flags.IntVar(&o.callers, "callers", 64, "calls in flight")
	flags.DurationVar(&o.duration, "duration", time.Second, "length of one round")
	flags.IntVar(&o.rounds, "rounds", 5, "rounds of each case; the cases take turns")
	flags.BoolVar(&o.randomIDs, "random-ids", false, "give moves random request ids, not ones that begin with their time")

	serve := servecmd.Command()
	serve.Hidden = true
	cmd.AddCommand(callsCommand(&o), storedCommand(&o), watchersCommand(&o), episodesCommand(&o), soakCommand(&o), greedyCommand(&o), backlogCommand(&o), serve)
	return cmd
}

// onServer returns a command's RunE, which starts a server for measure and stops it afterwards.
func (o *options) onServer(measure func(ctx context.Context, out io.Writer, s *server) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		s, err := startServer(cmd.Context(), o)
		if err != nil {
			return err
		}
		defer s.stop()
		return measure(cmd.Context(), cmd.OutOrStdout(), s)
	}
}

// profilesFlag is for the commands that call server.profile.
func (o *options) profilesFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.profiles, "profiles", "", "afterwards, write the server's CPU profile of each case into this `folder`")
}
