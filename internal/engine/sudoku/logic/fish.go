package logic

import "fmt"

// fish finds size parallel lines in which a digit is confined to size crossing lines. The crossing
// lines then have no room for it anywhere else.
func (s *solver) fish(t Technique, size int) {
	s.survey()
	for digit := range s.unsettledDigits().each {
		if s.fishAlong(t, size, digit, column, row) || s.fishAlong(t, size, digit, row, column) {
			return
		}
	}
}

func (s *solver) fishAlong(t Technique, size, digit, along, across int) bool {
	var byLine [9]mask
	open := 0
	for line := range byLine {
		if byLine[line] = s.spots[9*along+line][digit]; byLine[line] != 0 {
			open++
		}
	}
	// With fewer open lines, the rest of them make a smaller fish that removes the same marks.
	return open >= 2*size && combinations(&byLine, size, size, func(bases, covers mask) bool {
		body := s.places[digit].and(lines(along, bases))
		d := deduction{technique: t, pattern: body, removals: s.marksOf(bit(digit), lines(across, covers).without(body))}
		return s.offer(&d, func() string {
			return fmt.Sprintf("the %ds of %ss %s can go only in %ss %s. However they are arranged, each of those %[4]ss gets one of them",
				digit+1, kindNames[along], bases.list("and"), kindNames[across], covers.list("and"))
		})
	})
}

// lines returns the cells of some rows, or of some columns.
func lines(kind int, numbers mask) cells {
	var set cells
	for number := range numbers.each {
		set = set.or(houseCells[9*kind+number])
	}
	return set
}
