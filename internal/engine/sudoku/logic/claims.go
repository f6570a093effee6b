package logic

import (
	"fmt"
	"math/bits"
)

// claim says that a cell is a digit, or that it is not. Chains are made of claims.
type claim uint16

const claimCount = 81 * 9 * 2

func is(cell, digit int) claim    { return claim(cell*18 + digit*2 + 1) }
func isNot(cell, digit int) claim { return claim(cell*18 + digit*2) }

func (c claim) cell() int       { return int(c / 18) }
func (c claim) digit() int      { return int(c % 18 / 2) }
func (c claim) positive() bool  { return c&1 != 0 }
func (c claim) opposite() claim { return c ^ 1 }

func (c claim) String() string {
	if c.positive() {
		return fmt.Sprintf("%s is %d", cellName(c.cell()), c.digit()+1)
	}
	return fmt.Sprintf("%s is not %d", cellName(c.cell()), c.digit()+1)
}

// ownCell stands for a house where a positive claim follows because its cell has no other candidate.
const ownCell = houseCount

// forcedBy words a positive claim with the house, or ownCell, that leaves no choice.
func (c claim) forcedBy(h house) string {
	if h == ownCell {
		return c.String()
	}
	return fmt.Sprintf("the %d of %s is in %s", c.digit()+1, h, cellName(c.cell()))
}

// conclude makes a proven claim the outcome of the deduction.
func (d *deduction) conclude(c claim) {
	if c.positive() {
		d.placement = put(c.cell(), c.digit())
	} else {
		d.removals[c.digit()] = only(c.cell())
	}
}

// lengthBonus is what a chain of so many claims adds to its rating: a tenth each time that the
// claims between its ends exceed 4, 6, 8, 12, 16, 24, 32 and so on.
func lengthBonus(claims int) Rating {
	var bonus Rating
	for bound := 4; claims-2 > bound; bound *= 2 {
		bonus++
		if claims-2 > bound*3/2 {
			bonus++
		}
	}
	return bonus
}

// claimSet is a set of claims.
type claimSet [(claimCount + 63) / 64]uint64

func (s *claimSet) has(c claim) bool { return s[c/64]>>(c%64)&1 != 0 }
func (s *claimSet) add(c claim)      { s[c/64] |= 1 << (c % 64) }

// keep removes the claims that other lacks.
func (s *claimSet) keep(other *claimSet) {
	for i := range s {
		s[i] &= other[i]
	}
}

// each yields the claims in ascending order.
func (s *claimSet) each(yield func(claim) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(claim(64*i + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
