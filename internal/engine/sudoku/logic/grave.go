package logic

// bivalueGrave finds a grid that is a few candidates away from a grave: a state in which every empty
// cell has two candidates, and every digit has two places in each house that lacks it.
func (s *solver) bivalueGrave() {
	s.survey()
	e := escape{technique: BivalueGrave, rating: BivalueGrave.rating(), exits: s.empty.without(s.bivalue)}
	extras, ok := s.graveExtras(e.exits)
	if !ok || e.exits.none() || !s.isGrave(&extras) {
		return
	}
	e.pattern = e.exits
	for digit, in := range extras {
		if !in.none() {
			e.extra |= bit(digit)
		}
	}
	if e.exits.count() == 1 {
		s.escapeByOneExit(&e)
		return
	}
	e.rating++
	if e.extra.single() {
		s.escapeByOneDigit(&e)
	}
	for h := range e.exits.housesAround {
		s.lockGraveExits(&e, h, &extras)
		for size := 2; size <= 6 && !e.extra.single(); size++ {
			s.escapeByNakedSubset(&e, h, size)
		}
	}
}

// graveExtras guesses which marks are the extra ones: where a digit has too many places in a house,
// the exit among them.
func (s *solver) graveExtras(exits cells) (extras marks, ok bool) {
	var suspects marks
	var crowded mask
	for h := range houseCount {
		for digit, spots := range &s.spots[h] {
			if spots == 0 || spots.count() == 2 {
				continue
			}
			here := s.placesIn(h, digit).and(exits)
			if here.none() {
				return extras, false
			}
			if here.count() == 1 {
				extras[digit] = extras[digit].or(here)
			}
			suspects[digit] = suspects[digit].or(here)
			crowded |= bit(digit)
		}
	}
	if crowded.single() {
		return suspects, true
	}
	return extras, true
}

func (s *solver) isGrave(extras *marks) bool {
	grave := s.board
	for digit, from := range extras {
		grave.remove(digit, from)
	}
	grave.survey()
	for h := range houseCount {
		for _, spots := range &grave.spots[h] {
			if spots != 0 && spots.count() != 2 {
				return false
			}
		}
	}
	return grave.bivalue == grave.empty
}

// lockGraveExits looks for a digit of the grave that has only the two exits in house h.
func (s *solver) lockGraveExits(e *escape, h house, extras *marks) {
	for locked := range (allNine &^ e.extra).each {
		if s.placesIn(h, locked) != e.exits {
			continue
		}
		doomed := s.marksOf(allNine&^bit(locked), e.exits)
		for digit := range doomed {
			doomed[digit] = doomed[digit].without(extras[digit])
		}
		s.escapeByLockedDigit(e, h, locked, doomed)
	}
}
