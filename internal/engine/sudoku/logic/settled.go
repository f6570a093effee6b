package logic

// A step changes a few cells, and then the ladder is climbed again from the bottom. A rung that found
// nothing the last time can only find a pattern that touches a cell which has changed since: marks
// never come back, so an old pattern has no more to remove than it had.

// maxRungs is the most that a searchLog has room for.
const maxRungs = 40

// searchLog remembers where each rung has searched in vain.
type searchLog struct {
	inVain uint64          // a bit for each rung that has
	marks  [maxRungs]marks // the board on which it last did
	// settled holds, while a rung searches, the cells that have not changed since, and settledDigits
	// the digits. A search may skip what lies wholly within either.
	settled       cells
	settledDigits mask
}

// search runs the rung with this number, and reports whether it found a step.
func (s *solver) search(number int, find func(*solver)) bool {
	if s.wanted != nil {
		// Retracing goes back to earlier boards, and turns down steps that it does find.
		find(s)
		return s.hasFound()
	}
	log := &s.searched
	if log.inVain>>number&1 != 0 {
		log.settled = allCells
		for digit := range s.places {
			changed := s.places[digit].xor(log.marks[number][digit])
			log.settled = log.settled.without(changed)
			if changed.none() {
				log.settledDigits |= bit(digit)
			}
		}
	}
	find(s)
	log.settled, log.settledDigits = cells{}, 0
	if !s.hasFound() {
		log.inVain |= 1 << number
		log.marks[number] = s.places
	}
	return s.hasFound()
}

func (s *solver) isSettled(set cells) bool { return set.within(s.searched.settled) }

// unsettledDigits returns the digits whose places the current rung has yet to search.
func (s *solver) unsettledDigits() mask { return allNine &^ s.searched.settledDigits }
