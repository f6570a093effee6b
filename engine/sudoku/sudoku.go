// Package sudoku reads, verifies, solves, rates and generates Sudoku puzzles. Cells are indexed from 0,
// row by row. All functions work on the calling goroutine, and are safe for concurrent use.
package sudoku

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
)

// Grid holds a digit from 1 to 9 for each filled cell, and 0 for each empty one.
type Grid [81]uint8

// Parse reads exactly 81 characters, with a dot or 0 for an empty cell.
func Parse(text string) (Grid, error) {
	grid, err := sudoku.Parse(text)
	return Grid(grid), err
}

// Read returns the puzzles of a file in order, in any form that `parlor sudoku solve` takes. A part that
// cannot be read gives an error that names its line, and reading goes on after it.
func Read(r io.Reader) iter.Seq2[Grid, error] {
	return func(yield func(Grid, error) bool) {
		for puzzle := range forms.Read(r) {
			if puzzle.Err != nil {
				puzzle.Err = fmt.Errorf("line %d: %w", puzzle.Line, puzzle.Err)
			}
			if !yield(Grid(puzzle.Grid), puzzle.Err) {
				return
			}
		}
	}
}

// String returns the grid as Parse reads it.
func (g Grid) String() string { return sudoku.Grid(g).String() }

// Verification is the referee's judgement of a player's grid.
type Verification struct {
	// Solved says that the grid is full and breaks no rule.
	Solved bool
	// InvalidIndexes lists the entered cells whose digit occurs again in their row, column or box.
	InvalidIndexes []int
}

// Verify judges a player's grid by the rules. An empty cell over a given counts as the given. It refuses
// givens that conflict, and a changed given.
func Verify(problem, solution Grid) (Verification, error) {
	verdict, err := sudoku.Verify(sudoku.Grid(problem), sudoku.Grid(solution))
	return Verification{verdict.Status == sudoku.Valid, verdict.InvalidCells}, err
}

// Solve returns a puzzle's one answer, or a refusal that says why it has not exactly one.
func Solve(problem Grid) (Grid, error) {
	answer, err := solver.Answer(sudoku.Grid(problem))
	return Grid(answer), err
}

// Result is what SolveAll finds for one puzzle.
type Result struct {
	// SolutionCount is the number of answers: 0, 1, or 2 for several.
	SolutionCount int
	// Answer is empty unless SolutionCount is 1.
	Answer Grid
}

// SolveAll solves many puzzles, about ten times as fast as Solve does one by one.
func SolveAll(problems []Grid) []Result {
	size := min(len(problems), 4096) // enough to keep the solver's lanes full
	grids, found, results := make([]sudoku.Grid, size), make([]solver.Result, size), make([]Result, 0, len(problems))
	for chunk := range slices.Chunk(problems, max(size, 1)) {
		for i := range chunk {
			grids[i] = sudoku.Grid(chunk[i])
		}
		solver.SolveAll(grids[:len(chunk)], found[:len(chunk)])
		for i := range chunk {
			results = append(results, Result{found[i].Count, Grid(found[i].Answer)})
		}
	}
	return results
}

// Rating says how hard a puzzle is for a person.
type Rating struct {
	// Value is that of the hardest step, on the Sudoku Explainer scale. It is only a lower bound if
	// AtLeast is set, as it is for a puzzle beyond the rater's techniques.
	Value   float64
	AtLeast bool
	// Difficulty is "easy", "medium", "hard", "expert" or "diabolical".
	Difficulty string
	Techniques []string
}

func ratingOf(result logic.Result) Rating {
	return Rating{Value: result.Rating.Float(), AtLeast: result.AtLeast, Difficulty: result.Rating.Difficulty().String(), Techniques: result.Used.Names()}
}

// Rate rates a puzzle. It refuses what Solve does, and fails if ctx ends first.
func Rate(ctx context.Context, problem Grid) (Rating, error) {
	if _, err := Solve(problem); err != nil {
		return Rating{}, err
	}
	result, err := logic.Rate(ctx, sudoku.Grid(problem))
	return ratingOf(result), err
}

// Puzzle is a generated puzzle, with its one answer.
type Puzzle struct {
	Problem, Answer Grid
	Rating          Rating
}

// Generate returns the puzzle of a seed: the same as a server's game has. difficulty is one of a
// Rating's, or "" for medium. It fails if ctx ends first.
func Generate(ctx context.Context, difficulty string, seed int64) (Puzzle, error) {
	band, err := logic.ParseDifficulty(cmp.Or(difficulty, "medium"))
	if err != nil {
		return Puzzle{}, err
	}
	puzzle, err := generator.Generate(ctx, generator.Spec{Difficulty: band}, chance.FromInt(seed), 0)
	if err != nil {
		return Puzzle{}, err
	}
	return Puzzle{Grid(puzzle.Problem), Grid(puzzle.Answer), ratingOf(puzzle.Result)}, nil
}
