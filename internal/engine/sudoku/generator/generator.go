// Package generator makes Sudoku puzzles with exactly one answer and a rating in a given range.
//
// An attempt fills a new grid at random, empties every cell that it can in a random order, and
// rates what is left. Puzzle n of a seed is the first of its attempts that meets the Spec. Each
// attempt has a seed of its own and rests only on facts about grids, so no result depends on the
// CPU, the number of threads, or how many attempts were made at once.
package generator

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/refusal"
)

// Version names the mapping from seeds to puzzles. It goes up with any change, here or in package
// logic, that alters the golden tests.
const Version = 1

// Puzzle is a generated puzzle.
type Puzzle struct {
	Problem, Answer sudoku.Grid
	// Result is what logic.Rate gives for Problem. Its rating is exact, never "at least".
	logic.Result
}

// Generate returns puzzle n of a seed, counting from 0, on the calling goroutine. It searches until
// ctx ends; if that is by a deadline, the error is a refusal that says what was sought.
func Generate(ctx context.Context, spec Spec, seed chance.Seed, n int64) (Puzzle, error) {
	goal, err := spec.goal()
	if err != nil {
		return Puzzle{}, err
	}
	only := newOrder(seed, n)
	orders := make(chan *order, 1)
	orders <- only
	close(orders)

	newWorkshop(goal, 1).serve(ctx, orders)
	select {
	case <-only.done:
		return only.puzzle, nil
	default:
		return Puzzle{}, goal.missed(ctx.Err())
	}
}

// missed explains why a search that was ended by cause has no puzzle.
func (g goal) missed(cause error) error {
	if !errors.Is(cause, context.DeadlineExceeded) {
		return cause
	}
	return refusal.Timeout("TIME_LIMIT_REACHED",
		"found no puzzle %v within the time limit; such puzzles may be rare or impossible, so ask for less or allow more time", g)
}
