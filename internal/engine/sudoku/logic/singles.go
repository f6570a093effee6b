package logic

import "fmt"

// houseWhereAlone returns the first house in which cell is the only one of the set.
func houseWhereAlone(set cells, cell int) (house, bool) {
	for _, h := range housesOf[cell] {
		if set.and(houseCells[h]) == only(cell) {
			return h, true
		}
	}
	return 0, false
}

func (s *solver) lastCells() cells { return s.empty.aloneInBox().or(s.empty.aloneInLine()) }

func (s *solver) lastCell() {
	for cell := range s.lastCells().each {
		if s.offerLastCell(cell) {
			return
		}
	}
}

func (s *solver) offerLastCell(cell int) bool {
	h, alone := houseWhereAlone(s.empty, cell)
	if !alone || s.candidates[cell] == 0 {
		return false
	}
	d := deduction{technique: LastCell, pattern: houseCells[h], placement: put(cell, s.candidates[cell].first())}
	return s.offer(&d, func() string { return fmt.Sprintf("%s has one empty cell and lacks only %d", h, d.placement.digit+1) })
}

func (s *solver) hiddenSingle() {
	for digit, places := range s.places {
		for cell := range places.aloneInBox().or(places.aloneInLine()).each {
			s.offerHiddenSingle(cell, digit)
		}
	}
}

func (s *solver) offerHiddenSingle(cell, digit int) {
	h, alone := houseWhereAlone(s.places[digit], cell)
	if !alone {
		return
	}
	d := deduction{technique: HiddenSingleInLine, pattern: houseCells[h], placement: put(cell, digit)}
	if h.kind() == box {
		d.technique = HiddenSingleInBox
	}
	if s.narrate {
		d.pattern = d.pattern.or(s.blockers(digit, houseCells[h].and(s.empty).without(only(cell))))
	}
	s.offer(&d, func() string { return s.hiddenSingleReason(h, cell, digit, d.pattern.without(houseCells[h])) })
}

func (s *solver) nakedSingle() {
	for cell := range s.empty.each {
		if s.offerNakedSingle(cell) {
			return
		}
	}
}

func (s *solver) offerNakedSingle(cell int) bool {
	if !s.candidates[cell].single() {
		return false
	}
	d := deduction{technique: NakedSingle, pattern: only(cell), placement: put(cell, s.candidates[cell].first())}
	return s.offer(&d, func() string { return s.nakedSingleReason(cell) })
}

// sweepSingles does the work of lastCell and hiddenSingle many cells at a time. A single stays one
// whatever else is placed, so the order changes neither the grid reached nor the rating.
func (s *solver) sweepSingles() {
	for !s.empty.none() {
		switch {
		case s.sweepLastCells():
			s.record(LastCell, LastCell.rating())
		case s.sweep(cells.aloneInBox):
			s.record(HiddenSingleInBox, HiddenSingleInBox.rating())
		case s.sweep(cells.aloneInLine):
			s.record(HiddenSingleInLine, HiddenSingleInLine.rating())
		default:
			return
		}
	}
	if s.result.Used != 0 {
		// Taken one at a time, the steps would have ended with one.
		s.record(LastCell, LastCell.rating())
	}
}

func (s *solver) sweepLastCells() bool {
	before := s.empty
	for cell := range s.lastCells().each {
		if left := s.candidates[cell]; left != 0 {
			s.place(cell, left.first())
		}
	}
	return s.empty != before
}

func (s *solver) sweep(alone func(cells) cells) bool {
	before := s.empty
	for digit := range s.places {
		for cell := range alone(s.places[digit]).each {
			s.place(cell, digit)
		}
	}
	return s.empty != before
}
