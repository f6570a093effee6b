package connect4

import (
	"slices"

	"github.com/parlor/parlor/internal/refusal"
)

// maxDeadEnds bounds the work on one grid. Finding an order of moves is a search that can grow
// exponentially with the number of columns, though grids from real games hardly backtrack.
const maxDeadEnds = 50_000

// ordering looks for turns, black and red alternately, that build the given stacks.
type ordering struct {
	stacks   []stack
	stones   int
	heights  [MaxSide]uint8
	moves    []int
	deadEnds map[[MaxSide]uint16]bool
	furthest int  // the most stones that any order placed
	stuckAt  Cell // a stone that this order could not place
}

func orderMoves(stacks []stack) ([]int, error) {
	o := ordering{stacks: stacks, deadEnds: map[[MaxSide]uint16]bool{}, furthest: -1}
	for _, stack := range stacks {
		o.stones += len(stack)
	}
	switch {
	case o.complete(Black):
		return o.moves, nil
	case len(o.deadEnds) >= maxDeadEnds:
		return nil, refusal.Invalid("GRID_UNDECIDED",
			"a long search found no order of moves that leads to this grid: give the moves instead")
	default:
		return nil, refusal.Invalid(reasonImpossible,
			"no order of turns leads to this grid: the longest ends before the stone at %s", o.stuckAt)
	}
}

// complete reports whether the remaining stones can be placed, and if so has placed them.
func (o *ordering) complete(mover Color) bool {
	if len(o.moves) == o.stones {
		return true
	}
	key := o.remainder()
	if o.deadEnds[key] || len(o.deadEnds) >= maxDeadEnds {
		return false
	}
	for _, i := range o.candidates(mover) {
		o.heights[i]++
		o.moves = append(o.moves, i+1)
		if o.complete(mover.Opponent()) {
			return true
		}
		o.heights[i]--
		o.moves = o.moves[:len(o.moves)-1]
	}
	o.deadEnds[key] = true
	o.noteStuck()
	return false
}

func (o *ordering) left(i int) stack { return o.stacks[i][o.heights[i]:] }

// remainder identifies the stones left to place. Which column holds which of them is irrelevant.
func (o *ordering) remainder() [MaxSide]uint16 {
	var key [MaxSide]uint16
	for i := range o.stacks {
		key[i] = 1
		for _, color := range o.left(i) {
			key[i] = key[i]<<1 | uint16(color-Black)
		}
	}
	slices.Sort(key[:])
	return key
}

// candidates returns the stacks whose next stone is the mover's. Those with the most repeated
// colours come first, because each repeat needs a move in another column while one is left.
func (o *ordering) candidates(mover Color) []int {
	var found []int
	for i := range o.stacks {
		if left := o.left(i); len(left) > 0 && left[0] == mover {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return o.left(b).repeats() - o.left(a).repeats() })
	return found
}

func (s stack) repeats() int {
	count := 0
	for i := 1; i < len(s); i++ {
		if s[i] == s[i-1] {
			count++
		}
	}
	return count
}

func (o *ordering) noteStuck() {
	if len(o.moves) <= o.furthest {
		return
	}
	o.furthest = len(o.moves)
	for i := range o.stacks {
		if len(o.left(i)) > 0 {
			o.stuckAt = Cell{Column: i + 1, Row: int(o.heights[i]) + 1}
			return
		}
	}
}
