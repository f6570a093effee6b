package solver

import "github.com/parlor/parlor/internal/engine/sudoku"

// Dig is a puzzle to be made by emptying cells of a grid.
type Dig struct {
	// Grid starts with exactly one solution, and is usually full.
	Grid sudoku.Grid
	// Groups lists filled cells, each at most once. The cells of a group go or stay together.
	Groups [][]uint8
}

// DigAll empties each group of each grid in turn, unless that would allow a second solution.
func (s *Solver) DigAll(digs []Dig) {
	s.search.run(&digging{waiting: digs})
}

// digging is the task of DigAll. A lane keeps one Dig to its end.
type digging struct {
	waiting []Dig
	lanes   [width]digger
}

// digger tests one group after another. A second solution must differ from the first in a cell of
// the group, so for each of them it asks for a solution without that cell's digit. That fails
// much sooner than a count to two would succeed.
type digger struct {
	grid *sudoku.Grid
	// groups starts with the one under test, whose cells are already empty in puzzle.
	groups [][]uint8
	puzzle node
	// start is the puzzle before any digging.
	start node
	// asked is the number of the group's cells that have been searched.
	asked int
	// needed says that one of those searches found a solution.
	needed bool
}

func (t *digging) next(lane int, root *node) bool {
	d := &t.lanes[lane]
	if d.needed || (d.asked > 0 && d.asked == len(d.groups[0])) {
		d.endGroup()
	}
	for len(d.groups) == 0 {
		if len(t.waiting) == 0 {
			return false
		}
		d.grid, d.groups = &t.waiting[0].Grid, t.waiting[0].Groups
		d.start.load(d.grid)
		d.puzzle = d.start
		t.waiting = t.waiting[1:]
	}

	group := d.groups[0]
	if d.asked == 0 {
		for _, cell := range group {
			d.puzzle.set(places[cell], field)
		}
	}
	cell := group[d.asked]
	d.asked++
	*root = d.puzzle
	root.set(places[cell], field&^d.start.digits(places[cell]))
	return true
}

func (t *digging) solved(lane int, _ *node) (goOn bool) {
	t.lanes[lane].needed = true
	return false
}

// guess follows the known solution where it can, since a second one mostly differs in few cells. It
// never gives up: a grid one group away from a proper puzzle is not sparse.
func (t *digging) guess(lane int, p place, digits uint32) uint32 {
	if known := digits & t.lanes[lane].start.digits(p); known != 0 {
		digits = known
	}
	return digits & -digits
}

func (d *digger) endGroup() {
	for _, cell := range d.groups[0] {
		if d.needed {
			d.puzzle.set(places[cell], d.start.digits(places[cell]))
		} else {
			d.grid[cell] = 0
		}
	}
	d.groups, d.asked, d.needed = d.groups[1:], 0, false
}

var places = func() (places [sudoku.Cells]place) {
	for cell := range places {
		places[cell] = placeOf(cell)
	}
	return places
}()
