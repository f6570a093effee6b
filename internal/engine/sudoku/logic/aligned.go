package logic

import "fmt"

// alignment is two or three cells, and the small cells that see them all. A way to fill the cells
// is excluded if it takes every candidate from one of those witnesses.
type alignment struct {
	members   [3]int
	size      int
	witnesses cells

	filling  [3]mask // the digit being tried in each member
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
			if witnesses.count() >= 2 && s.offerAlignment(AlignedPair, &alignment{members: [3]int{a, b}, size: 2, witnesses: witnesses}) {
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
			for c := range small.and(peers[a].or(peers[b])).without(only(a).or(only(b))).each {
				witnesses := near.and(peers[c])
				if witnesses.count() >= 2 && s.offerAlignment(AlignedTriple, &alignment{members: [3]int{a, b, c}, size: 3, witnesses: witnesses}) {
					return
				}
			}
		}
	}
}

func (s *solver) offerAlignment(t Technique, a *alignment) bool {
	if s.fillAlignment(a, 0, 0) {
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

// fillAlignment tries every digit in the members from next on. It stops, and says so, once every
// candidate is known to be possible.
func (s *solver) fillAlignment(a *alignment, next int, taken mask) bool {
	for witness := range a.witnesses.each {
		if s.candidates[witness]&^taken == 0 {
			return false
		}
	}
	if next == a.size {
		settled := true
		for i, cell := range a.members[:a.size] {
			a.possible[i] |= a.filling[i]
			settled = settled && a.possible[i] == s.candidates[cell]
		}
		return settled
	}
	cell := a.members[next]
	free := s.candidates[cell]
	for i, earlier := range a.members[:next] {
		if peers[cell].has(earlier) {
			free &^= a.filling[i]
		}
	}
	for digit := range free.each {
		if a.filling[next] = bit(digit); s.fillAlignment(a, next+1, taken|bit(digit)) {
			return true
		}
	}
	return false
}
