package logic

import (
	"fmt"
	"strings"
)

// forcingSearch finds the shortest argument by cases: an assumption that contradicts itself, or
// assumptions of which one must hold and that all lead to one claim.
type forcingSearch struct {
	tracer
	traces []*trace // grown as needed, and reused
	// placing holds the trace of each placement, by cell and digit.
	placing [81][9]*trace
	denial  trace
	cases   []*trace
	proof   []claim
}

// The forms of argument, in order of preference among those of one length.
const (
	eitherWay = iota
	byCell
	byHouse
	byContradiction
	argumentForms
)

func (s *solver) startForcing(dynamic, oneDigit bool) *forcingSearch {
	if s.forcing == nil {
		s.forcing = new(forcingSearch)
	}
	s.survey()
	s.forcing.dynamic, s.forcing.oneDigit = dynamic, oneDigit
	return s.forcing
}

// nishio looks for a contradiction within the places of one digit.
func (s *solver) nishio() {
	f := s.startForcing(true, true)
	for cell := range s.empty.each {
		for digit := range s.candidates[cell].each {
			// A contradiction needs a cell that lies in no template, or in all.
			doomed := s.doomed(digit)
			if doomed.has(cell) {
				f.follow(&s.board, is(cell, digit), &f.denial)
				s.offerContradiction(Nishio, &f.denial)
			}
			if s.places[digit].and(peers[cell]).within(doomed) {
				f.follow(&s.board, isNot(cell, digit), &f.denial)
				s.offerContradiction(Nishio, &f.denial)
			}
		}
	}
}

// multipleChains follows a simple chain from each candidate of a cell, or each place of a digit.
func (s *solver) multipleChains() {
	s.startForcing(false, false)
	s.tracePlacements()
	for cell := range s.empty.without(s.bivalue).each {
		s.offerHouseCases(RegionChains, cell)
		s.offerCellCases(CellChains, cell)
	}
}

// dynamicChains tries every form of argument, with chains that build on what they have ruled out.
func (s *solver) dynamicChains() {
	f := s.startForcing(true, false)
	s.tracePlacements()
	for cell := range s.empty.each {
		for digit := range s.candidates[cell].each {
			s.offerContradiction(DynamicChains, f.placing[cell][digit])
			f.follow(&s.board, isNot(cell, digit), &f.denial)
			s.offerContradiction(DynamicChains, &f.denial)
			if !s.bivalue.has(cell) {
				f.cases = append(f.cases[:0], f.placing[cell][digit], &f.denial)
				s.offerCases(DynamicChains, eitherWay, func() string { return fmt.Sprintf("either %s or it is not", is(cell, digit)) })
			}
		}
		s.offerHouseCases(DynamicChains, cell)
		s.offerCellCases(DynamicChains, cell)
	}
}

func (s *solver) tracePlacements() {
	f := s.forcing
	used := 0
	for cell := range s.empty.each {
		for digit := range s.candidates[cell].each {
			if used == len(f.traces) {
				f.traces = append(f.traces, new(trace))
			}
			f.placing[cell][digit] = f.traces[used]
			f.follow(&s.board, is(cell, digit), f.traces[used])
			used++
		}
	}
}

func (s *solver) offerCellCases(t Technique, cell int) {
	f := s.forcing
	f.cases = f.cases[:0]
	for digit := range s.candidates[cell].each {
		f.cases = append(f.cases, f.placing[cell][digit])
	}
	s.offerCases(t, byCell, func() string {
		return fmt.Sprintf("%s is %s", cellName(cell), s.candidates[cell].list("or"))
	})
}

// offerHouseCases takes the digits and houses whose first place is cell.
func (s *solver) offerHouseCases(t Technique, cell int) {
	f := s.forcing
	for digit := range s.candidates[cell].each {
		for _, h := range housesOf[cell] {
			places := s.placesIn(h, digit)
			if places.first() != cell {
				continue
			}
			f.cases = f.cases[:0]
			for place := range places.each {
				f.cases = append(f.cases, f.placing[place][digit])
			}
			s.offerCases(t, byHouse, func() string {
				return fmt.Sprintf("the %d of %s is in %s", digit+1, h, places.list("or"))
			})
		}
	}
}

// offerCases offers each claim that all of the search's cases reach.
func (s *solver) offerCases(t Technique, form int, premise func() string) {
	f := s.forcing
	if len(f.cases) < 2 {
		return
	}
	common := f.cases[0].reached
	for _, c := range f.cases[1:] {
		common.keep(&c.reached)
	}
	for goal := range common.each {
		atLeast := 0
		for _, c := range f.cases {
			atLeast += int(c.origins[goal].depth)
		}
		if !s.wouldKeepProof(form, atLeast) {
			continue
		}
		f.proof = f.proof[:0]
		for _, c := range f.cases {
			f.proof = c.prove(&s.board, goal, new(claimSet), f.proof)
		}
		s.offerProof(t, form, goal, func() string {
			clauses := []string{premise()}
			for _, c := range f.cases {
				if goal != c.assumption {
					clauses = append(clauses, capitalize(c.story(c.prove(&s.board, goal, new(claimSet), nil), goal)))
				}
			}
			return strings.Join(clauses, ". ") + ". Every case ends the same way"
		})
	}
}

func (s *solver) offerContradiction(t Technique, c *trace) {
	if !c.absurd {
		return
	}
	f := s.forcing
	placed, ruledOut := c.conflict|1, c.conflict&^1
	if !s.wouldKeepProof(byContradiction, int(c.origins[placed].depth)+int(c.origins[ruledOut].depth)) {
		return
	}
	f.proof = c.prove(&s.board, placed, new(claimSet), f.proof[:0])
	f.proof = c.prove(&s.board, ruledOut, new(claimSet), f.proof)
	s.offerProof(t, byContradiction, c.assumption.opposite(), func() string {
		var seen claimSet
		both := c.prove(&s.board, ruledOut, &seen, c.prove(&s.board, placed, &seen, nil))
		return fmt.Sprintf("%s. That makes %s both %d and not %[3]d", c.story(both, ruledOut), cellName(placed.cell()), placed.digit()+1)
	})
}

// wouldKeepProof goes by rank alone, since within one search the rating grows with it.
func (s *solver) wouldKeepProof(form, length int) bool {
	return !s.hasFound() || length*argumentForms+form < s.found.rank
}

// offerProof offers the search's proof, whose length sets the rating.
func (s *solver) offerProof(t Technique, form int, goal claim, reason func() string) {
	proof := s.forcing.proof
	if !s.wouldKeepProof(form, len(proof)) {
		return
	}
	d := deduction{technique: t, rating: t.rating() + lengthBonus(len(proof)), rank: len(proof)*argumentForms + form}
	for _, c := range proof {
		d.pattern = d.pattern.or(only(c.cell()))
	}
	d.conclude(goal)
	s.offer(&d, reason)
}
