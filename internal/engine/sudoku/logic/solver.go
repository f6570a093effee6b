package logic

import (
	"sync"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// rung is one search. It offers what it finds to the solver.
type rung struct {
	floor Rating // no step from this rung or a later one is easier
	find  func(*solver)
}

// ladder is the order in which steps are sought. The first rung that finds one wins, as in Sudoku
// Explainer, although a large pattern can be rated a little above a small one of the next rung.
var ladder = []rung{
	{10, (*solver).lastCell},
	{12, (*solver).hiddenSingle},
	{17, func(s *solver) { s.lockedDigit(DirectPointing, DirectClaiming) }},
	{20, func(s *solver) { s.directHiddenSubset(DirectHiddenPair, 2) }},
	{23, (*solver).nakedSingle},
	{25, func(s *solver) { s.directHiddenSubset(DirectHiddenTriple, 3) }},
	{26, func(s *solver) { s.lockedDigit(Pointing, Claiming) }},
	{30, func(s *solver) { s.nakedSubset(NakedPair, 2) }},
	{32, func(s *solver) { s.fish(XWing, 2) }},
	{34, func(s *solver) { s.hiddenSubset(HiddenPair, 2) }},
	{36, func(s *solver) { s.nakedSubset(NakedTriple, 3) }},
	{38, func(s *solver) { s.fish(Swordfish, 3) }},
	{40, func(s *solver) { s.hiddenSubset(HiddenTriple, 3) }},
	{40, func(s *solver) { s.strongLinks(2) }},
	{42, func(s *solver) { s.pivotWing(XYWing, 2) }},
	{44, func(s *solver) { s.pivotWing(XYZWing, 3) }},
	{45, (*solver).uniqueLoops},
	{50, func(s *solver) { s.nakedSubset(NakedQuad, 4) }},
	{52, func(s *solver) { s.fish(Jellyfish, 4) }},
	{54, func(s *solver) { s.hiddenSubset(HiddenQuad, 4) }},
	{54, func(s *solver) { s.strongLinks(3) }},
	{55, func(s *solver) { s.largeWing(WXYZWing, 4) }},
	{56, (*solver).bivalueGrave},
	{58, func(s *solver) { s.strongLinks(4) }},
	{62, func(s *solver) { s.largeWing(VWXYZWing, 5) }},
	{62, (*solver).alignedPair},
	{65, func(s *solver) { s.largeWing(UVWXYZWing, 6) }},
	{65, (*solver).simpleChains},
	{75, func(s *solver) { s.largeWing(TUVWXYZWing, 7) }},
	{75, (*solver).alignedTriple},
	{75, (*solver).nishio},
	{80, (*solver).multipleChains},
	{85, (*solver).dynamicChains},
}

// sweptRungs counts the rungs whose work sweepSingles does.
const sweptRungs = 2

// deduction is a step as a search finds it.
type deduction struct {
	technique Technique
	rating    Rating // the technique's lowest, if left 0
	rank      int    // decides between steps of one rating; lower is better
	pattern   cells  // the cells that the argument rests on
	removals  marks
	placement placement
	reason    string
}

// placement is a digit for a cell. The zero value places nothing.
type placement struct {
	made        bool
	cell, digit int
}

func put(cell, digit int) placement { return placement{true, cell, digit} }

// solver works on one puzzle.
type solver struct {
	board
	limit   Rating
	narrate bool
	found   deduction  // the best step offered so far, and after step the one taken
	wanted  *deduction // if set, the only step to accept
	result  Result

	// What spares the searches from doing the same work again after every step.
	searched searchLog
	fates    [9]digitFate

	// Room for the larger searches, kept from puzzle to puzzle.
	links   linkSearch
	chains  *chainSearch
	forcing *forcingSearch
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

func newSolver(grid *sudoku.Grid, limit Rating) *solver {
	s, _ := solvers.Get().(*solver)
	s.load(grid)
	s.limit, s.narrate, s.result = limit, false, Result{}
	return s
}

// newNarrator returns a solver that gives the reason for each step.
func newNarrator(grid *sudoku.Grid) *solver {
	s := newSolver(grid, MaxRating)
	s.narrate = true
	return s
}

// load begins a new puzzle.
func (s *solver) load(grid *sudoku.Grid) {
	s.board.load(grid)
	s.found.technique, s.searched.inVain = 0, 0
}

func (s *solver) release() { solvers.Put(s) }

// stride places every hidden single and then takes one harder step, if it can.
func (s *solver) stride() bool {
	s.sweepSingles()
	return s.step(ladder[sweptRungs:])
}

// step takes the first step that the rungs find, which are the ladder from some rung up. It reports
// false if the grid is full, or if there is no step within the limit.
func (s *solver) step(rungs []rung) bool {
	if s.empty.none() {
		return false
	}
	s.found.technique = 0
	for i, r := range rungs {
		if max(r.floor, s.result.Rating) > s.limit {
			s.giveUp(r.floor)
			return false
		}
		if s.search(len(ladder)-len(rungs)+i, r.find) {
			s.apply(&s.found)
			return true
		}
	}
	s.giveUp(beyondRating)
	return false
}

func (s *solver) giveUp(floor Rating) {
	s.result.Rating, s.result.AtLeast = max(s.result.Rating, floor), true
}

func (s *solver) hasFound() bool { return s.found.technique != 0 }

// wouldKeep reports whether a step of this rating and rank is better than what has been found.
func (s *solver) wouldKeep(rating Rating, rank int) bool {
	return !s.hasFound() || rating < s.found.rating || rating == s.found.rating && rank < s.found.rank
}

// offer keeps d if it makes progress and is the best so far. It calls reason only if someone will
// read it, so that rating allocates nothing.
func (s *solver) offer(d *deduction, reason func() string) bool {
	low, high := d.technique.Band()
	d.rating = min(max(d.rating, low), high)
	if !s.wouldKeep(d.rating, d.rank) || !d.placement.made && d.removals.count() == 0 {
		return false
	}
	if s.wanted != nil && !d.repeats(s.wanted) {
		return false
	}
	s.found = *d
	if s.narrate {
		s.found.reason = reason()
	}
	return true
}

func (s *solver) apply(d *deduction) {
	s.record(d.technique, d.rating)
	if d.placement.made {
		s.place(d.placement.cell, d.placement.digit)
		return
	}
	for digit, from := range d.removals {
		s.remove(digit, from)
	}
}

func (s *solver) record(t Technique, rating Rating) {
	s.result.Used |= 1 << t
	if rating > s.result.Rating {
		s.result.Rating, s.result.Hardest = rating, t
	}
}
