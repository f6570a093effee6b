package playcmd

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
	"github.com/parlor/parlor/cmd/internal/playcmd/games"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/textfile"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// gameCommands has the games that the terminal can draw. Any other game of the catalog is not offered.
var gameCommands = map[catalog.Game]func(*session) *cobra.Command{
	catalog.Mastermind: mastermindCommand,
	catalog.Memory:     memoryCommand,
	catalog.Connect4:   connect4Command,
	catalog.Sudoku:     sudokuCommand,
}

func mastermindCommand(s *session) *cobra.Command {
	var request mastermindv1.CreateGameRequest
	var colored, noDuplicates, codemaker bool
	cmd := &cobra.Command{
		Use:   "mastermind",
		Short: "Break a secret code, alone or in a duel, or set one for a bot",
		Example: `  parlor play mastermind
  parlor play mastermind --preset classic --colored
  parlor play mastermind --codemaker --bot perfect`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("no-duplicates") {
				request.Duplicates = new(!noDuplicates)
			}
			if codemaker {
				request.Mode = mastermindv1.Mode_MODE_CODEMAKER
			}
			if codemaker && !s.twoPlayers && !s.elsewhere() {
				s.bot = cmp.Or(s.bot, matchv1.Level_LEVEL_MEDIUM)
			}
			return s.play(cmd, func(conn grpc.ClientConnInterface, options games.Options) console.Game {
				return games.Mastermind(conn, &request, colored, options)
			})
		},
	}
	flags := cmd.Flags()
	flags.Var(enum(&request.Preset), "preset", enum(&request.Preset).choices()+" (default medium)")
	flags.Var(optional(&request.Pegs), "pegs", "pegs in a code, 2 to 8 (default: the preset's)")
	flags.Var(optional(&request.Colors), "colors", "digits or colors to choose from, 2 to 12 (default: the preset's)")
	flags.Var(optional(&request.MaxGuesses), "max-guesses", "rows on the board, 1 to 30 (default: the preset's)")
	flags.BoolVar(&noDuplicates, "no-duplicates", false, "no peg twice in a code (default: the preset's)")
	flags.BoolVar(&colored, "colored", false, "play with colored pegs in place of digits")
	flags.BoolVar(&codemaker, "codemaker", false, "the first seat sets the secret, and the second breaks it")
	s.addFlags(cmd)
	s.addTwoPlayersFlag(cmd)
	return cmd
}

func memoryCommand(s *session) *cobra.Command {
	var request memoryv1.CreateGameRequest
	var delay time.Duration
	cmd := &cobra.Command{
		Use:     "memory",
		Short:   "Find the pairs, alone or against a person or a bot",
		Example: "  parlor play memory --preset easy\n  parlor play memory --rows 4 --columns 6 --bot classic",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return s.play(cmd, func(conn grpc.ClientConnInterface, options games.Options) console.Game {
				// Lines stay in sight, so nobody needs time to look at them. An opponent elsewhere may.
				if cmd.Flags().Changed("reveal-delay") || !options.Pen.Screen && options.Daily == "" && !s.elsewhere() {
					request.RevealDelay = durationpb.New(delay)
				}
				return games.Memory(conn, &request, options)
			})
		},
	}
	flags := cmd.Flags()
	flags.Var(enum(&request.Preset), "preset", "easy (4 x 4), medium (6 x 6, the default) or hard (8 x 8)")
	flags.Var(optional(&request.Rows), "rows", "rows of cards, 2 to 12 (default: the preset's)")
	flags.Var(optional(&request.Columns), "columns", "columns of cards, 2 to 12 (default: the preset's)")
	flags.DurationVar(&delay, "reveal-delay", 0, "how long two cards stay up, at most 10s (default 1s, or 0s in plain lines)")
	s.addFlags(cmd)
	s.addTwoPlayersFlag(cmd)
	return cmd
}

func connect4Command(s *session) *cobra.Command {
	var request connect4v1.CreateGameRequest
	var opening string
	cmd := &cobra.Command{
		Use:   "connect4",
		Short: "Line up four discs: two people, B and R, or one against a bot",
		Example: `  parlor play connect4
  parlor play connect4 --bot perfect --bot-first
  parlor play connect4 --columns 9 --moves 5546`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			moves, err := connect4.ParseMoves(opening)
			if err != nil {
				return fmt.Errorf("--moves: %w", err)
			}
			request.Moves = numbers.Int32s(moves)
			return s.play(cmd, func(conn grpc.ClientConnInterface, options games.Options) console.Game {
				return games.Connect4(conn, &request, options)
			})
		},
	}
	flags := cmd.Flags()
	flags.Var(enum(&request.Preset), "preset", "small (5 x 4), classic (7 x 6, the default) or large (9 x 7)")
	flags.Var(optional(&request.Columns), "columns", "columns of the board, 4 to 12")
	flags.Var(optional(&request.Rows), "rows", "rows of the board, 4 to 12 (default: one fewer than the columns)")
	flags.StringVar(&opening, "moves", "", "start after these columns, as in 4453 or 4,10,5")
	s.addFlags(cmd)
	return cmd
}

func sudokuCommand(s *session) *cobra.Command {
	var request sudokuv1.CreateGameRequest
	cmd := &cobra.Command{
		Use:     "sudoku [FILE]",
		Short:   "Solve a new Sudoku, or the one in a file",
		Example: "  parlor play sudoku --difficulty hard\n  parlor play sudoku puzzle.sdk",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			if len(paths) > 0 {
				if request.Text, err = readPuzzle(paths[0]); err != nil {
					return err
				}
			}
			return s.play(cmd, func(conn grpc.ClientConnInterface, options games.Options) console.Game {
				return games.Sudoku(conn, &request, options)
			})
		},
	}
	cmd.Flags().Var(enum(&request.Difficulty), "difficulty", enum(&request.Difficulty).choices()+" (default medium)")
	cmd.Flags().Var(enum(&request.Preset), "preset", "the same as --difficulty")
	return cmd
}

func readPuzzle(path string) (string, error) {
	const mostBytes = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(file), mostBytes+1))
	switch {
	case err != nil:
		return "", err
	case len(text) == 0:
		return "", fmt.Errorf("%s is empty", path)
	case len(text) > mostBytes:
		return "", fmt.Errorf("%s is too long to hold just one puzzle", path)
	}
	// A title in an old encoding must not keep the puzzle from being sent.
	return strings.ToValidUTF8(string(text), "\ufffd"), nil
}
