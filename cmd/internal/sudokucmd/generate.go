package sudokucmd

import (
	"cmp"
	"errors"
	"iter"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku/generator"
)

func newGenerate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make new puzzles with exactly one solution",
		Long: `Print a line for each new puzzle, with tabs between the puzzle, its rating on the Sudoku Explainer
scale, and its difficulty. A puzzle meets all that is asked for.

A seed gives the same puzzles on any machine and with any number of threads, and the same as the
API gives. A larger count only adds to them.`,
		Example: `  parlor sudoku generate --count 100 --difficulty hard --seed 7
  parlor sudoku generate --technique x-wing --symmetry half-turn --format grids
  parlor sudoku generate --count 5 --min-rating 4.2 --max-rating 4.4 --format json`,
		Args: cobra.NoArgs,
	}
	var options generator.Options
	flags := cmd.Flags()
	flags.Int64Var(&options.Count, "count", 1, "make `N` puzzles")
	flags.DurationVar(&options.Patience, "time-limit", 30*time.Second, "give up after this long without a new puzzle; 0 for never")
	seed := flags.Int64("seed", 0, "make the puzzles repeatable; 0 is a seed like any other (default unpredictable)")
	batch.ThreadsFlag(cmd, &options.Threads)
	readSpec, format := specFlags(cmd), formatFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		spec, err := readSpec()
		switch {
		case err != nil:
			return err
		case options.Count < 1:
			return errors.New("--count must be at least 1")
		case options.Patience < 0:
			return errors.New("--time-limit must not be negative")
		}
		source := chance.Fresh()
		if flags.Changed("seed") {
			source = chance.FromInt(*seed)
		}
		return printPuzzles(cmd, generator.Stream(cmd.Context(), spec, source, options), options.Count, *format)
	}
	return cmd
}

// printPuzzles writes each puzzle as it comes, since the next may be a long way off.
func printPuzzles(cmd *cobra.Command, puzzles iter.Seq2[generator.Puzzle, error], count int64, f format) (err error) {
	frame, write := ratedLayout.in(f)
	out := frame.Open(cmd.OutOrStdout())
	defer func() { err = cmp.Or(err, out.Close()) }()
	progress := batch.NewProgress(cmd, "puzzles", int(count))
	defer progress.Clear()

	var text []byte
	for puzzle, err := range puzzles {
		if cmd.Context().Err() != nil {
			return batch.ErrInterrupted
		}
		if err != nil {
			return err
		}
		text = write(text[:0], &rated{puzzle.Problem, puzzle.Answer, puzzle.Result})
		if _, err := out.Write(text); err != nil {
			return err
		}
		progress.Add(1)
	}
	return nil
}
