package logic

import (
	"fmt"
	"math/bits"
)

// loop is a unique rectangle or loop in the making: cells that all allow one pair of digits. They
// are of two sides, and when every house has one of each side or none, the pair could be swapped.
type loop struct {
	escape
	pool   cells     // the cells that may still join
	houses [2]uint32 // the houses that have a cell of each side
}

// uniqueLoops finds the easiest use of a unique rectangle or loop.
func (s *solver) uniqueLoops() {
	s.survey()
	starts := s.bivalue
	for start := range s.bivalue.each {
		pair := s.candidates[start]
		pool := s.empty.without(s.bivalue).or(starts) // loops through earlier starts are done
		for digit := range pair.each {
			pool = pool.and(s.places[digit])
		}
		if pool.count() >= 4 {
			s.growLoop(loop{escape: escape{pair: pair}, pool: pool}, start, 0)
		}
		starts = starts.without(only(start))
	}
}

// growLoop adds a cell to one side, and then tries every partner for a house that lacks one.
func (s *solver) growLoop(l loop, cell, side int) {
	in := &housesOf[cell]
	houses := uint32(1)<<in[box] | 1<<in[row] | 1<<in[column]
	if l.houses[side]&houses != 0 {
		return
	}
	l.houses[side] |= houses
	l.pattern, l.pool = l.pattern.or(only(cell)), l.pool.without(only(cell))
	if extra := s.candidates[cell] &^ l.pair; extra != 0 {
		l.exits, l.extra = l.exits.or(only(cell)), l.extra|extra
		if l.exits.count() > 2 && !l.extra.single() {
			return
		}
	}
	unpaired := l.houses[0] ^ l.houses[1]
	if unpaired == 0 {
		s.useLoop(&l.escape)
		return
	}
	h := bits.TrailingZeros32(unpaired)
	lacking := int(l.houses[0] >> h & 1)
	for partner := range l.pool.and(houseCells[h]).each {
		s.growLoop(l, partner, lacking)
	}
}

func (s *solver) useLoop(e *escape) {
	e.technique, e.rating = rateLoop(e.pattern.count())
	switch {
	case e.exits.none():
		return // the grid has no unique solution
	case e.exits.count() == 1:
		s.escapeByOneExit(e)
		return
	case e.extra.single():
		s.escapeByOneDigit(e)
	}
	if e.exits.count() != 2 {
		return
	}
	for h := range e.exits.housesAround {
		for digit := range e.pair.each {
			if s.placesIn(h, digit) == e.exits {
				s.escapeByLockedDigit(e, h, digit, s.marksOf(e.pair&^bit(digit), e.exits))
			}
		}
		for size := 2; 2*size <= s.emptyIn(h) && !e.extra.single(); size++ {
			s.escapeByNakedSubset(e, h, size)
			if 2*size < s.emptyIn(h) {
				s.escapeByHiddenSubset(e, h, size)
			}
		}
	}
}

func rateLoop(length int) (Technique, Rating) {
	switch length {
	case 4:
		return UniqueRectangle, 45
	case 6:
		return UniqueLoop, 46
	case 8:
		return UniqueLoop, 47
	}
	return UniqueLoop, 50
}

// escapeByHiddenSubset counts the two exits as one place, since at most one takes a digit of the
// pair, and looks for size digits, the pair among them, with size places in the house.
func (s *solver) escapeByHiddenSubset(e *escape, h house, size int) {
	byDigit := s.spots[h]
	var pairSpots mask
	for digit := range (e.pair | e.extra).each {
		if e.pair.has(digit) {
			pairSpots |= byDigit[digit]
		}
		byDigit[digit] = 0
	}
	combinations(&byDigit, size-2, size-1, func(digits, spots mask) bool {
		if others := h.at(spots | pairSpots).without(e.exits); others.count() == size-1 {
			digits |= e.pair
			s.offerEscape(e, subsetWithExtras, Rating(size-2), s.marksOf(allNine&^digits, others), func() string {
				return fmt.Sprintf(". That leaves %s just enough room for %s, in the other of the two and in %s", h, digits.list("and"), others.list("and"))
			})
		}
		return false
	})
}
