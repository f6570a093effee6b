package sudokudev

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
)

func newAudit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Check many generated puzzles of each difficulty",
		Long: `Check that each generated puzzle has one answer, by a solver that shares nothing with the generator's;
that it is rated as it says, within its band; and that no two share an answer.`,
		Example: "  parlor-dev sudoku audit --count 2000",
		Args:    cobra.NoArgs,
	}
	count := cmd.Flags().Uint("count", 2000, "puzzles of each difficulty")
	seed := cmd.Flags().Int64("seed", 1, "seed of the puzzles")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options := generator.Options{Count: max(int64(*count), 1)}
		for _, difficulty := range difficulties {
			answers, givens := map[sudoku.Grid]bool{}, 0
			low, high := logic.MaxRating, logic.MinRating
			for puzzle, err := range generator.Stream(cmd.Context(), generator.Spec{Difficulty: difficulty}, chance.FromInt(*seed), options) {
				if err == nil {
					err = audit(cmd.Context(), puzzle, difficulty, answers)
				}
				if err != nil {
					return err
				}
				givens += puzzle.Problem.Filled()
				low, high = min(low, puzzle.Rating), max(high, puzzle.Rating)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%v\t%d sound\trated %v to %v\t%.1f givens on average\n",
				difficulty, len(answers), low, high, float64(givens)/float64(len(answers)))
		}
		return nil
	}
	return cmd
}

// audit checks a puzzle, and adds its answer to those seen.
func audit(ctx context.Context, puzzle generator.Puzzle, difficulty logic.Difficulty, seen map[sudoku.Grid]bool) error {
	count, answer := sudokutest.Solve(puzzle.Problem)
	rated, err := logic.Rate(ctx, puzzle.Problem)
	switch {
	case err != nil:
		return err
	case count != 1 || answer != puzzle.Answer:
		return fmt.Errorf("%v does not have the one answer %v", puzzle.Problem, puzzle.Answer)
	case rated != puzzle.Result || rated.AtLeast || rated.Rating.Difficulty() != difficulty:
		return fmt.Errorf("%v is rated %v, but was made as %v and %v", puzzle.Problem, rated.Rating, puzzle.Rating, difficulty)
	case seen[answer]:
		return fmt.Errorf("%v has the answer of an earlier puzzle", puzzle.Problem)
	}
	seen[answer] = true
	return nil
}
