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

// quietScore bounds a position in which neither side wins with its next stone.
func quietScore(empties int) window { return window{-max(empties-2, 0) / 2, (empties - 1) / 2} }

// lostScore is the score when every move lets the opponent win at once, or the board is full.
func lostScore(empties int) window { return exactly(-empties / 2) }

// node is a position in which the mover cannot win at once. Cells is a set of cells.
type node[Cells any] struct {
	mover, other Cells
	threats      Cells // empty cells that would complete a line of other's
	moves        Cells // cells that the mover can take without losing at once
	empties      int
	score        window // for the mover

	column    int   // of the parent's move, from 0
	opposite  bool  // the mover is not the parent's; after forced moves it can be
	made      Cells // the threats of the parent's mover just after its move
	loopholes int   // lines of the mover's that following up does not stop
	rank      int   // higher is tried sooner
	key       Cells // the same for a position and no other but its mirror image
	hash      uint64
}

// forParent returns the score from the side of the parent's mover.
func (n *node[Cells]) forParent() window {
	if n.opposite {
		return n.score.negated()
	}
	return n.score
}

// board is the arithmetic of a board.
type board[Cells any] interface {
	// resize sets the board's shape.
	resize(size connect4.Size)
	// root returns the node of an unfinished position. Its column is proved to reach score.min.
	root(position connect4.Position) node[Cells]
	// play reports whether parent has a move in the column. If so it sets child to the position
	// after that move and the forced moves that follow, and bounds its score without searching. It
	// may leave out a rule that cannot help to decide whether parent reaches target.
	play(parent *node[Cells], column, target int, child *node[Cells]) bool
	// prepare sets the key, hash and rank of a child that play left undecided.
	prepare(parent, child *node[Cells])
	// bits returns the low words of what Position.Bits would return for a node.
	bits(n *node[Cells]) (mover, occupied uint64)
	// recall returns the bounds that the table holds for a node.
	recall(n *node[Cells]) window
	// remember stores bounds that took the given number of nodes to prove.
	remember(n *node[Cells], score window, work int64)
}
