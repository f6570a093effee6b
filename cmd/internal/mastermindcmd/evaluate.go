package mastermindcmd

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// Evaluate returns the command that plays a strategy against every secret.
func Evaluate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "evaluate",
		Short: "Play a strategy against every secret",
		Long: `Play a strategy against every secret, and print one line with tabs between the total
of guesses, the most for one secret, and the mean. The board has no last row.

If the strategy "best" is not proved optimal for the size, a note on standard error says so.`,
		Example: `  parlor mastermind evaluate --pegs 4 --colors 6 --strategy knuth
  parlor mastermind evaluate --pegs 4 --colors 10 --no-duplicates --strategy best`,
		Args: cobra.NoArgs,
	}
	readShape, readStrategy := ShapeFlags(cmd), strategyFlag(cmd)
	var threads int
	batch.ThreadsFlag(cmd, &threads)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		shape, err := readShape()
		if err != nil {
			return err
		}
		if shape.Size() > strategy.MaxCodes {
			return fmt.Errorf("%d pegs and %d colors make %d secrets, and evaluate plays at most %d",
				shape.Pegs, shape.Colors, shape.Size(), strategy.MaxCodes)
		}
		chosen, err := readStrategy()
		if err != nil {
			return err
		}
		totals, err := evaluate(cmd, tally.NewSpace(shape), chosen, threads)
		if cmd.Context().Err() != nil {
			return batch.ErrInterrupted
		}
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d\t%d\t%.4f\n", totals.Guesses, totals.Worst, totals.Mean())
		return err
	}
	return cmd
}

func evaluate(cmd *cobra.Command, space *tally.Space, chosen breaker.Strategy, threads int) (strategy.Totals, error) {
	if chosen != breaker.Best {
		tree, err := strategy.Greedy(cmd.Context(), space, chosen.Rule(), threads)
		if err != nil {
			return strategy.Totals{}, err
		}
		return tree.Play(space, space.All()), nil
	}
	book, err := strategy.Best(cmd.Context(), space, threads)
	if err != nil {
		return strategy.Totals{}, err
	}
	if !book.Optimal {
		fmt.Fprintf(cmd.ErrOrStderr(), "This is the best strategy found for %v; it is not proved optimal.\n", space.Shape)
	}
	return book.Totals(), nil
}
