package logic

import "math/bits"

// cells is a set of cells. Each word holds whole bands, so that shifts stay within a house:
//
//	top:     0  1  2 ...  8    rows 1 to 6
//	         9 10 11 ... 17
//	        ...
//	        45 46 47 ... 53
//	bottom:  0  1  2 ...  8    rows 7 to 9
//	        ...
//	        18 19 20 ... 26
type cells struct{ top, bottom uint64 }

const topCells = 54

var allCells = cells{1<<topCells - 1, 1<<27 - 1}

func only(cell int) cells {
	// A shift by a wrapped-around count gives 0.
	return cells{1 << uint(cell) & allCells.top, 1 << uint(cell-topCells)}
}

func (c cells) and(o cells) cells     { return cells{c.top & o.top, c.bottom & o.bottom} }
func (c cells) or(o cells) cells      { return cells{c.top | o.top, c.bottom | o.bottom} }
func (c cells) xor(o cells) cells     { return cells{c.top ^ o.top, c.bottom ^ o.bottom} }
func (c cells) without(o cells) cells { return cells{c.top &^ o.top, c.bottom &^ o.bottom} }
func (c cells) none() bool            { return c.top|c.bottom == 0 }
func (c cells) meets(o cells) bool    { return c.top&o.top|c.bottom&o.bottom != 0 }
func (c cells) within(o cells) bool   { return c.top&^o.top|c.bottom&^o.bottom == 0 }
func (c cells) has(cell int) bool     { return c.meets(only(cell)) }
func (c cells) count() int            { return bits.OnesCount64(c.top) + bits.OnesCount64(c.bottom) }

// first returns the lowest cell of a set that is not empty.
func (c cells) first() int {
	if c.top != 0 {
		return bits.TrailingZeros64(c.top)
	}
	return topCells + bits.TrailingZeros64(c.bottom)
}

// each yields the cells in ascending order.
func (c cells) each(yield func(int) bool) {
	for !c.none() {
		cell := c.first()
		if c.top != 0 {
			c.top &= c.top - 1
		} else {
			c.bottom &= c.bottom - 1
		}
		if !yield(cell) {
			return
		}
	}
}

// mask is a set of the numbers 0 to 8: digits (counted from 0 inside this package), or the spots
// of a house.
type mask uint16

const allNine mask = 1<<9 - 1

// maskCounts is quicker than the instruction, which Go guards with a test of the CPU.
var maskCounts = func() (counts [allNine + 1]uint8) {
	for m := range counts {
		counts[m] = uint8(bits.OnesCount(uint(m)))
	}
	return counts
}()

func bit(i int) mask { return 1 << (i & 15) }

func (m mask) has(i int) bool { return m&bit(i) != 0 }
func (m mask) count() int     { return int(maskCounts[m&allNine]) }
func (m mask) first() int     { return bits.TrailingZeros16(uint16(m)) }
func (m mask) single() bool   { return m != 0 && m&(m-1) == 0 }

// each yields the members in ascending order.
func (m mask) each(yield func(int) bool) {
	for ; m != 0; m &= m - 1 {
		if !yield(m.first()) {
			return
		}
	}
}

// combinations visits every way to choose size of the sets that have at most width members between
// them. Only sets of two or more take part. It stops, and says so, when visit returns true.
func combinations(sets *[9]mask, size, width int, visit func(chosen, union mask) bool) bool {
	var usable mask
	fitting := mask(1<<(width+1)-1) &^ 0b11 // the counts from 2 to width, to spare a branch
	for i, set := range sets {
		usable |= fitting >> (set.count() & 15) & 1 << i
	}
	return usable.count() >= size && combine(sets, usable, 0, 0, size, width, visit)
}

func combine(sets *[9]mask, rest, chosen, union mask, missing, width int, visit func(chosen, union mask) bool) bool {
	if missing == 0 {
		return visit(chosen, union)
	}
	for ; rest.count() >= missing; rest &= rest - 1 {
		i := rest.first()
		wider := union | sets[i]
		if wider.count() <= width && combine(sets, rest&(rest-1), chosen|bit(i), wider, missing-1, width, visit) {
			return true
		}
	}
	return false
}
