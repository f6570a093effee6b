package sudoku

import (
	"cmp"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/refusal"
)

// The most puzzles in one call. The protos hold lists to the same limits.
const (
	maxToSolve = 10_000
	maxToRate  = 1_000
)

// item is one puzzle of a batch, or the reason why it could not be read.
type item struct {
	grid sudoku.Grid
	err  error
}

func (i item) text() string {
	if i.err != nil {
		return ""
	}
	return i.grid.String()
}

// readBatch reads a request's puzzles from whichever of its two fields is set.
func readBatch(puzzles []string, text string, limit int) ([]item, error) {
	if len(puzzles) > 0 && text != "" {
		return nil, refusal.Invalid("CONFLICTING_FIELDS", "give puzzles or text, not both")
	}
	var items []item
	for _, puzzle := range puzzles {
		grid, err := sudoku.Parse(strings.TrimSpace(puzzle))
		items = append(items, item{grid, err})
	}
	for puzzle := range forms.Read(strings.NewReader(text)) {
		if len(items) == limit {
			return nil, refusal.Invalid("TOO_MANY_PUZZLES", "text holds more than the %d puzzles that one call takes", limit)
		}
		items = append(items, item{puzzle.Grid, atLine(puzzle)})
	}
	if len(items) == 0 {
		return nil, refusal.Invalid("NO_PUZZLE", "the request holds no puzzle; give puzzles or text")
	}
	return items, nil
}

// readOne reads a request's one puzzle from whichever of its two fields is set.
func readOne(problem []int32, text string) (sudoku.Grid, error) {
	switch {
	case len(problem) > 0 && text != "":
		return sudoku.Grid{}, refusal.Invalid("CONFLICTING_FIELDS", "give problem or text, not both")
	case len(problem) > 0:
		return sudoku.FromDigits("problem", problem)
	}
	var first *sudoku.Grid
	for puzzle := range forms.Read(strings.NewReader(text)) {
		switch {
		case puzzle.Err != nil:
			return sudoku.Grid{}, atLine(puzzle)
		case first != nil:
			return sudoku.Grid{}, refusal.Invalid("TOO_MANY_PUZZLES", "text must hold one puzzle, but line %d starts another", puzzle.Line)
		}
		first = &puzzle.Grid
	}
	if first == nil {
		return sudoku.Grid{}, refusal.Invalid("NO_PUZZLE", "the request holds no puzzle; give problem or text")
	}
	return *first, nil
}

func atLine(puzzle forms.Puzzle) error {
	if puzzle.Err == nil {
		return nil
	}
	return refusal.Invalid(cmp.Or(refusal.Reason(puzzle.Err), "MALFORMED_PUZZLE"), "line %d: %v", puzzle.Line, puzzle.Err)
}
