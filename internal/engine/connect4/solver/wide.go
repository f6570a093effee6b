package solver

import (
	"cmp"
	"math/bits"

	"github.com/parlor/parlor/internal/engine/connect4"
)

type (
	wideSet  = connect4.Bitboard
	wideNode = node[wideSet]
)

// wideBoard is narrowBoard, step for step, on the 128-bit sets of package connect4. It takes any
// size. The two are apart because Go does not inline the methods of a type parameter.
type wideBoard struct {
	table    *table
	size     connect4.Size
	ranks    [connect4.MaxSide]int
	columns  [connect4.MaxSide]wideSet
	sideways [3]uint // across, falling and rising

	all, bottom wideSet
	spare       wideSet    // the bit above each column
	even        wideSet    // the top row and every second row below it
	under       [5]wideSet // under[i] is the cells that have at least i cells above them
}

func (b *wideBoard) resize(size connect4.Size) {
	steps := size.Steps()
	*b = wideBoard{table: b.table, size: size, ranks: columnRanks(size), sideways: [3]uint(steps[1:]), bottom: size.Row(1)}
	for column := range size.Columns {
		b.columns[column] = size.Column(column + 1)
	}
	for row := size.Rows; row >= 1; row-- {
		if (size.Rows-row)%2 == 0 {
			b.even = b.even.Or(size.Row(row))
		}
		for i := range min(len(b.under), size.Rows-row+1) {
			b.under[i] = b.under[i].Or(size.Row(row))
		}
	}
	b.all, b.spare = b.under[0], b.bottom.Shl(uint(size.Rows))
}

func (b *wideBoard) bits(n *wideNode) (mover, occupied uint64) {
	return n.mover.Lo, n.mover.Lo | n.other.Lo
}

func minus(a, b wideSet) wideSet {
	lo, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	return wideSet{Lo: lo, Hi: a.Hi - b.Hi - borrow}
}

func (b *wideBoard) upwards(cells wideSet) wideSet {
	marked := cells.Or(b.spare)
	return b.all.AndNot(minus(marked, b.bottom).AndNot(marked))
}

func (b *wideBoard) lowest(cells wideSet) wideSet {
	return cells.AndNot(minus(cells.Or(b.spare), b.bottom))
}

func (b *wideBoard) wholeColumns(cells wideSet) wideSet {
	tops := minus(cells.Or(b.spare), b.bottom).And(b.spare)
	return minus(tops, tops.Shr(uint(b.size.Rows)))
}

func wideLines(cells wideSet, step uint) wideSet {
	pairs := cells.And(cells.Shr(step))
	return pairs.And(pairs.Shr(2 * step))
}

func (b *wideBoard) sidewaysLines(cells wideSet) (found wideSet) {
	for _, step := range b.sideways {
		found = found.Or(wideLines(cells, step))
	}
	return found
}

func (b *wideBoard) completing(stones wideSet) wideSet {
	found := stones.Shl(1).And(stones.Shl(2)).And(stones.Shl(3))
	for _, step := range b.sideways {
		before, after := stones.Shl(step), stones.Shr(step)
		found = found.Or(before.And(stones.Shl(2 * step)).And(after.Or(stones.Shl(3 * step))))
		found = found.Or(after.And(stones.Shr(2 * step)).And(before.Or(stones.Shr(3 * step))))
	}
	return found
}

func (b *wideBoard) playable(occupied wideSet) wideSet { return occupied.Add(b.bottom).And(b.all) }

func wideSafeMoves(playable, threats wideSet) wideSet {
	switch urgent := playable.And(threats); urgent.Count() {
	case 0:
		return playable.AndNot(threats.Shr(1))
	case 1:
		return urgent.AndNot(threats.Shr(1))
	default:
		return wideSet{}
	}
}

