package logic

import "fmt"

// alignment is two or three cells, and the small cells that see them all. A way to fill the cells
// is excluded if it takes every candidate from one of those witnesses.
type alignment struct {
	members   [3]int
	size      int
	witnesses cells

	possible [3]mask // the digits that occur in some filling that is not excluded
}

func (s *solver) alignedPair() {
	s.survey()
	later := s.empty
	for a := range s.empty.each {
		later = later.without(only(a))
		near := s.bivalue.and(peers[a])
		if near.count() < 2 {
			continue
		}
		for b := range later.each {
			witnesses := near.and(peers[b])
			if witnesses.count() < 2 || s.isSettled(witnesses.or(only(a)).or(only(b))) {
				continue
			}
			if s.offerAlignment(AlignedPair, &alignment{members: [3]int{a, b}, size: 2, witnesses: witnesses}) {
				return
			}
		}
	}
}

// alignedTriple takes as its third member only a small cell that sees one of the other two.
func (s *solver) alignedTriple() {
	var small cells
	for cell := range s.empty.each {
		if s.candidates[cell].count() <= 3 {
			small = small.or(only(cell))
		}
	}
	later := s.empty
	for a := range s.empty.each {
		later = later.without(only(a))
		for b := range later.each {
			near := small.and(peers[a]).and(peers[b])
			if near.count() < 2 {
				continue
			}
			pair := only(a).or(only(b))
			thirds := small.and(peers[a].or(peers[b])).without(pair)
			if s.isSettled(pair) {
				thirds = thirds.and(s.stirredBy(near))
			}
			for c := range thirds.each {
				witnesses := near.and(peers[c])
				if witnesses.count() >= 2 && s.offerAlignment(AlignedTriple, &alignment{members: [3]int{a, b, c}, size: 3, witnesses: witnesses}) {
					return
				}
			}
		}
	}
}

// stirredBy returns the cells that have changed, and those that see a changed witness.
func (s *solver) stirredBy(witnesses cells) cells {
	stirred := allCells.without(s.searched.settled)
	for witness := range witnesses.and(stirred).each {
		stirred = stirred.or(peers[witness])
	}
	return stirred
}

func (s *solver) offerAlignment(t Technique, a *alignment) bool {
	if s.fillAlignment(a) {
		return false
	}
	var members cells
	d := deduction{technique: t}
	for i, cell := range a.members[:a.size] {
		members = members.or(only(cell))
		for digit := range (s.candidates[cell] &^ a.possible[i]).each {
			d.removals[digit] = d.removals[digit].or(only(cell))
		}
	}
	d.pattern = members.or(a.witnesses)
	return s.offer(&d, func() string {
		var doomed []string
		for cell := range members.each {
			if digits := d.removals.at(cell); digits != 0 {
				doomed = append(doomed, fmt.Sprintf("%s in %s", digits.list("or"), cellName(cell)))
			}
		}
		return fmt.Sprintf("%s must be filled so as to leave a candidate in each of %s, which see %s. With %s, that cannot be done",
			s.withCandidates(members), s.withCandidates(a.witnesses), all(a.size), join(doomed, "or with"))
	})
}

// fillAlignment tries every filling. It reports whether every candidate is possible.
func (s *solver) fillAlignment(a *alignment) bool {
	var room [20]mask
	witnesses := room[:0]
	for witness := range a.witnesses.each {
		witnesses = append(witnesses, s.candidates[witness])
	}
	// A pair is a triple whose third member has one candidate that nothing else has.
	const spare = allNine + 1
	first, second := a.members[0], a.members[1]
	want := [3]mask{s.candidates[first], s.candidates[second], spare}
	firstSeesSecond, thirdSeesFirst, thirdSeesSecond := sharedBar(first, second), mask(0), mask(0)
	if third := a.members[2]; a.size == 3 {
		want[2], thirdSeesFirst, thirdSeesSecond = s.candidates[third], sharedBar(first, third), sharedBar(second, third)
	}
	var possible [3]mask
	for xs := want[0]; xs != 0; xs &= xs - 1 {
		x := xs & -xs
		for ys := want[1] &^ (x & firstSeesSecond); ys != 0; ys &= ys - 1 {
			y := ys & -ys
			zs := want[2] &^ (x&thirdSeesFirst | y&thirdSeesSecond)
			for _, witness := range witnesses {
				zs &^= emptying[witness&^(x|y)&allNine]
			}
			if zs != 0 {
				possible = [3]mask{possible[0] | x, possible[1] | y, possible[2] | zs}
			}
		}
	}
	a.possible = possible
	return possible == want
}

// sharedBar returns the digits that two cells cannot both hold: all if they see each other, or none.
func sharedBar(a, b int) mask {
	if peers[a].has(b) {
		return allNine
	}
	return 0
}

// emptying holds, for the candidates that a witness has left, the digits that would leave it none.
var emptying = func() (digits [allNine + 1]mask) {
	digits[0] = ^mask(0)
	for digit := range 9 {
		digits[bit(digit)] = bit(digit)
	}
	return digits
}()
