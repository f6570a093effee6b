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
	// Sentence gives the argument. It names a cell by row and column, from r1c1 to r9c9.
	Sentence string
}

func (d *deduction) describe() Step {
	step := Step{
		Technique: d.technique,
		Rating:    d.rating,
		Cells:     slices.Collect(d.pattern.each),
		Sentence:  fmt.Sprintf("%s, so %s.", capitalize(d.reason), d.conclusion()),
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

// conclusion says what the step does. Digits that leave the same cells are named together.
func (d *deduction) conclusion() string {
	if d.placement.made {
		return fmt.Sprintf("%s is %d", cellName(d.placement.cell), d.placement.digit+1)
	}
	var clauses []string
	var named mask
	for digit, from := range d.removals {
		if from.none() || named.has(digit) {
			continue
		}
		var together mask
		for other := digit; other < 9; other++ {
			if d.removals[other] == from {
				together |= bit(other)
			}
		}
		named |= together
		clauses = append(clauses, fmt.Sprintf("%s cannot be %s", from.list("and"), together.list("or")))
	}
	return strings.Join(clauses, ", and ")
}