func (b *wideBoard) root(position connect4.Position) wideNode {
	mover, occupied := position.Bits()
	playable := b.playable(occupied)

	n := wideNode{mover: mover, other: occupied.Xor(mover), empties: b.size.Cells() - occupied.Count()}
	n.threats = b.completing(n.other).And(b.all).AndNot(occupied)
	n.moves, n.score = wideSafeMoves(playable, n.threats), quietScore(n.empties)
	b.identify(&n)

	choices := n.moves
	if wins := b.completing(mover).And(playable); !wins.Empty() {
		choices, n.score = wins, exactly((n.empties+1)/2)
	} else if n.moves.Empty() {
		choices, n.score = cmp.Or(playable.And(n.threats), playable), lostScore(n.empties)
	}
	n.column = mostCentral(b.ranks, func(column int) bool { return choices.Meets(b.columns[column]) })
	return n
}

func (b *wideBoard) play(parent *wideNode, column, _ int, n *wideNode) bool {
	move := parent.moves.And(b.columns[column])
	if move.Empty() {
		return false
	}
	*n = wideNode{mover: parent.mover, other: parent.other, threats: parent.threats, moves: move, column: column}
	var own, empty wideSet
	for first := true; n.moves.Count() == 1; first = false {
		n.mover, n.other, n.opposite = n.other, n.mover.Or(n.moves), !n.opposite
		occupied := n.mover.Or(n.other)
		empty = b.all.AndNot(occupied)
		own, n.threats = n.threats.And(empty), b.completing(n.other).And(empty)
		n.moves = wideSafeMoves(b.playable(occupied), n.threats)
		if first {
			n.made = n.threats
		}
	}

	if n.empties = empty.Count(); n.moves.Empty() {
		n.score = lostScore(n.empties)
		return true
	}
	n.score = quietScore(n.empties)
	n.score.max = min(n.score.max, b.followUp(n, empty), b.stall(n, empty, own))
	return true
}

// mirrorStones is the most stones with which a search often meets a position's mirror image too.
// Flipping a wide set costs too much to do for more.
const mirrorStones = 12

func (b *wideBoard) identify(n *wideNode) {
	n.key = n.mover.Or(n.other).Add(b.bottom).Or(n.mover)
	if b.size.Cells()-n.empties <= mirrorStones {
		if flipped := b.mirror(n.key); cmp.Or(cmp.Compare(flipped.Hi, n.key.Hi), cmp.Compare(flipped.Lo, n.key.Lo)) < 0 {
			n.key = flipped
		}
	}
	n.hash = (n.key.Lo ^ bits.RotateLeft64(n.key.Hi*scramble, 32)) * scramble
}

func (b *wideBoard) mirror(key wideSet) (flipped wideSet) {
	stride := uint(b.size.Stride())
	for range b.size.Columns {
		flipped = flipped.Shl(stride).Or(wideSet{Lo: key.Lo & (1<<stride - 1)})
		key = key.Shr(stride)
	}
	return flipped
}

func (b *wideBoard) prepare(parent, n *wideNode) {
	b.identify(n)

	column := b.columns[n.column]
	before := parent.mover.Or(parent.other)
	useful := n.made.AndNot(parent.threats.Shl(1))
	near := b.playable(before.Or(parent.moves.And(column))).Shl(1)
	n.rank = b.ranks[n.column] + rankHeight*before.And(column).Count() +
		rankThreat*useful.Count() + rankNearThreat*useful.And(near).Count()

	stones, room := n.mover, b.all.AndNot(n.other)
	if n.opposite {
		stones, room = n.other, b.all.AndNot(n.mover)
		n.rank -= rankReply*n.moves.Count() + rankLoophole*n.loopholes
	}
	stacks := b.playable(n.mover.Or(n.other)).And(b.under[1]).And(stones.Shl(1)).And(stones.Shl(2))
	n.rank += rankStack * stacks.Count()
	for _, step := range b.sideways {
		both, either := stones.And(stones.Shr(step)), stones.Or(stones.Shr(step))
		twice := both.Or(both.Shr(2 * step)).Or(either.And(either.Shr(2 * step)))
		n.rank += rankPair * wideLines(room, step).And(twice).Count()
	}
}
