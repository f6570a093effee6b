// Package connect4 holds the rules of Connect 4 on every board size: positions, moves, wins, the
// two ways of writing a position down, and what a score means.
//
// Columns are numbered from 1 at the left and rows from 1 at the bottom. Black moves first.
package connect4

import (
	"fmt"

	"github.com/parlor/parlor/internal/refusal"
)

const (
	// MinSide is the fewest columns or rows that a board has.
	MinSide = 4
	// MaxSide is the most columns or rows that a board has.
	MaxSide = 12

	bitboardBits = 128
	reasonSize   = "SIZE_OUT_OF_RANGE"
)

// Size is the shape of a board.
type Size struct {
	Columns, Rows int
}

// Standard is the board in the box.
var Standard = Size{Columns: 7, Rows: 6}

// NewSize returns a valid size. Zero asks for the default: 7 columns, and one row fewer than
// there are columns, but at least 4.
func NewSize(columns, rows int) (Size, error) {
	if columns == 0 {
		columns = Standard.Columns
	}
	if rows == 0 {
		rows = max(columns-1, MinSide)
		if columns == MaxSide {
			return Size{}, refusal.Invalid(reasonSize,
				"a board of %d columns has no room for the default of %d rows: ask for %d to %d", columns, rows, MinSide, maxRows(columns))
		}
	}
	size := Size{Columns: columns, Rows: rows}
	if err := size.Validate(); err != nil {
		return Size{}, err
	}
	return size, nil
}

// Sizes returns every valid size.
func Sizes() []Size {
	var sizes []Size
	for columns := MinSide; columns <= MaxSide; columns++ {
		for rows := MinSide; rows <= maxRows(columns); rows++ {
			sizes = append(sizes, Size{Columns: columns, Rows: rows})
		}
	}
	return sizes
}

// Validate refuses a size that is out of range or does not fit a Bitboard.
func (s Size) Validate() error {
	switch {
	case s.Columns < MinSide || s.Columns > MaxSide:
		return refusal.Invalid(reasonSize, "a board has %d to %d columns, not %d", MinSide, MaxSide, s.Columns)
	case s.Rows < MinSide || s.Rows > maxRows(s.Columns):
		return refusal.Invalid(reasonSize, "a board of %d columns has %d to %d rows, not %d",
			s.Columns, MinSide, maxRows(s.Columns), s.Rows)
	}
	return nil
}

func maxRows(columns int) int {
	return min(MaxSide, bitboardBits/columns-1)
}

// Cells returns the number of stones on a full board.
func (s Size) Cells() int { return s.Columns * s.Rows }

// Stride returns the distance in a Bitboard from a cell to its right-hand neighbour.
func (s Size) Stride() int { return s.Rows + 1 }

// String returns columns by rows, as in "7x6".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Columns, s.Rows) }

// Cell is a place on the board.
type Cell struct {
	Column, Row int
}

func (c Cell) String() string { return fmt.Sprintf("column %d, row %d", c.Column, c.Row) }

// Bit returns the set that holds only the given cell.
func (s Size) Bit(cell Cell) Bitboard {
	return bit((cell.Column-1)*s.Stride() + cell.Row - 1)
}

// CellOf returns the lowest cell in the leftmost column of a set that is not empty.
func (s Size) CellOf(cells Bitboard) Cell {
	index := cells.lowestIndex()
	return Cell{Column: index/s.Stride() + 1, Row: index%s.Stride() + 1}
}

// Column returns the set of a column's cells.
func (s Size) Column(column int) Bitboard {
	return s.Bit(Cell{Column: column, Row: s.Rows + 1}).sub(s.Bit(Cell{Column: column, Row: 1}))
}

// Row returns the set of a row's cells.
func (s Size) Row(row int) Bitboard {
	var cells Bitboard
	for column := 1; column <= s.Columns; column++ {
		cells = cells.Or(s.Bit(Cell{Column: column, Row: row}))
	}
	return cells
}

// Steps returns the distances in a Bitboard between neighbours in a line: up, right, and along
// the falling and the rising diagonal.
func (s Size) Steps() [4]uint {
	stride := uint(s.Stride())
	return [4]uint{1, stride, stride - 1, stride + 1}
}

// CentreFirst returns the columns from the middle outwards, the left one of each pair first.
func (s Size) CentreFirst() []int {
	columns := make([]int, 0, s.Columns)
	for left, right := (s.Columns+1)/2, s.Columns/2+1; left >= 1; left, right = left-1, right+1 {
		columns = append(columns, left)
		if right != left {
			columns = append(columns, right)
		}
	}
	return columns
}
