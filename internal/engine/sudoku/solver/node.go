package solver

import (
	"math/bits"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// A word holds three fields of nine bits, one for each band, each under a guard bit:
//
//	bit  29 28.....20 19 18.....10  9 8.......0
//	      G  band 2    G  band 1    G  band 0
//
// Guards are clear at rest. Adding allFields sets the guard of each field that is not zero, and
// leaves that field one less; no carry crosses into the next.
const (
	fieldWidth = 10
	field      = 1<<9 - 1
	ones       = 1 | 1<<fieldWidth | 1<<(2*fieldWidth)
	allFields  = field * ones
	guards     = ones << 9
)

// node is a grid during the search. Because the bands lie side by side in each word, one operation
// treats all three bands and all nine digits.
type node struct {
	// candidates[r][c] has bit d-1 of band b's field set if digit d may stand in row 3b+r, column c.
	candidates [3][9]uint32
	// open[r] has bit c of band b's field set if that same cell is not settled.
	open [3]uint32
}

// place is a cell's position in a node.
type place struct {
	row, column uint8
	// shift is the lowest bit of the band's field.
	shift uint8
}

var places = listPlaces()

func listPlaces() (places [sudoku.Cells]place) {
	for cell := range places {
		row := sudoku.Row(cell)
		places[cell] = place{row: uint8(row % 3), column: uint8(sudoku.Column(cell)), shift: uint8(row / 3 * fieldWidth)}
	}
	return places
}

// digits returns a cell's candidates, with digit d in bit d-1.
func (n *node) digits(p place) uint32 {
	return n.candidates[p.row][p.column] >> p.shift & field
}

// set gives a cell new candidates, and settles it if there is only one.
func (n *node) set(p place, digits uint32) {
	word := &n.candidates[p.row][p.column]
	*word = *word&^(field<<p.shift) | digits<<p.shift

	var open uint32
	if digits&(digits-1) != 0 {
		open = 1
	}
	n.open[p.row] = n.open[p.row]&^(1<<(p.shift+p.column)) | open<<(p.shift+p.column)
}

// fieldOf gives the candidates of a cell that holds a digit, with the guard set for an empty cell.
// A digit above 9 has none.
var fieldOf = [256]uint16{1<<9 | field, 1 << 0, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 6, 1 << 7, 1 << 8}

// load makes n the grid with nothing deduced.
func (n *node) load(g *sudoku.Grid) {
	for r := range 3 {
		var open uint32
		for c := range 9 {
			cell := 9*r + c
			word := uint32(fieldOf[g[cell]])
			word |= uint32(fieldOf[g[cell+27]]) << fieldWidth
			word |= uint32(fieldOf[g[cell+54]]) << (2 * fieldWidth)
			n.candidates[r][c] = word & allFields
			open = (open | word&guards) >> 1
		}
		n.open[r] = open
	}
}

// store writes out a node whose cells are all settled.
func (n *node) store(g *sudoku.Grid) {
	for r := range 3 {
		for c := range 9 {
			cell, word := 9*r+c, n.candidates[r][c]
			g[cell] = uint8(bits.TrailingZeros32(word) + 1)
			g[cell+27] = uint8(bits.TrailingZeros32(word>>fieldWidth) + 1)
			g[cell+54] = uint8(bits.TrailingZeros32(word>>(2*fieldWidth)) + 1)
		}
	}
}

// width is the number of lanes.
const width = 16

// lanes holds sixteen nodes, with each word of all of them in one vector. The assembly relies on
// this layout.
type lanes struct {
	candidates [3][9][width]uint32
	open       [3][width]uint32
	// crowded marks, as open does, the cells that the last sweep left with three candidates or more.
	crowded [3][width]uint32
}

// get copies a lane to n. It and put are unrolled because the search spends much of its time here.
func (l *lanes) get(lane int, n *node) {
	lane &= width - 1
	for r := range 3 {
		to, from := &n.candidates[r], &l.candidates[r]
		to[0], to[1], to[2] = from[0][lane], from[1][lane], from[2][lane]
		to[3], to[4], to[5] = from[3][lane], from[4][lane], from[5][lane]
		to[6], to[7], to[8] = from[6][lane], from[7][lane], from[8][lane]
		n.open[r] = l.open[r][lane]
	}
}

func (l *lanes) put(lane int, n *node) {
	lane &= width - 1
	for r := range 3 {
		to, from := &l.candidates[r], &n.candidates[r]
		to[0][lane], to[1][lane], to[2][lane] = from[0], from[1], from[2]
		to[3][lane], to[4][lane], to[5][lane] = from[3], from[4], from[5]
		to[6][lane], to[7][lane], to[8][lane] = from[6], from[7], from[8]
		l.open[r][lane] = n.open[r]
	}
}

// settle leaves a cell of one lane with a single candidate.
func (l *lanes) settle(lane int, p place, digit uint32) {
	l.candidates[p.row][p.column][lane] &^= (field &^ digit) << p.shift
	l.open[p.row][lane] &^= 1 << (p.shift + p.column)
}
