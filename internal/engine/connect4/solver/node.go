package solver

import "github.com/parlor/parlor/internal/engine/connect4"

// window is a range of scores, ends included.
type window struct {
	min, max int
}

// beyond is further from 0 than any score on any board.
const beyond = 63

var unbounded = window{-beyond, beyond}

func exactly(score int) window { return window{score, score} }

func (w window) intersect(v window) window { return window{max(w.min, v.min), min(w.max, v.max)} }

func (w window) negated() window { return window{-w.max, -w.min} }

// node is a position in which the mover cannot win at once.
type node struct {
	mover, other connect4.Bitboard
	threats      connect4.Bitboard // empty cells that would complete a line of other's
	moves        connect4.Bitboard // cells that the mover can take without losing at once
	key          connect4.Bitboard
	empties      int
	score        window // for the mover

	move     connect4.Bitboard // the parent's move that led here
	opposite bool              // the mover is not the parent's; after forced moves it can be
	rank     int               // higher is tried sooner
}

// forParent returns the score from the side of the parent's mover.
func (n *node) forParent() window {
	if n.opposite {
		return n.score.negated()
	}
	return n.score
}

// quietScore bounds a position in which neither side wins with its next stone.
func quietScore(empties int) window { return window{-max(empties-2, 0) / 2, (empties - 1) / 2} }

// lostScore is the score when every move lets the opponent win at once, or the board is full.
func lostScore(empties int) window { return exactly(-empties / 2) }

// board is the arithmetic of one board size.
type board interface {
	// root returns the node of an unfinished position. If its score is exact, moves is a best move.
	root(position connect4.Position) node
	// column returns the column of one of the given cells.
	column(cells connect4.Bitboard) int
	// play sets child to the position after a move and all the forced moves that follow it, and
	// bounds its score without searching.
	play(parent *node, move connect4.Bitboard, child *node)
	// prepare sets the key and rank of a child that play left undecided.
	prepare(parent, child *node)
	// recall returns the bounds that the table holds for a node.
	recall(n *node) window
	// remember stores bounds that took the given number of nodes to prove.
	remember(n *node, score window, work int64)
}
