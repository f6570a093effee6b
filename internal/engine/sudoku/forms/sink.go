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

// remembered is how far back a solution is matched with its puzzle, since solutions may follow all the puzzles.
const remembered = 64

// sink passes puzzles on until the caller has had enough. It leaves out what only belongs to the
// puzzle beside it, and makes one refusal of a run of foreign things.
type sink struct {
	yield func(Puzzle) bool
	// full says that the caller wants no more.
	full bool
	// passed counts what was passed on, and recent is a ring of the last of it.
	passed uint
	recent [remembered]Puzzle
	// held is a filled grid whose puzzle may follow, or a foreign thing that goes on to line heldTo.
	held   *find
	heldTo int
}

// put takes the next find. A plain puzzle goes on at once; what the next find may explain is held.
func (s *sink) put(f *find) {
	if s.held != nil && s.held.Err != nil && f.Err != nil && f.Err.Error() == s.held.Err.Error() {
		s.heldTo = f.Line // the run of foreign things goes on
		return
	}
	s.settleHeld(f)
	if s.belongsAbove(f) {
		return
	}

	filled, last := f.isFilled(), s.last()
	belowUnreadPuzzle := last.Err != nil && !errors.Is(last.Err, errStraySolution)
	if f.saved && s.passed > 0 || filled && belowUnreadPuzzle {
		f.doubt = errStraySolution
	}
	if f.Err == nil && f.doubt == nil && (f.listed || !filled) {
		s.pass(&f.Puzzle)
		return
	}
	s.held, s.heldTo = new(*f), f.Line
	if !filled && !isForeign(f.Err) {
		s.release() // nothing that follows can change it
	}
}

// settleHeld lets go of what is held, now that the find after it is known.
func (s *sink) settleHeld(next *find) {
	switch {
	case s.held == nil || s.held.Err != nil:
	case next.Err != nil: // the held grid may be the solution of the puzzle that could not be read
		s.held.doubt = errStraySolution
	case !next.isFilled() && s.held.extends(&next.Puzzle): // it is the next puzzle's solution
		s.held = nil
	}
	s.release()
}

// belongsAbove reports whether f is the solution, a saved game or the pencil marks of a puzzle that was passed on.
func (s *sink) belongsAbove(f *find) bool {
	last := s.last()
	if f.Err != nil {
		return errors.Is(f.Err, errPencilMarks) && (f.extends(last) || f.saved && s.passed > 0)
	}
	filled := f.isFilled()
	mayBePlayedOn := f.saved || (filled || f.untitled) && f.Grid != last.Grid
	if mayBePlayedOn && f.extends(last) {
		return true
	}
	solves := func(p Puzzle) bool { return !p.isFilled() && f.extends(&p) }
	return filled && !f.listed && slices.ContainsFunc(s.recent[:], solves)
}

// last returns what was passed on last, or an empty grid at the start.
func (s *sink) last() *Puzzle { return &s.recent[(s.passed-1)%remembered] }

// release passes on what is held, as a refusal if there is a doubt about it.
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
	s.pass(&p)
}

func (s *sink) pass(p *Puzzle) {
	s.recent[s.passed%remembered] = *p
	s.passed++
	s.full = s.full || !s.yield(*p)
}
