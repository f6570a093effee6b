package logic

import "fmt"

// lock is a digit whose places in one house all lie in a second house, which therefore has no room
// for it anywhere else. From a box to a line that is pointing, and from a line to a box claiming.
type lock struct {
	digit       int
	base, cover house
}

// lockedDigit finds pointing or claiming, plain or direct.
func (s *solver) lockedDigit(t Technique) {
	from, to := house(9*row), houseCount
	if t == Pointing || t == DirectPointing {
		from, to = 9*box, 9*row
	}
	for digit, places := range s.places {
		if places.none() {
			continue
		}
		for base := from; base < to; base++ {
			inside := places.and(houseCells[base])
			if inside.none() {
				continue
			}
			for cover := range inside.housesAround {
				if places.without(inside).meets(houseCells[cover]) && s.offerLock(t, lock{digit, base, cover}) {
					return
				}
			}
		}
	}
}

func (s *solver) offerLock(t Technique, l lock) bool {
	inside := s.placesIn(l.base, l.digit)
	victims := s.placesIn(l.cover, l.digit).without(inside)
	if t == Pointing || t == Claiming {
		return s.offer(&deduction{technique: t, pattern: inside, removals: s.marksOf(bit(l.digit), victims)}, l.reason)
	}
	// The direct form leaves a single in a house beside the base.
	for victim := range victims.each {
		beside := housesOf[victim][l.base.kind()]
		if left := s.placesIn(beside, l.digit).without(victims); left.count() == 1 {
			d := deduction{technique: t, pattern: inside, placement: put(left.first(), l.digit)}
			return s.offer(&d, func() string {
				return fmt.Sprintf("%s, which leaves %s only one place for it", l.reason(), beside)
			})
		}
	}
	return false
}

func (l lock) reason() string {
	return fmt.Sprintf("the %d of %s must lie in %s", l.digit+1, l.base, l.cover)
}
