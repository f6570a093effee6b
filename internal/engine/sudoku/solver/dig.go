package solver

import "github.com/parlor/parlor/internal/engine/sudoku"

// Dig is a puzzle to be made by emptying cells of a grid.
type Dig struct {
	// Grid starts full, and ends as the puzzle.
	Grid sudoku.Grid
	// Groups lists cells, each at most once. The cells of a group go or stay together.
	Groups [][]uint8
}

// DigAll empties each group of each grid in turn, unless that would allow a second solution.
func (s *Solver) DigAll(digs []Dig) {
	s.search.run(&deepDigging{digging{waiting: digs}})
}

// DigAllShallow empties each group of each grid in turn, unless sweeps alone would then no longer
// solve it. That is quicker than DigAll, and leaves puzzles that need nothing beyond singles,
// pointing and claiming. Its results, unlike DigAll's, change if the sweep's deductions do.
func (s *Solver) DigAllShallow(digs []Dig) {
	s.search.run(&shallowDigging{digging{waiting: digs}})
}

// digging hands each lane one Dig after another.
type digging struct {
	waiting []Dig
	lanes   [width]digger
}

// digger works through the groups of one Dig.
type digger struct {
	grid *sudoku.Grid
	// group is under test, and is already empty in puzzle. rest are still to come.
	group          []uint8
	rest           [][]uint8
	answer, puzzle node
	// needed says that the test has failed, so that the group must stay.
	needed bool
	// searched counts the group's cells that a deep test has dealt with.
	searched int
}

// nextGroup ends a lane's test and starts another. It returns false if no group is left.
func (t *digging) nextGroup(d *digger) bool {
	for _, cell := range d.group {
		if d.needed {
			d.puzzle.set(places[cell], d.answer.digits(places[cell]))
		} else {
			d.grid[cell] = 0
		}
	}
	for len(d.rest) == 0 {
		if len(t.waiting) == 0 {
			return false
		}
		d.grid, d.rest, t.waiting = &t.waiting[0].Grid, t.waiting[0].Groups, t.waiting[1:]
		d.answer.load(d.grid)
		d.puzzle = d.answer
	}
	d.group, d.rest, d.needed, d.searched = d.rest[0], d.rest[1:], false, 0
	for _, cell := range d.group {
		d.puzzle.set(places[cell], field)
	}
	return true
}

// deepDigging looks for a second solution. That must differ from the answer in a cell of the group,
// so it searches once for each of them, with the answer's digit struck out.
type deepDigging struct{ digging }

func (t *deepDigging) next(lane int, root *node) bool {
	d := &t.lanes[lane]
	if (d.needed || d.searched == len(d.group)) && !t.nextGroup(d) {
		return false
	}
	p := places[d.group[d.searched]]
	d.searched++
	*root = d.puzzle
	root.set(p, field&^d.answer.digits(p))
	return true
}

func (t *deepDigging) solved(lane int, _ *node) (goOn bool) {
	t.lanes[lane].needed = true
	return false
}

// guess follows the answer where it can, since a second solution mostly differs in few cells. It
// never gives up: a grid one group away from a proper puzzle is not sparse.
func (t *deepDigging) guess(lane int, n *node, crowded [3]uint32) (place, uint32) {
	p := n.bestGuess(crowded)
	digits := n.digits(p)
	if known := digits & t.lanes[lane].answer.digits(p); known != 0 {
		return p, known
	}
	return p, digits & -digits
}

// shallowDigging fails a test at the first call for a guess.
type shallowDigging struct{ digging }

func (t *shallowDigging) next(lane int, root *node) bool {
	d := &t.lanes[lane]
	if !t.nextGroup(d) {
		return false
	}
	*root = d.puzzle
	return true
}

func (*shallowDigging) solved(int, *node) (goOn bool) { return false }

func (t *shallowDigging) guess(lane int, _ *node, _ [3]uint32) (place, uint32) {
	t.lanes[lane].needed = true
	return place{}, 0
}
