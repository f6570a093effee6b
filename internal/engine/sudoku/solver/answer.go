package solver

import (
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/refusal"
)

// Answer returns a puzzle's one solution, or a refusal that says why it has not exactly one.
func Answer(problem sudoku.Grid) (sudoku.Grid, error) {
	if err := sudoku.CheckGivens(problem); err != nil {
		return sudoku.Grid{}, err
	}
	switch result := Solve(problem); result.Count {
	case 0:
		return sudoku.Grid{}, refusal.Invalid("NO_SOLUTION", "the puzzle has no solution")
	case Several:
		return sudoku.Grid{}, refusal.Invalid("SEVERAL_SOLUTIONS", "the puzzle has several solutions")
	default:
		return result.Answer, nil
	}
}
