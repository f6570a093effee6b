package logic

import (
	"fmt"
	"slices"
	"strings"
)

// Candidate is a digit, 1 to 9, in a cell, 0 to 80.
type Candidate struct {
	Cell  int
	Digit uint8
}

// Step is one deduction. It either places a digit or removes pencil marks.
type Step struct {
	Technique Technique
	Rating    Rating
	// Cells are those that the argument rests on, ascending.
	Cells      []int
	Placements []Candidate
	// Removals leave out the marks that a placement clears by itself.
	Removals []Candidate
	// Sentence gives the argument, in a few sentences if it is long. It names a cell by row and column, from r1c1 to r9c9.
	Sentence string
}

func (d *deduction) describe() Step {
	step := Step{
		Technique: d.technique,
		Rating:    d.rating,
		Cells:     slices.Collect(d.pattern.each),
		Sentence:  d.sentence(),
	}
	if d.placement.made {
		step.Placements = []Candidate{{d.placement.cell, uint8(d.placement.digit + 1)}}
	}
	for digit, from := range d.removals {
		for cell := range from.each {
			step.Removals = append(step.Removals, Candidate{cell, uint8(digit + 1)})
		}
	}
	slices.SortStableFunc(step.Removals, func(a, b Candidate) int { return a.Cell - b.Cell })
	return step
}

func (d *deduction) sentence() string {
	joint := ", so "
	if strings.Contains(d.reason, ". ") {
		joint = ". So "
	}
	return capitalize(d.reason) + joint + d.conclusion() + "."
}

// conclusion says what the step does, digit by digit or cell by cell, whichever is shorter.
func (d *deduction) conclusion() string {
	if d.placement.made {
		return fmt.Sprintf("%s is %d", cellName(d.placement.cell), d.placement.digit+1)
	}
	var byDigit, byCell []removal
	for digit, from := range d.removals {
		if !from.none() {
			byDigit = addRemoval(byDigit, removal{from, bit(digit)})
		}
	}
	for cell := range allCells.each {
		if digits := d.removals.at(cell); digits != 0 {
			byCell = addRemoval(byCell, removal{only(cell), digits})
		}
	}
	shorter := byDigit
	if len(byCell) <= len(byDigit) {
		shorter = byCell
	}
	var clauses []string
	for _, r := range shorter {
		clauses = append(clauses, fmt.Sprintf("%s cannot be %s", r.from.list("and"), r.digits.list("or")))
	}
	return joinClauses(clauses)
}

// removal takes each of some digits from each of some cells.
type removal struct {
	from   cells
	digits mask
}

// addRemoval merges r into a removal with the same cells or the same digits, if there is one.
func addRemoval(list []removal, r removal) []removal {
	for i, other := range list {
		if other.from == r.from || other.digits == r.digits {
			list[i] = removal{other.from.or(r.from), other.digits | r.digits}
			return list
		}
	}
	return append(list, r)
}
