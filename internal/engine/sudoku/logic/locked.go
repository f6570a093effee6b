package logic

import "fmt"

// lock is a digit whose places in one house all lie in a second house, which therefore has no room
// for it anywhere else. From a box to a line that is pointing, and from a line to a box claiming.
type lock struct {
	digit       int
	base, cover house
}

// lockedDigit finds pointing, or failing that claiming, both either plain or direct.
func (s *solver) lockedDigit(pointing, claiming Technique) {
	for digit, places := range &s.places {
		if places.none() || !s.unsettledDigits().has(digit) {
			continue
		}
		across, down := places.rowTriads(), places.columnTriads()
		inBox := [3]cells{row: across.aloneInBox(), column: down.aloneInBox()}
		inLine := [3]cells{row: across.aloneInRow(), column: down.aloneInColumn()}
		for line := row; line <= column; line++ {
			// A triad that is alone in both its houses has nothing left to remove.
			for cell := range inBox[line].without(inLine[line]).each {
				if s.offerLock(pointing, lock{digit, housesOf[cell][box], housesOf[cell][line]}) {
					return
				}
			}
			for cell := range inLine[line].without(inBox[line]).each {
				s.offerLock(claiming, lock{digit, housesOf[cell][line], housesOf[cell][box]})
			}
		}
	}
}

func (s *solver) offerLock(t Technique, l lock) bool {
	inside := s.placesIn(l.base, l.digit)
	victims := s.placesIn(l.cover, l.digit).without(inside)
	if t == Pointing || t == Claiming {
		return s.offer(&deduction{technique: t, pattern: inside, removals: s.marksOf(bit(l.digit), victims)}, func() string {
			return l.reason(inside)
		})
	}
	// The direct form leaves a single in a house beside the base.
	for victim := range victims.each {
		beside := housesOf[victim][l.base.kind()]
		if left := s.placesIn(beside, l.digit).without(victims); left.count() == 1 {
			d := deduction{technique: t, pattern: inside, placement: put(left.first(), l.digit)}
			return s.offer(&d, func() string {
				return fmt.Sprintf("%s. That rules it out of %s, and leaves %s one place for it",
					l.reason(inside), victims.and(houseCells[beside]).list("and"), beside)
			})
		}
	}
	return false
}

func (l lock) reason(inside cells) string {
	return fmt.Sprintf("the %d of %s can go only in %s. Whichever it is, that is the %[1]d of %[4]s too",
		l.digit+1, l.base, inside.list("or"), l.cover)
}
