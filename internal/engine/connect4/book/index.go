package book

import (
	"math/bits"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// The largest board and the most stones that an index can cover.
const (
	maxColumns, maxRows = 7, 6
	maxStones           = 12
)

// index gives every position of up to so many stones a slot, by arithmetic alone, so that the file
// needs no keys. A position shares its slot with its mirror image.
//
// A position is a shape, which is the heights of its columns, and a colouring of that shape's stones.
// A shape is a centre column, if the board has one, and two wings, each read from the edge inwards.
// The board is turned so that the greater wing is on the left. Slots are then in order of the stones
// in the centre and in each wing, of the wings' heights, and of the colouring.
//
// About one slot in seven stays empty, because no game leads to its colouring.
type index struct {
	size   connect4.Size
	stones int
	slots  int

	// wingPlace is a wing's place among those with as many stones, by its heights as octal digits.
	wingPlace [1 << (3 * (maxColumns / 2))]uint8
	// wings counts the wings with so many stones.
	wings [maxColumns/2*maxRows + 1]int
	// first is the first slot for so many stones in the centre, the left wing and the right wing.
	first [maxRows + 1][maxStones + 1][maxStones/2 + 1]int32
	// choose[n][k] is the number of ways to pick k things out of n.
	choose [maxStones + 1][maxStones + 2]int32
}

func newIndex(size connect4.Size, stones int) *index {
	x := &index{size: size, stones: stones}
	for n := range x.choose {
		x.choose[n][0] = 1
		for k := 1; k <= n; k++ {
			x.choose[n][k] = x.choose[n-1][k-1] + x.choose[n-1][k]
		}
	}
	x.placeWings(size.Columns/2, 0, 0)

	for total := range stones + 1 {
		for centre := range min(total, size.Columns%2*size.Rows) + 1 {
			for right := range (total-centre)/2 + 1 {
				left := total - centre - right
				shapes := x.wings[left] * x.wings[right]
				if left == right {
					shapes = triangle(x.wings[left])
				}
				x.first[centre][left][right] = int32(x.slots)
				x.slots += shapes * x.colourings(total)
			}
		}
	}
	return x
}

// placeWings numbers every wing that adds so many columns to the given heights.
func (x *index) placeWings(columns, heights, stones int) {
	if columns == 0 {
		x.wingPlace[heights] = uint8(x.wings[stones])
		x.wings[stones]++
		return
	}
	for height := range x.size.Rows + 1 {
		x.placeWings(columns-1, heights<<3|height, stones+height)
	}
}

func triangle(n int) int { return n * (n + 1) / 2 }

// colourings counts the ways to give the mover its half of the stones, rounded down.
func (x *index) colourings(stones int) int { return int(x.choose[stones][stones/2]) }

// wing is the columns on one side of the centre.
type wing struct {
	stones, heights int
	colours         uint // a bit for each stone, set for the mover's
}

func (w wing) with(column uint64) wing {
	height := bits.Len64(column) - 1
	return wing{w.stones + height, w.heights<<3 | height, w.colours<<height | uint(column)&^(1<<height)}
}

// order compares wings by their stones, then their heights, then their colours.
func (w wing) order() uint { return uint(w.stones)<<24 | uint(w.heights)<<maxStones | w.colours }

// slot returns the slot of the position with a key, which must have at most x.stones stones.
func (x *index) slot(k key) int {
	var left, centre, right wing
	last := x.size.Columns - 1
	for i := range x.size.Columns / 2 {
		left, right = left.with(k.column(x.size, i)), right.with(k.column(x.size, last-i))
	}
	if last%2 == 0 {
		centre = centre.with(k.column(x.size, last/2))
	}
	if left.order() < right.order() {
		left, right = right, left
	}

	leftPlace, rightPlace := int(x.wingPlace[left.heights]), int(x.wingPlace[right.heights])
	shape := leftPlace*x.wings[right.stones] + rightPlace
	if left.stones == right.stones {
		shape = triangle(leftPlace) + rightPlace
	}
	slot := int(x.first[centre.stones][left.stones][right.stones]) + shape*x.colourings(left.stones+centre.stones+right.stones)

	// The colouring's place is its number in the combinatorial number system.
	colours := (left.colours<<centre.stones|centre.colours)<<right.stones | right.colours
	for nth := 1; colours != 0; nth, colours = nth+1, colours&(colours-1) {
		slot += int(x.choose[bits.TrailingZeros(colours)][nth])
	}
	return slot
}
