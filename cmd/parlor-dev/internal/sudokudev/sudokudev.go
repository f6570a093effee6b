// Package sudokudev is `parlor-dev sudoku`: measurements of the batch solver and the generator.
package sudokudev

import (
	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

// Command returns the command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sudoku",
		Short:   "Measure the Sudoku solver and generator",
		Example: `  parlor-dev sudoku solve "$PARLOR_CORPUS/sudoku/top1465.txt"`,
	}
	cmd.AddCommand(newSolve(), newStalls(), newGenerate(), newAudit())
	return cmd
}

var difficulties = []logic.Difficulty{logic.Easy, logic.Medium, logic.Hard, logic.Expert, logic.Diabolical}
