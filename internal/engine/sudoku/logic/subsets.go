package logic

import "fmt"

// A subset of more than half of a house's empty cells is the other side of a smaller one, which an
// earlier rung would have found. The searches below skip those.

// nakedSubset finds size cells of a house that have only size candidates between them.
func (s *solver) nakedSubset(t Technique, size int) {
	for h := house(0); h < houseCount && !s.hasFound(); h++ {
		if s.isSettled(houseCells[h]) || s.emptyIn(h) < 2*size {
			continue
		}
		bySpot := s.candidatesIn(h, cells{})
		combinations(&bySpot, size, size, func(spots, digits mask) bool {
			subset := h.at(spots)
			d := deduction{technique: t, pattern: subset, removals: s.marksOf(digits, houseCells[h].without(subset))}
			return s.offer(&d, func() string {
				return fmt.Sprintf("%s can hold only %s between them. Filling them uses those digits up for %s",
					subset.list("and"), digits.list("and"), h)
			})
		})
	}
}

// hiddenSubset finds size digits that have only size places in a house between them.
func (s *solver) hiddenSubset(t Technique, size int) {
	s.survey()
	for h := house(0); h < houseCount && !s.hasFound(); h++ {
		if s.isSettled(houseCells[h]) || s.emptyIn(h) <= 2*size {
			continue
		}
		combinations(&s.spots[h], size, size, func(digits, spots mask) bool {
			subset := h.at(spots)
			d := deduction{technique: t, pattern: subset, removals: s.marksOf(allNine&^digits, subset)}
			return s.offer(&d, func() string { return hiddenReason(h, digits, subset) })
		})
	}
}

// directHiddenSubset finds a hidden subset that leaves another digit one place in the same house.
func (s *solver) directHiddenSubset(t Technique, size int) {
	s.survey()
	for h := house(0); h < houseCount && !s.hasFound(); h++ {
		if s.isSettled(houseCells[h]) || s.emptyIn(h) <= size {
			continue
		}
		combinations(&s.spots[h], size, size, func(digits, spots mask) bool {
			for other, places := range &s.spots[h] {
				if left := places &^ spots; left.single() {
					d := deduction{technique: t, pattern: h.at(spots), placement: put(int(cellAt[h][left.first()]), other)}
					return s.offer(&d, func() string {
						return fmt.Sprintf("%s, and leave one place for %d", hiddenReason(h, digits, d.pattern), other+1)
					})
				}
			}
			return false
		})
	}
}

func hiddenReason(h house, digits mask, subset cells) string {
	return fmt.Sprintf("the %s of %s can go only in %s. They take up those cells", digits.list("and"), h, subset.list("and"))
}
