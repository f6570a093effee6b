package generator

import (
	"math/bits"
	"math/rand/v2"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// fill returns a random full grid. It can give any of the 6.7 × 10²¹, though not quite evenly.
// It does not use package solver, whose order of search must stay free to change.
func fill(random *rand.Rand) sudoku.Grid {
	for {
		f := filler{random: random, stepsLeft: 1000}
		if f.fillFrom(0) {
			return f.grid
		}
	}
}

// filler tries digits at random, cell by cell.
type filler struct {
	random *rand.Rand
	grid   sudoku.Grid
	// The digits in use, with digit d in bit d-1.
	rows, columns, boxes [9]uint16
	// stepsLeft ends an unlucky try, since a new one is quicker.
	stepsLeft int
}

func (f *filler) fillFrom(cell int) bool {
	if cell == sudoku.Cells {
		return true
	}
	f.stepsLeft--
	row, column, box := &f.rows[sudoku.Row(cell)], &f.columns[sudoku.Column(cell)], &f.boxes[sudoku.Box(cell)]
	for free := 0x1ff &^ (*row | *column | *box); free != 0 && f.stepsLeft > 0; {
		digit := f.pick(free)
		*row, *column, *box = *row|digit, *column|digit, *box|digit
		if f.fillFrom(cell + 1) {
			f.grid[cell] = uint8(bits.Len16(digit))
			return true
		}
		*row, *column, *box = *row&^digit, *column&^digit, *box&^digit
		free &^= digit
	}
	return false
}

// pick returns one of the set bits.
func (f *filler) pick(free uint16) uint16 {
	if free&(free-1) == 0 {
		return free
	}
	for range f.random.IntN(bits.OnesCount16(free)) {
		free &= free - 1
	}
	return free & -free
}
