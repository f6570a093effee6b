package connect4

import "math/bits"

// Bitboard is a set of cells, as a 128-bit number. On 7 × 6 the bits are:
//
//	.  .  .  .  .  .  .
//	5 12 19 26 33 40 47
//	4 11 18 25 32 39 46
//	3 10 17 24 31 38 45
//	2  9 16 23 30 37 44
//	1  8 15 22 29 36 43
//	0  7 14 21 28 35 42
//
// The spare bit above each column is never a stone, so no line runs round an edge.
type Bitboard struct {
	Lo, Hi uint64
}

func bit(index int) Bitboard {
	if index < 64 {
		return Bitboard{Lo: 1 << index}
	}
	return Bitboard{Hi: 1 << (index - 64)}
}

// And returns the cells that are in both sets.
func (b Bitboard) And(c Bitboard) Bitboard { return Bitboard{b.Lo & c.Lo, b.Hi & c.Hi} }

// Or returns the cells that are in either set.
func (b Bitboard) Or(c Bitboard) Bitboard { return Bitboard{b.Lo | c.Lo, b.Hi | c.Hi} }

// Xor returns the cells that are in exactly one of the sets.
func (b Bitboard) Xor(c Bitboard) Bitboard { return Bitboard{b.Lo ^ c.Lo, b.Hi ^ c.Hi} }

// AndNot returns the cells of b that are not in c.
func (b Bitboard) AndNot(c Bitboard) Bitboard { return Bitboard{b.Lo &^ c.Lo, b.Hi &^ c.Hi} }

// Shl shifts towards the high bits by n, which is from 1 to 63.
func (b Bitboard) Shl(n uint) Bitboard {
	return Bitboard{b.Lo << (n & 63), b.Hi<<(n&63) | b.Lo>>(-n&63)}
}

// Shr shifts towards the low bits by n, which is from 1 to 63.
func (b Bitboard) Shr(n uint) Bitboard {
	return Bitboard{b.Lo>>(n&63) | b.Hi<<(-n&63), b.Hi >> (n & 63)}
}

// Add returns the sum of two numbers. Adding a column's bottom cell to its stones carries up to
// the cell on which the next stone lands.
func (b Bitboard) Add(c Bitboard) Bitboard {
	lo, carry := bits.Add64(b.Lo, c.Lo, 0)
	return Bitboard{lo, b.Hi + c.Hi + carry}
}

func (b Bitboard) sub(c Bitboard) Bitboard {
	lo, borrow := bits.Sub64(b.Lo, c.Lo, 0)
	return Bitboard{lo, b.Hi - c.Hi - borrow}
}

// Empty reports whether the set has no cell.
func (b Bitboard) Empty() bool { return b.Lo|b.Hi == 0 }

// Meets reports whether the sets share a cell.
func (b Bitboard) Meets(c Bitboard) bool { return b.Lo&c.Lo|b.Hi&c.Hi != 0 }

// Count returns the number of cells in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(b.Lo) + bits.OnesCount64(b.Hi) }

// Lowest returns the set of b's lowest bit.
func (b Bitboard) Lowest() Bitboard { return b.And(Bitboard{}.sub(b)) }

func (b Bitboard) lowestIndex() int {
	if b.Lo != 0 {
		return bits.TrailingZeros64(b.Lo)
	}
	return 64 + bits.TrailingZeros64(b.Hi)
}

// fours returns every one of the stones that is part of four or more in a line.
func (s Size) fours(stones Bitboard) Bitboard {
	var cells Bitboard
	for _, step := range s.Steps() {
		pairs := stones.And(stones.Shr(step))
		starts := pairs.And(pairs.Shr(2 * step))
		firstHalves := starts.Or(starts.Shl(step))
		cells = cells.Or(firstHalves).Or(firstHalves.Shl(2 * step))
	}
	return cells
}
