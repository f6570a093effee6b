package logic

import "fmt"

// escape is the way out of a deadly pattern: pencil marks that would allow two solutions if they
// were all that is left. A puzzle has one, so some cell of the pattern takes a digit outside it.
// Unique loops and the bivalue grave draw the same conclusions from that.
type escape struct {
	technique Technique
	rating    Rating
	pattern   cells
	// exits are the cells with candidates outside the pattern, and extra those candidates.
	exits cells
	extra mask
	// pair holds a loop's two digits, and nothing for a grave.
	pair mask
}

// The ways to use an escape, in order of preference, by their customary type numbers.
const (
	oneExit = iota + 1
	oneExtraDigit
	subsetWithExtras
	lockedInExits
)

func (s *solver) offerEscape(e *escape, way int, bonus Rating, removals marks, more func() string) {
	d := deduction{technique: e.technique, rating: e.rating + bonus, rank: way, pattern: e.pattern, removals: removals}
	s.offer(&d, func() string { return e.reason() + more() })
}

func (e *escape) reason() string {
	danger := fmt.Sprintf("without %s in %s, every empty cell would have two candidates, and every digit two places in each "+
		"row, column and box that lacks it. Such a grid never has exactly one answer", e.extra.list("and"), e.exits.list("and"))
	if e.pair != 0 {
		danger = fmt.Sprintf("if %s held only %s, the two digits could be swapped, and the puzzle would have two answers",
			e.pattern.list("and"), e.pair.list("and"))
	}
	return fmt.Sprintf("%s. To avoid that, %s must be %s", danger, e.exits.list("or"), e.extra.list("or"))
}

// escapeByOneExit leaves the only exit nothing but its extra digits.
func (s *solver) escapeByOneExit(e *escape) {
	s.offerEscape(e, oneExit, 0, s.marksOf(allNine&^e.extra, e.exits), func() string { return "" })
}

// escapeByOneDigit removes the only extra digit from the cells that see every exit.
func (s *solver) escapeByOneDigit(e *escape) {
	s.offerEscape(e, oneExtraDigit, 0, s.marksOf(e.extra, seeingAll(e.exits)), func() string {
		return fmt.Sprintf(", and a cell that sees %s is not", all(e.exits.count()))
	})
}

// escapeByNakedSubset treats the exits, all in house h, as one cell that holds the extra digits.
func (s *solver) escapeByNakedSubset(e *escape, h house, size int) {
	bySpot := s.candidatesIn(h, e.exits)
	combinations(&bySpot, size-1, size, func(spots, digits mask) bool {
		if digits |= e.extra; digits.count() == size {
			partners := h.at(spots)
			removals := s.marksOf(digits, houseCells[h].without(partners).without(e.exits))
			s.offerEscape(e, subsetWithExtras, Rating(size-1), removals, func() string {
				return fmt.Sprintf(". Together with %s, that uses up %s for %s", s.withCandidates(partners), digits.list("and"), h)
			})
		}
		return false
	})
}

// escapeByLockedDigit is for two exits that are a digit's only places in house h: one takes that
// digit and the other an extra one, so the doomed marks go.
func (s *solver) escapeByLockedDigit(e *escape, h house, digit int, doomed marks) {
	s.offerEscape(e, lockedInExits, 0, doomed, func() string {
		return fmt.Sprintf(". The other must be %d, which has no other place in %s", digit+1, h)
	})
}
