package solver

import (
	"math"
	"math/bits"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// task feeds grids to the lanes of a search, and hears what becomes of them.
type task interface {
	// next sets root to a new grid for a lane that has none or has finished one. It returns false
	// to retire the lane.
	next(lane int, root *node) bool
	// solved receives a solution of the lane's grid, and says whether to look for another.
	solved(lane int, solution *node) (goOn bool)
	// stuck is called before each guess, and says whether the grid is still worth searching.
	stuck(lane int) (goOn bool)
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
	var goOn bool
	if open := &s.lanes.open; open[0][lane]|open[1][lane]|open[2][lane] == 0 {
		s.lanes.get(lane, &s.scratch)
		goOn = t.solved(lane, &s.scratch)
	} else if t.stuck(lane) {
		s.guess(lane)
		return true
	}
	if !goOn {
		s.untried[lane] = s.untried[lane][:0]
	}
	return false
}

// guess tries the lowest candidate of a cell, and keeps the others for later.
func (s *search) guess(lane int) {
	s.untried[lane] = append(s.untried[lane], node{})
	other := &s.untried[lane][len(s.untried[lane])-1]
	s.lanes.get(lane, other)

	crowded := &s.lanes.crowded
	p := other.bestGuess([3]uint32{crowded[0][lane], crowded[1][lane], crowded[2][lane]})
	digits := other.digits(p)
	lowest := digits & -digits
	s.lanes.settle(lane, p, lowest)
	other.set(p, digits&^lowest)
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

// bestGuess returns, of the open cells with the fewest candidates, one with the most open peers.
// On hard puzzles that halves the guesses against taking the first.
func (n *node) bestGuess(crowded [3]uint32) place {
	choices := [3]uint32{n.open[0] &^ crowded[0], n.open[1] &^ crowded[1], n.open[2] &^ crowded[2]}
	if choices[0]|choices[1]|choices[2] == 0 {
		choices = n.leastCrowded()
	}

	openLow, openHigh := uint64(n.open[0])|uint64(n.open[1])<<32, n.open[2]
	best := 0 // the number of open peers, above the index in spots
	consider := func(index int) {
		spot := &spots[index]
		peers := bits.OnesCount64(openLow&spot.peersLow) + bits.OnesCount32(openHigh&spot.peersHigh)
		best = max(best, peers<<8|index)
	}
	for rest := uint64(choices[0]) | uint64(choices[1])<<32; rest != 0; rest &= rest - 1 {
		consider(bits.TrailingZeros64(rest))
	}
	for rest := choices[2]; rest != 0; rest &= rest - 1 {
		consider(64 + bits.TrailingZeros32(rest))
	}
	return spots[best&0xff].place
}

// leastCrowded marks the open cells that have the fewest candidates.
func (n *node) leastCrowded() (marks [3]uint32) {
	fewest := math.MaxInt
	for r, rest := range n.open {
		for ; rest != 0; rest &= rest - 1 {
			count := bits.OnesCount32(n.digits(spots[32*r+bits.TrailingZeros32(rest)].place))
			if count < fewest {
				fewest, marks = count, [3]uint32{}
			}
			if count == fewest {
				marks[r] |= rest & -rest
			}
		}
	}
	return marks
}

// spot describes a cell by its bit in node.open, read as one number of 96 bits.
type spot struct {
	peersLow  uint64
	peersHigh uint32
	place     place
}

var spots = listSpots()

func listSpots() (spots [96]spot) {
	index := func(p place) uint8 { return 32*p.row + p.shift + p.column }
	for cell, peers := range sudoku.Peers {
		s := &spots[index(placeOf(cell))]
		s.place = placeOf(cell)
		for _, peer := range peers {
			if bit := index(placeOf(int(peer))); bit < 64 {
				s.peersLow |= 1 << bit
			} else {
				s.peersHigh |= 1 << (bit - 64)
			}
		}
	}
	return spots
}
