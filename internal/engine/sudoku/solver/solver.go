// Package solver counts a grid's solutions, up to two, and digs puzzles out of full grids.
//
// It works on sixteen grids at once, one in each lane of a vector. A sweep (sweep.go) makes the
// same deductions in every lane without a branch; between sweeps, the search (search.go) guesses
// in the lanes that are stuck, and backtracks or refills those that are done. The sweep has three
// forms that agree bit for bit, so results never depend on the CPU.
//
// Such a search can lose itself in a sparse grid whose contradiction it never looks at. A grid
// that takes too many guesses is therefore handed to a slower search that learns where to look
// (cover.go).
package solver

import (
	"sync"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// Several is the Count of a grid with more than one solution.
const Several = 2

// Result is what is known about a grid's solutions.
type Result struct {
	// Count is 0, 1 or Several. Conflicting givens and digits above 9 give 0.
	Count int
	// Answer is the solution if there is exactly one, and otherwise empty.
	Answer sudoku.Grid
}

// Solver holds the memory of a search, for one goroutine at a time.
type Solver struct {
	search search
	batch  batch
}

// New returns a solver that uses one of Paths().
func New(path Path) *Solver {
	return &Solver{search: search{sweep: path.sweep, lanes: new(lanes)}}
}

var idle = sync.Pool{New: func() any { return New(Fastest()) }}

// Solve solves one grid. For many, SolveAll is about ten times as fast.
func Solve(grid sudoku.Grid) Result {
	var result [1]Result
	SolveAll([]sudoku.Grid{grid}, result[:])
	return result[0]
}

// SolveAll is Solver.SolveAll on the fastest path. It is safe for concurrent use.
func SolveAll(grids []sudoku.Grid, results []Result) {
	s, _ := idle.Get().(*Solver)
	s.SolveAll(grids, results)
	idle.Put(s)
}

// SolveAll writes the result of grids[i] to results[i], on the calling goroutine. It reaches full
// speed from a few hundred grids.
func (s *Solver) SolveAll(grids []sudoku.Grid, results []Result) {
	s.batch = batch{grids: grids, results: results[:len(grids)]}
	s.search.run(&s.batch)
	s.batch = batch{}
}

// patience is the number of guesses after which a grid goes to the cover search. The hardest known
// puzzles need about 150.
const patience = 1000

// batch is the task of solving a list of grids.
type batch struct {
	grids   []sudoku.Grid
	results []Result
	started int
	// For each lane, the index of its grid and the guesses made for it.
	index, guesses [width]int
}

func (b *batch) next(lane int, root *node) bool {
	if b.started == len(b.grids) {
		return false
	}
	root.load(&b.grids[b.started])
	b.results[b.started] = Result{}
	b.index[lane], b.guesses[lane] = b.started, 0
	b.started++
	return true
}

func (b *batch) solved(lane int, solution *node) (goOn bool) {
	result := &b.results[b.index[lane]]
	if result.Count > 0 {
		*result = Result{Count: Several}
		return false
	}
	result.Count = 1
	solution.store(&result.Answer)
	return true
}

func (b *batch) guess(lane int, n *node, crowded [3]uint32) (place, uint32) {
	b.guesses[lane]++
	if b.guesses[lane] <= patience {
		p := n.bestGuess(crowded)
		digits := n.digits(p)
		return p, digits & -digits
	}
	i := b.index[lane]
	b.results[i] = solveByCover(&b.grids[i])
	return place{}, 0
}
