// Package logic solves Sudoku as a person would, one named step at a time, and so rates puzzles,
// explains them and gives hints.
//
// A puzzle's rating is that of its hardest step when the techniques are always tried from the
// easiest up (the ladder, in solver.go). The numbers are those of Sudoku Explainer.
//
// Every function expects a puzzle with exactly one solution, which the caller checks: unique
// rectangles and the bivalue grave rely on it. Other grids give a meaningless result, promptly.
package logic

import (
	"context"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/pause"
)

// Result is what solving a puzzle took.
type Result struct {
	Rating Rating
	// AtLeast says that the puzzle was left unsolved, so that Rating is only a lower bound.
	AtLeast bool
	// Hardest is the technique of the hardest step taken, or 0 if there was none.
	Hardest Technique
	// Used holds the technique of every step taken.
	Used TechniqueSet
}

// Explanation is a puzzle's whole path. If AtLeast is set, the path ends where the techniques do.
type Explanation struct {
	Result
	Steps []Step
}

// Rate rates a puzzle. It fails only if ctx ends first.
func Rate(ctx context.Context, puzzle sudoku.Grid) (Result, error) {
	s := newSolver(&puzzle, MaxRating)
	defer s.release()
	for s.stride() {
		if err := pause.Point(ctx); err != nil {
			return Result{}, err
		}
	}
	return s.result, nil
}

// RateUpTo is Rate for a caller with no use for puzzles harder than limit. It gives up on those as
// soon as it can, with a Rating above limit.
func RateUpTo(puzzle sudoku.Grid, limit Rating) Result {
	s := newSolver(&puzzle, limit)
	defer s.release()
	for more := true; more; {
		more = s.stride()
	}
	return s.result
}

// Explain solves a puzzle step by step. It fails only if ctx ends first.
func Explain(ctx context.Context, puzzle sudoku.Grid) (Explanation, error) {
	s := newNarrator(&puzzle)
	defer s.release()
	var steps []Step
	for s.step(ladder) {
		if err := pause.Point(ctx); err != nil {
			return Explanation{}, err
		}
		steps = append(steps, s.found.describe())
	}
	return Explanation{Result: s.result, Steps: steps}, nil
}
