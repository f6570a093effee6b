package lookahead

import "github.com/parlor/parlor/internal/engine/connect4"

type cells = connect4.Bitboard

// board holds the masks of one board size.
type board struct {
	size        connect4.Size
	steps       [4]uint
	all, bottom cells
	columns     [connect4.MaxSide + 1]cells // by column number
	centreFirst []int
	// lateRows[0] are the cells that fall to black, and lateRows[1] to red, when theirs is the
	// last open column. On 7 × 6 they are the odd and the even rows.
	lateRows [2]cells
}

func newBoard(size connect4.Size) *board {
	b := &board{size: size, steps: size.Steps(), bottom: size.Row(1)}
	for row := 1; row <= size.Rows; row++ {
		side := (size.Cells() - size.Rows + row - 1) % 2
		b.lateRows[side] = b.lateRows[side].Or(size.Row(row))
	}
	b.all = b.lateRows[0].Or(b.lateRows[1])
	for column := 1; column <= size.Columns; column++ {
		b.columns[column] = size.Column(column)
	}
	b.centreFirst = size.CentreFirst()
	return b
}

// node is a position inside a search. Its mover has no win in one.
type node struct {
	mover, occupied cells
	dangers         cells // empty cells on which the opponent would win
	stones          int
}

func (b *board) node(position connect4.Position) node {
	mover, occupied := position.Bits()
	return node{mover, occupied, b.threats(occupied.Xor(mover), occupied), position.Stones()}
}

// play returns the node after the mover puts a stone on a cell.
func (b *board) play(n *node, stone cells) node {
	occupied := n.occupied.Or(stone)
	return node{n.occupied.Xor(n.mover), occupied, b.threats(n.mover.Or(stone), occupied), n.stones + 1}
}

// threats returns the empty cells that would give the stones a line, playable yet or not.
func (b *board) threats(stones, occupied cells) cells {
	found := stones.Shl(1).And(stones.Shl(2)).And(stones.Shl(3))
	for _, step := range b.steps[1:] {
		left, right := stones.Shl(step), stones.Shr(step)
		twoLeft, twoRight := left.And(left.Shl(step)), right.And(right.Shr(step))
		found = found.Or(twoLeft.And(right.Or(stones.Shl(3 * step))))
		found = found.Or(twoRight.And(left.Or(stones.Shr(3 * step))))
	}
	return found.And(b.all).AndNot(occupied)
}

func (b *board) playable(n *node) cells { return n.occupied.Add(b.bottom).And(b.all) }

// safeMoves returns the cells on which the mover can play without losing on the next move.
func (b *board) safeMoves(n *node) cells {
	moves := b.playable(n)
	switch forced := moves.And(n.dangers); forced.Count() {
	case 0:
	case 1:
		moves = forced
	default:
		return cells{}
	}
	return moves.AndNot(n.dangers.Shr(1))
}
