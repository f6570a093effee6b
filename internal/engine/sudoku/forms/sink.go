package forms

import (
	"bytes"
	"cmp"
	"errors"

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
	last Puzzle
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

	marks := f.Err != nil && errors.Is(f.Err, errPencilMarks)
	further := f.Err == nil && (f.saved || (filled || f.untitled) && f.Grid != s.last.Grid)
	if (marks || further) && f.extends(&s.last) || marks && f.saved && s.last.Line > 0 {
		return // it belongs to the last puzzle
	}
	if f.saved && s.last.Line > 0 || filled && s.last.Err != nil && !errors.Is(s.last.Err, errStraySolution) {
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

func (s *sink) pass(p Puzzle) { s.last, s.full = p, s.full || !s.yield(p) }
