package logic

import "slices"

// The easiest path takes every easy step that it meets, and most of them do nothing for the next
// digit. A hint leaves those out.

// prunedBelow is the rating from which a step takes too long to find again and again.
const prunedBelow Rating = 75

// prune drops, last first, each step of a path that the later ones can do without. The first stays,
// because it is the easiest step on the player's grid.
func (s *solver) prune(start *board, path []deduction) []deduction {
	for i := len(path) - 2; i > 0 && path[i+1].rating < prunedBelow; i-- {
		s.board = *start
		for j := range path[:i] {
			s.apply(&path[j])
		}
		if rest, ok := s.retrace(path[i+1:]); ok {
			path = slices.Concat(path[:i], rest)
		}
	}
	return path
}

// retrace takes the same steps on the solver's board, if they all hold there. They come back worded
// for that board.
func (s *solver) retrace(steps []deduction) (again []deduction, ok bool) {
	defer func() { s.wanted = nil }()
	for i := range steps {
		s.wanted, s.limit, s.result = &steps[i], steps[i].rating, Result{}
		if !s.step(ladder) {
			return nil, false
		}
		again = append(again, s.found)
	}
	return again, true
}

// repeats reports whether d is the same step as other, on a board that may have more marks to remove.
func (d *deduction) repeats(other *deduction) bool {
	same := d.technique == other.technique && d.pattern == other.pattern && d.placement == other.placement
	for digit, from := range other.removals {
		same = same && from.within(d.removals[digit])
	}
	return same
}
