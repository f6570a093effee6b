// Package sudoku holds the grid and its rules. Cells are indexed from 0, row by row:
//
//	 0  1  2 |  3  4  5 |  6  7  8
//	 9 10 11 | 12 13 14 | 15 16 17
//	   ...   |    ...   |    ...
//	72 73 74 | 75 76 77 | 78 79 80
//
// A problem holds the givens, a solution is a player's grid with the givens, and the answer is the
// one correct completion.
package sudoku

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/refusal"
)

// Cells is the number of cells in a grid.
const Cells = 81

// Grid holds a digit from 1 to 9 for each filled cell, and 0 for each empty one.
type Grid [Cells]uint8

// Parse reads exactly 81 characters, with '.' or '0' for an empty cell. Package forms reads
// everything else that people write.
func Parse(text string) (Grid, error) {
	if n := utf8.RuneCountInString(text); n != Cells {
		return Grid{}, refusal.Invalid("WRONG_LENGTH", "the grid has %d cells, not 81", n)
	}
	var g Grid
	for cell, char := range text {
		switch {
		case char >= '0' && char <= '9':
			g[cell] = uint8(char - '0')
		case char != '.':
			return Grid{}, refusal.Invalid("DIGIT_OUT_OF_RANGE",
				"%s holds %q, which is neither a digit nor a dot", Describe(cell), char)
		}
	}
	return g, nil
}

// MustParse is Parse for grids written in the source. It panics on a malformed one.
func MustParse(text string) Grid {
	g, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return g
}

// FromDigits returns the grid of 81 numbers from 0 to 9. A refusal calls the list by name.
func FromDigits[Digit int | int32](name string, digits []Digit) (Grid, error) {
	if len(digits) != Cells {
		return Grid{}, refusal.Invalid("WRONG_LENGTH", "%s has %d cells, not 81", name, len(digits))
	}
	var g Grid
	for cell, digit := range digits {
		if digit < 0 || digit > 9 {
			return Grid{}, outOfRange(name, cell, int(digit))
		}
		g[cell] = uint8(digit)
	}
	return g, nil
}

func outOfRange(name string, cell, digit int) error {
	return refusal.Invalid("DIGIT_OUT_OF_RANGE",
		"%s has %d in %s, but digits go from 1 to 9", name, digit, Describe(cell))
}

// Digits returns the cells as the API lists them.
func (g Grid) Digits() []int32 {
	digits := make([]int32, Cells)
	for cell, digit := range g {
		digits[cell] = int32(digit)
	}
	return digits
}

// Filled returns the number of cells that hold a digit.
func (g Grid) Filled() int {
	filled := 0
	for _, digit := range g {
		if digit != 0 {
			filled++
		}
	}
	return filled
}

// String returns the grid as 81 characters, with a dot for an empty cell.
func (g Grid) String() string {
	return string(g.Append(make([]byte, 0, Cells)))
}

// Append appends the grid's String to text.
func (g Grid) Append(text []byte) []byte {
	start := len(text)
	text = slices.Grow(text, Cells)[:start+Cells]
	line := (*[Cells]byte)(text[start:])
	// Eight cells at a time, since one at a time takes as long as solving an easy puzzle.
	for cell := 0; cell < Cells-1; cell += 8 {
		binary.LittleEndian.PutUint64(line[cell:], symbols(binary.LittleEndian.Uint64(g[cell:])))
	}
	line[Cells-1] = byte(symbols(uint64(g[Cells-1])))
	return text
}

// symbols turns each byte from a cell into its character.
func symbols(cells uint64) uint64 {
	const eachByte = 0x01010101_01010101
	cells &= 0x0f * eachByte
	filled := (cells + 0x0f*eachByte) >> 4 & eachByte
	return cells + '.'*eachByte + ('0'-'.')*filled
}
