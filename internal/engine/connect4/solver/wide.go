package solver

import (
	"math/bits"

	"github.com/parlor/parlor/internal/engine/connect4"
)

type cells = connect4.Bitboard

// wideBoard is the arithmetic of any board, on the 128-bit sets of package connect4.
type wideBoard struct {
	table  *table
	size   connect4.Size
	steps  [4]uint
	all    cells
	bottom cells
	spare  cells // the bit above each column
	even   cells // the top row and every second row below it
}

func newWideBoard(t *table, size connect4.Size) *wideBoard {
	b := &wideBoard{table: t, size: size, steps: size.Steps(), bottom: size.Row(1)}
	b.spare = b.bottom.Shl(uint(size.Rows))
	b.all = minus(b.spare, b.bottom)
	for row := size.Rows; row >= 1; row -= 2 {
		b.even = b.even.Or(size.Row(row))
	}
	return b
}

func minus(a, b cells) cells {
	lo, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	return cells{Lo: lo, Hi: a.Hi - b.Hi - borrow}
}

func (b *wideBoard) column(set cells) int { return b.size.CellOf(set).Column }

func (b *wideBoard) playable(n *node) cells { return n.mover.Or(n.other).Add(b.bottom).And(b.all) }

func (b *wideBoard) empty(n *node) cells { return b.all.AndNot(n.mover.Or(n.other)) }

// threats returns the cells, empty or not, that make a line with three of the stones.
func (b *wideBoard) threats(stones cells) cells {
	found := stones.Shl(1).And(stones.Shl(2)).And(stones.Shl(3))
	for _, step := range b.steps[1:] {
		before, after := stones.Shl(step), stones.Shr(step)
		found = found.Or(before.And(stones.Shl(2 * step)).And(after.Or(stones.Shl(3 * step))))
		found = found.Or(after.And(stones.Shr(2 * step)).And(before.Or(stones.Shr(3 * step))))
	}
	return found
}

// safeMoves returns the moves after which the opponent cannot win at once.
func (b *wideBoard) safeMoves(n *node) cells {
	moves := b.playable(n)
	switch urgent := moves.And(n.threats); urgent.Count() {
	case 0:
	case 1:
		moves = urgent
	default:
		return cells{}
	}
	return moves.AndNot(n.threats.Shr(1))
}

func (b *wideBoard) root(position connect4.Position) node {
	mover, occupied := position.Bits()
	n := node{mover: mover, other: occupied.Xor(mover), empties: b.size.Cells() - occupied.Count()}
	playable := b.playable(&n)
	n.threats = b.threats(n.other).And(b.empty(&n))
	n.moves, n.score, n.key = b.safeMoves(&n), quietScore(n.empties), b.key(&n)
	if wins := b.threats(mover).And(playable); !wins.Empty() {
		n.moves, n.score = wins, exactly((n.empties+1)/2)
	} else if n.moves.Empty() {
		n.moves, n.score = playable, lostScore(n.empties)
		if playable.Meets(n.threats) {
			n.moves = playable.And(n.threats)
		}
	}
	return n
}

func (b *wideBoard) play(parent *node, move cells, n *node) {
	*n = node{mover: parent.mover, other: parent.other, empties: parent.empties, move: move, moves: move}
	for n.moves.Count() == 1 {
		n.mover, n.other = n.other, n.mover.Or(n.moves)
		n.threats = b.threats(n.other).And(b.empty(n))
		n.moves = b.safeMoves(n)
		n.empties--
		n.opposite = !n.opposite
	}
	if n.moves.Empty() {
		n.score = lostScore(n.empties)
		return
	}
	n.score = quietScore(n.empties)
	n.score.max = min(n.score.max, b.followUp(n))
}

// upwards returns, in each column, the lowest of the given cells and all above it.
func (b *wideBoard) upwards(set cells) cells {
	marked := set.Or(b.spare)
	return b.all.AndNot(minus(marked, b.bottom).AndNot(marked))
}

func (b *wideBoard) hasLine(set cells) bool {
	for _, step := range b.steps {
		if pairs := set.And(set.Shr(step)); pairs.Meets(pairs.Shr(2 * step)) {
			return true
		}
	}
	return false
}

// followUp returns the most that the mover scores if the opponent answers every move on top of it.
func (b *wideBoard) followUp(n *node) int {
	turned := n.threats.AndNot(b.upwards(n.threats).Shl(1)).AndNot(b.even)
	if (turned.Count()+n.empties)%2 == 1 {
		if turned.Empty() {
			return beyond
		}
		turned = turned.Xor(turned.Lowest())
	}
	tops := minus(turned.Or(b.spare), b.bottom).And(b.spare)
	turnedColumns := minus(tops, tops.Shr(uint(b.size.Rows)))

	empty := b.empty(n)
	claimed := b.even.Xor(turnedColumns).And(empty).AndNot(b.playable(n))
	shunned := b.upwards(n.threats.And(claimed).Shr(1))
	if b.hasLine(n.mover.Or(empty).AndNot(claimed).AndNot(shunned.And(shunned.Shl(1)))) {
		return beyond
	}
	if shunned.Empty() && b.hasLine(n.other.Or(claimed)) {
		return -1
	}
	return -shunned.Count() / 2
}

func (b *wideBoard) key(n *node) cells { return n.mover.Or(n.other).Add(b.bottom).Or(n.mover) }

func (b *wideBoard) prepare(parent, n *node) {
	n.key = b.key(n)
	stones := parent.mover.Or(n.move)
	made := b.threats(stones).And(b.all).AndNot(stones.Or(parent.other)).AndNot(parent.threats.Shl(1))
	column := b.column(n.move)
	n.rank = 16*made.Count() + min(column, b.size.Columns+1-column)
}

func (b *wideBoard) recall(n *node) window { return b.table.recallWide(b.size, n.key) }

func (b *wideBoard) remember(n *node, score window, work int64) {
	b.table.rememberWide(b.size, n.key, score, work)
}
