package solver

import (
	"math/bits"
	"slices"
)

// task feeds grids to the lanes of a search, and hears what becomes of them.
type task interface {
	// next sets root to a new grid for a lane that has none or has finished one. It returns false
	// to retire the lane.
	next(lane int, root *node) bool
	// solved receives a solution of the lane's grid, and says whether to look for another.
	solved(lane int, solution *node) (goOn bool)
	// guess returns an open cell of n and the candidate to try first, or no candidate to give the
	// grid up. crowded is the lane's part of lanes.crowded.
	guess(lane int, n *node, crowded [3]uint32) (p place, digit uint32)
}

// search is a depth-first search in each lane.
type search struct {
	sweep sweepFunc
	lanes *lanes
	// untried holds, for each lane, the other branch of every guess on the way down.
	untried [width][]node
	scratch node
}

func (s *search) run(t task) {
	var busy uint16
	for lane := range width {
		if s.backtrack(lane, t) {
			busy |= 1 << lane
		}
	}
	for busy != 0 {
		dead, quiet := s.sweep(s.lanes, busy)
		for rest := busy & quiet &^ dead; rest != 0; rest &= rest - 1 {
			if lane := bits.TrailingZeros16(rest); !s.descend(lane, t) {
				dead |= 1 << lane
			}
		}
		for rest := busy & dead; rest != 0; rest &= rest - 1 {
			if lane := bits.TrailingZeros16(rest); !s.backtrack(lane, t) {
				busy &^= 1 << lane
			}
		}
	}
}

// descend makes a guess in a quiet lane. It returns false if the branch ends here instead.
func (s *search) descend(lane int, t task) bool {
	depth := len(s.untried[lane])
	s.untried[lane] = slices.Grow(s.untried[lane], 1)[:depth+1]
	n := &s.untried[lane][depth]
	s.lanes.get(lane, n)

	if n.open == [3]uint32{} {
		if !t.solved(lane, n) {
			depth = 0
		}
		s.untried[lane] = s.untried[lane][:depth]
		return false
	}

	crowded := &s.lanes.crowded
	p, first := t.guess(lane, n, [3]uint32{crowded[0][lane], crowded[1][lane], crowded[2][lane]})
	if first == 0 {
		s.untried[lane] = s.untried[lane][:0]
		return false
	}
	s.lanes.settle(lane, p, first)
	n.set(p, n.digits(p)&^first)
	return true
}

// backtrack gives a lane its last untried branch, or else a new grid. It returns false if there is
// neither.
func (s *search) backtrack(lane int, t task) bool {
	if last := len(s.untried[lane]) - 1; last >= 0 {
		s.lanes.put(lane, &s.untried[lane][last])
		s.untried[lane] = s.untried[lane][:last]
		return true
	}
	if !t.next(lane, &s.scratch) {
		return false
	}
	s.lanes.put(lane, &s.scratch)
	return true
}
