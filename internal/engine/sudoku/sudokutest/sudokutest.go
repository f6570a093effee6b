// Package sudokutest gives tests and benchmarks awkward grids, and a solver that shares no code or
// idea with the fast one.
package sudokutest

import (
	"math/bits"
	"math/rand/v2"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// Peter Norvig's two sparse grids, which keep many solvers busy for seconds or minutes.
var (
	// Impossible has no solution.
	Impossible = sudoku.MustParse(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........")
	// Ambiguous has several.
	Ambiguous = sudoku.MustParse(".....6....59.....82....8....45........3........6..3.54...325..6..................")
)

// Sparse returns a grid of 8 to 24 random givens, no two of which conflict.
func Sparse(random *rand.Rand) sudoku.Grid {
	var grid sudoku.Grid
	for missing := 8 + random.IntN(17); missing > 0; {
		cell, digit := random.IntN(sudoku.Cells), uint8(1+random.IntN(9))
		if grid[cell] != 0 {
			continue
		}
		grid[cell] = digit
		if _, conflict := grid.Conflict(cell); conflict {
			grid[cell] = 0
		} else {
			missing--
		}
	}
	return grid
}

// Solve counts solutions up to two by plain backtracking, and returns the answer if there is
// exactly one. It can take minutes on a sparse grid.
func Solve(problem sudoku.Grid) (count int, answer sudoku.Grid) {
	if sudoku.CheckGivens(problem) != nil {
		return 0, sudoku.Grid{}
	}
	b := backtracker{}
	for cell, digit := range problem {
		if digit != 0 {
			b.toggle(cell, digit)
		}
	}
	b.search()
	if b.count != 1 {
		return b.count, sudoku.Grid{}
	}
	return 1, b.last
}

type backtracker struct {
	grid, last           sudoku.Grid
	rows, columns, boxes [9]uint16
	count                int
}

// toggle puts a digit into an empty cell, or takes it out again.
func (b *backtracker) toggle(cell int, digit uint8) {
	b.grid[cell] ^= digit
	b.rows[sudoku.Row(cell)] ^= 1 << digit
	b.columns[sudoku.Column(cell)] ^= 1 << digit
	b.boxes[sudoku.Box(cell)] ^= 1 << digit
}

func (b *backtracker) taken(cell int) uint16 {
	return b.rows[sudoku.Row(cell)] | b.columns[sudoku.Column(cell)] | b.boxes[sudoku.Box(cell)]
}

func (b *backtracker) search() {
	tightest, mostTaken := -1, -1
	for cell := 0; cell < sudoku.Cells && mostTaken < 8; cell++ {
		if b.grid[cell] != 0 {
			continue
		}
		if taken := bits.OnesCount16(b.taken(cell)); taken > mostTaken {
			tightest, mostTaken = cell, taken
		}
	}
	if tightest < 0 {
		b.count, b.last = b.count+1, b.grid
		return
	}
	for digit := uint8(1); digit <= 9 && b.count < 2; digit++ {
		if b.taken(tightest)&(1<<digit) == 0 {
			b.toggle(tightest, digit)
			b.search()
			b.toggle(tightest, digit)
		}
	}
}
