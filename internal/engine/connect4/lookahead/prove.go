package lookahead

import (
	"slices"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// WinningColumns returns, from left to right, the columns that force a win with at most the given
// number of own moves, that one included. It is a proof, and its cost grows steeply with moves.
func WinningColumns(position connect4.Position, moves int) []int {
	b := newBoard(position.Size())
	return slices.DeleteFunc(position.OpenColumns(), func(column int) bool {
		next := position.After(column)
		if next.Over() {
			return next.Winner() == connect4.None
		}
		if moves == 1 || next.WinningColumn() != 0 {
			return true
		}
		defender := b.node(next)
		return !b.losesWithin(&defender, moves-1)
	})
}

// losesWithin reports whether every move lets the opponent win with at most so many moves.
func (b *board) losesWithin(n *node, moves int) bool {
	safe := b.safeMoves(n)
	if safe.Empty() {
		return n.stones < b.size.Cells()
	}
	if moves == 1 {
		return false
	}
	for _, column := range b.centreFirst {
		stone := safe.And(b.columns[column])
		if stone.Empty() {
			continue
		}
		if child := b.play(n, stone); !b.winsWithin(&child, moves) {
			return false
		}
	}
	return true
}

// winsWithin reports whether the mover forces a win with at most so many moves, two or more.
func (b *board) winsWithin(n *node, moves int) bool {
	var options options
	b.listOptions(&options, n, b.safeMoves(n), 0)
	for i := range options.count {
		if b.losesWithin(&options.list[i].child, moves-1) {
			return true
		}
	}
	return false
}
