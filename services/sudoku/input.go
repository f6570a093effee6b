package sudoku

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/pause"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/slots"
)

// The most puzzles in one call. The protos hold lists to the same limits.
const (
	maxToSolve = 10_000
	maxToRate  = 1_000
)

// quickText is how much text is read in a few milliseconds, whatever its form. It is as much as
// CreateGame takes, so that starting a game does not queue behind analysis.
const quickText = 8 << 10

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

// read hands a request's text to use. Lines of junk can take a second to read, so a long text takes
// its turn at a core as a search does.
func (s searcher) read(ctx context.Context, text string, use func(io.Reader) error) error {
	if len(text) <= quickText {
		return use(strings.NewReader(text))
	}
	return s.run(ctx, slots.Analysis, slots.GameTime, func(ctx context.Context) error {
		err := use(pausingReader{ctx, strings.NewReader(text)})
		return cmp.Or(ctx.Err(), err)
	})
}

// pausingReader reaches a pause point after each piece of its text.
type pausingReader struct {
	ctx  context.Context
	text io.Reader
}

func (r pausingReader) Read(p []byte) (int, error) {
	if err := pause.Point(r.ctx); err != nil {
		return 0, err
	}
	return r.text.Read(p[:min(len(p), quickText)])
}

// readBatch reads a request's puzzles from whichever of its two fields is set.
func (s searcher) readBatch(ctx context.Context, puzzles []string, text string, limit int) ([]item, error) {
	if len(puzzles) > 0 && text != "" {
		return nil, refusal.Invalid("CONFLICTING_FIELDS", "give puzzles or text, not both")
	}
	var items []item
	for _, puzzle := range puzzles {
		grid, err := sudoku.Parse(strings.TrimSpace(puzzle))
		items = append(items, item{grid, err})
	}
	err := s.read(ctx, text, func(text io.Reader) error {
		for puzzle := range forms.Read(text) {
			if len(items) == limit {
				return refusal.Invalid("TOO_MANY_PUZZLES", "text holds more than the %d puzzles that one call takes", limit)
			}
			items = append(items, item{puzzle.Grid, atLine(puzzle)})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, refusal.Invalid("NO_PUZZLE", "the request holds no puzzle; give puzzles or text")
	}
	return items, nil
}

// readOne reads a request's one puzzle from whichever of its two fields is set.
func (s searcher) readOne(ctx context.Context, problem []int32, text string) (sudoku.Grid, error) {
	switch {
	case len(problem) > 0 && text != "":
		return sudoku.Grid{}, refusal.Invalid("CONFLICTING_FIELDS", "give problem or text, not both")
	case len(problem) > 0:
		return sudoku.FromDigits("problem", problem)
	}
	var first *sudoku.Grid
	err := s.read(ctx, text, func(text io.Reader) error {
		for puzzle := range forms.Read(text) {
			switch {
			case puzzle.Err != nil:
				return atLine(puzzle)
			case first != nil:
				return refusal.Invalid("TOO_MANY_PUZZLES", "text must hold one puzzle, but line %d starts another", puzzle.Line)
			}
			first = &puzzle.Grid
		}
		return nil
	})
	if err != nil {
		return sudoku.Grid{}, err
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
