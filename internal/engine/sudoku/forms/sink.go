package forms

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// find is something of a grid's shape, with what its surroundings say about it. For pencil marks,
// Grid has the cells with a single digit.
type find struct {
	Puzzle
	// saved says that a title calls it a solution, a saved game or pencil marks.
	saved bool
	// untitled marks a grid of rows with no title, as programs print a game below its givens.
	untitled bool
	// listed marks a line of 81, whose answer another program may be waiting for.
	listed bool
	// doubt is why the grid must not be taken for a puzzle, even if no puzzle of its own is beside it.
	doubt error
}

func faultAt(line int, err error) *find { return &find{Puzzle: Puzzle{Line: line, Err: err}} }

func (p *Puzzle) isFilled() bool { return p.Err == nil && bytes.IndexByte(p.Grid[:], 0) < 0 }

const fewestGivens = 17 // of a puzzle with one solution

// extends reports whether p has all the givens of a puzzle, and those are too many for chance.
func (p *Puzzle) extends(puzzle *Puzzle) bool {
	for cell, given := range puzzle.Grid {
		if given != 0 && given != p.Grid[cell] {
			return false
		}
	}
	return puzzle.Err == nil && puzzle.Grid.Filled() >= fewestGivens
}

// sink passes puzzles on until the caller has had enough. It leaves out what only belongs to the
// puzzle beside it, and makes one refusal of a run of foreign things.
type sink struct {
	yield func(Puzzle) bool
	// full says that the caller wants no more.
	full bool
	// recent has the last few of so many things passed on, since solutions may follow all the puzzles.
	recent [64]Puzzle
	passed uint
	// held is a filled grid whose puzzle may follow, or a foreign thing that goes on to line heldTo.
	held   *find
	heldTo int
}

func (s *sink) put(f *find) {
	filled := f.isFilled()
	if s.held != nil {
		switch {
		case s.held.Err != nil && f.Err != nil && f.Err.Error() == s.held.Err.Error():
			s.heldTo = f.Line
			return
		case s.held.Err == nil && f.Err != nil:
			s.held.doubt = errStraySolution
		case s.held.Err == nil && !filled && s.held.extends(&f.Puzzle):
			s.held = nil
		}
		s.release()
	}

	last, marks := &s.recent[(s.passed-1)%64], f.Err != nil && errors.Is(f.Err, errPencilMarks)
	further := f.Err == nil && (f.saved || (filled || f.untitled) && f.Grid != last.Grid)
	if (marks || further) && f.extends(last) || marks && f.saved && s.passed > 0 ||
		filled && !f.listed && slices.ContainsFunc(s.recent[:], func(p Puzzle) bool { return !p.isFilled() && f.extends(&p) }) {
		return // it belongs to a puzzle above
	}
	if f.saved && s.passed > 0 || filled && last.Err != nil && !errors.Is(last.Err, errStraySolution) {
		f.doubt = errStraySolution
	}
	if f.Err == nil && f.doubt == nil && (f.listed || !filled) {
		s.pass(f.Puzzle)
	} else if s.held, s.heldTo = new(*f), f.Line; !filled && !isForeign(f.Err) {
		s.release()
	}
}

func (s *sink) release() {
	if s.held == nil {
		return
	}
	p := s.held.Puzzle
	if s.heldTo > p.Line {
		p.Err = malformed("%v (and so on, to line %d)", p.Err, s.heldTo)
	}
	if p.Err = cmp.Or(p.Err, s.held.doubt); p.Err != nil {
		p.Grid = sudoku.Grid{}
	}
	s.held = nil
	s.pass(p)
}

func (s *sink) pass(p Puzzle) {
	s.recent[s.passed%64], s.passed = p, s.passed+1
	s.full = s.full || !s.yield(p)
}
