// Package playcmd is `parlor play`: the four games in a terminal, as a client of the gRPC API.
package playcmd

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	"github.com/parlor/parlor/cmd/internal/playcmd/games"
	"github.com/parlor/parlor/cmd/internal/serverlink"
	"github.com/parlor/parlor/internal/catalog"
)

// Command returns the command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play Mastermind, Memory, Connect 4 or Sudoku in the terminal",
		Long: `On a terminal a game takes the whole screen, and ? shows its rules and keys. When input or output
is piped it is a dialogue of plain lines. Without --server, the command runs a private server.`,
		Example: `  parlor play connect4 --bot hard
  parlor play sudoku --server 127.0.0.1:50051 --daily today
  parlor play connect4 --server 127.0.0.1:50051 --seek --rated
  printf '%s\n' 4 4 5 5 6 6 7 n | parlor play connect4`,
	}
	s := session{server: serverlink.Server{Folder: "play"}}
	// Only these have variables. One for a game's own flag would clash with the flags that exclude it.
	settings := pflag.NewFlagSet("settings", pflag.ContinueOnError)
	s.server.AddFlags(settings)
	settings.BoolVar(&s.plain, "plain", false, "use plain lines even on a terminal")
	cmd.PersistentPreRunE = func(*cobra.Command, []string) error { return s.server.FromEnvironment(settings) }
	flags := cmd.PersistentFlags()
	flags.AddFlagSet(settings)
	flags.StringVar(&s.server.LinkCode, "link", "", "with --server: from now on, be the guest whose browser shows this `code`")
	flags.BoolVar(&s.options.Resume, "resume", false, "take up the newest unfinished game")
	flags.StringVar(&s.options.Daily, "daily", "", `play the puzzle of a `+"`day`"+`: "today" or YYYY-MM-DD`)
	flags.Var(optional(&s.options.Seed), "seed", "make the game repeatable; each further game takes the next seed")
	cmd.MarkFlagsMutuallyExclusive("resume", "daily")
	for _, game := range catalog.Games {
		if command, drawn := gameCommands[game]; drawn {
			cmd.AddCommand(command(&s))
		}
	}
	return cmd
}

// session has the settings that all games share.
type session struct {
	server  serverlink.Server
	plain   bool
	options games.Options
	opponents
}

// play runs the game that open sets up on a connection.
func (s *session) play(cmd *cobra.Command, open func(grpc.ClientConnInterface, games.Options) console.Game) error {
	terminal := console.New(cmd.InOrStdin(), cmd.OutOrStdout(), s.plain)
	options := s.options
	options.Pen = terminal.Pen
	if err := s.apply(&options); err != nil {
		return err
	}
	if s.elsewhere() && s.server.Private() {
		return errors.New("a game with somebody elsewhere needs the --server on which you both play")
	}

	link, err := s.server.Connect(cmd.Context())
	if err != nil {
		return err
	}
	defer link.Close()
	game := open(link.Conn, options)
	if err := game.Start(cmd.Context()); err != nil {
		return err
	}
	err = terminal.Play(cmd.Context(), game)
	if game.Leave(cmd.Context()) && !link.Forgetful {
		fmt.Fprintln(cmd.OutOrStdout(), "The game is kept: add --resume to go on with it.")
	}
	return err
}
