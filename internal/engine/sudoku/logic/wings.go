package logic

import "fmt"

// pivotWing finds a pivot of size candidates that sees two bivalue cells, xz and yz. The pivot is
// xy (an XY-wing) or xyz (an XYZ-wing), and whichever it takes, the wing holds a z.
func (s *solver) pivotWing(t Technique, size int) {
	s.survey()
	for pivot := range s.empty.each {
		if s.candidates[pivot].count() != size {
			continue
		}
		// A pincer shares one candidate with the pivot of an XY-wing, and both with that of an XYZ-wing.
		var sharing, sharingTwo cells
		for digit := range s.candidates[pivot].each {
			sharing, sharingTwo = sharing.or(s.places[digit]), sharingTwo.or(sharing.and(s.places[digit]))
		}
		pincers := s.bivalue.and(peers[pivot]).and(sharingTwo)
		if t == XYWing {
			pincers = s.bivalue.and(peers[pivot]).and(sharing.without(sharingTwo))
		}
		if s.isSettled(pincers.or(only(pivot))) {
			continue
		}
		for a := range pincers.each {
			pincers = pincers.without(only(a))
			for b := range pincers.each {
				if s.offerPivotWing(t, pivot, a, b) {
					return
				}
			}
		}
	}
}

func (s *solver) offerPivotWing(t Technique, pivot, a, b int) bool {
	z := s.candidates[a] & s.candidates[b]
	if !z.single() || s.candidates[pivot]&^z != s.candidates[a]^s.candidates[b] {
		return false
	}
	wing := only(pivot).or(only(a)).or(only(b))
	holders := wing.and(s.places[z.first()])
	d := deduction{technique: t, pattern: wing, removals: s.marksOf(z, seeingAll(holders))}
	return s.offer(&d, func() string {
		x, y := s.candidates[a]&^z, s.candidates[b]&^z
		return fmt.Sprintf("%s is %s. If it is %s, then %s is %s; if it is %s, then %s is %[5]s. In every case %[8]s",
			cellName(pivot), s.candidates[pivot].list("or"), x.list(""), s.withCandidates(only(a)), z.list(""),
			y.list(""), s.withCandidates(only(b)), oneOf(holders, z.first()))
	})
}

// wing is a body of cells in one house that has one digit more than it has cells, and a bivalue tip
// with two of those digits. If the tip takes a digit from the whole body, the body needs all the
// others.
type wing struct {
	technique Technique
	body      cells
	digits    mask
	tip       int
}

// largeWing finds the easiest wing of size cells, and of those the one that removes most.
func (s *solver) largeWing(t Technique, size int) {
	s.survey()
	for h := range houseCount {
		tips := s.bivalue
		if s.isSettled(houseCells[h]) {
			tips = tips.without(s.searched.settled)
		}
		if tips.none() || s.emptyIn(h) < size {
			continue
		}
		bySpot := s.candidatesIn(h, cells{})
		combinations(&bySpot, size-1, size, func(spots, digits mask) bool {
			if digits.count() < size {
				return false
			}
			fitting := s.holdingOnly(digits, tips)
			if fitting.none() {
				return false
			}
			body := h.at(spots)
			for tip := range fitting.without(body).each {
				s.offerLargeWing(wing{t, body, digits, tip})
			}
			return false
		})
	}
}

// holdingOnly returns the cells of a set that have no candidate but the digits.
func (s *solver) holdingOnly(digits mask, set cells) cells {
	for other := range (allNine &^ digits).each {
		set = set.without(s.places[other])
	}
	return set
}

func (s *solver) offerLargeWing(w wing) {
	// The tip is tied to the body by a digit if it sees that digit's every place there.
	var ties mask
	for digit := range s.candidates[w.tip].each {
		if w.body.and(s.places[digit]).within(peers[w.tip]) {
			ties |= bit(digit)
		}
	}
	if ties == 0 {
		return
	}
	certain := s.candidates[w.tip] &^ ties
	if certain == 0 {
		certain = w.digits // no digit can repeat, so each occurs
	}
	d := deduction{technique: w.technique, pattern: w.body.or(only(w.tip))}
	for digit := range certain.each {
		d.removals[digit] = s.places[digit].and(seeingAll(d.pattern.and(s.places[digit]))).without(d.pattern)
	}
	if d.rank = -d.removals.count(); d.rank == 0 {
		return
	}
	d.rating = s.rateWing(w)
	s.offer(&d, func() string {
		start := fmt.Sprintf("the %d cells %s can hold only the %[1]d digits %[3]s", d.pattern.count(), d.pattern.list("and"), w.digits.list("and"))
		if certain == w.digits {
			return start + ". No digit fits twice among them, so each is needed, and is lost to a cell that sees all its places there"
		}
		return fmt.Sprintf("%s. Only %s could fit twice among them, so the other digits are too few to fill them: %s",
			start, certain.list(""), oneOf(d.pattern.and(s.places[certain.first()]), certain.first()))
	})
}

// rateWing goes by the body's fullest cell: wings are hardest to see when it has three candidates.
func (s *solver) rateWing(w wing) Rating {
	fullest := 0
	for cell := range w.body.each {
		fullest = max(fullest, s.candidates[cell].count())
	}
	low, high := w.technique.Band()
	return max(low, high-Rating(max(fullest-3, 3-fullest)))
}
