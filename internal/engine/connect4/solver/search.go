package solver

import "github.com/parlor/parlor/internal/engine/connect4"

// pollNodes is the most nodes that a worker searches before it asks whether to go on.
const pollNodes = 1024

// yieldNodes is how often a worker lets other goroutines run. With every core searching, each one on a
// cancellation's way here would otherwise wait 10 ms or more to be scheduled.
const yieldNodes = 24 * pollNodes

// worker is one goroutine's search.
type worker[Cells any] struct {
	board    board[Cells]
	fast     subtreeSearch[Cells] // nil if there is none
	size     connect4.Size
	children [][connect4.MaxSide]node[Cells] // by depth

	shift[Cells]
	nodes        int64
	earlierNodes int64 // in the worker's earlier shifts
	nextPoll     int64
	stopped      bool // the probe is abandoned
	bestColumn   int  // of the latest node that reached its target
}

// subtreeSearch is a faster way to do what worker.search does, where there is no book to ask
// and no other worker to tell.
type subtreeSearch[Cells any] interface {
	search(w *worker[Cells], n *node[Cells], target int) int
}

// search returns a lower bound on n's score that is at least target, or an upper bound below it.
// The result means nothing once the worker has stopped.
func (w *worker[Cells]) search(n *node[Cells], target, depth int) int {
	if w.fast != nil && depth > 0 && n.empties <= w.job.bookEmpties && !w.shares(n, depth) {
		return w.fast.search(w, n, target)
	}
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	if w.stopped {
		return 0
	}
	start := w.nodes
	w.nodes++

	// 1. Bound every child by the rules.
	var queue [2 * connect4.MaxSide]*node[Cells]
	open, best := queue[:0], -beyond
	for column := range w.size.Columns {
		child := &w.children[depth][column]
		if !w.board.play(n, column, target, child) {
			continue
		}
		switch score := child.forParent(); {
		case score.min >= target:
			w.bestColumn = column
			return score.min
		case score.max < target:
			best = max(best, score.max)
		default:
			open = append(open, child)
		}
	}
	if len(open) == 0 {
		return best
	}

	// 2. Look the rest up before searching any, and sort them by rank.
	for _, child := range open {
		w.board.prepare(n, child)
	}
	for i, child := range open {
		child.score = child.score.intersect(w.lookUp(child))
		if score := child.forParent(); score.min >= target {
			return w.reached(n, child, score.min, start)
		}
		for ; i > 0 && open[i].rank > open[i-1].rank; i-- {
			open[i], open[i-1] = open[i-1], open[i]
		}
	}

	// 3. Search them until one reaches the target. A child that another worker is in waits until
	// last, unless it is the first: that one most often settles the node alone.
	count, shared := len(open), w.shares(n, depth)
	for i := 0; i < len(open); i++ {
		child := open[i]
		if shared && i > 0 && i < count && w.job.busy.has(child.hash) {
			open = append(open, child)
			continue
		}
		score := w.searchChild(child, target, depth+1, shared)
		if w.stopped {
			return 0
		}
		if score >= target {
			return w.reached(n, child, score, start)
		}
		best = max(best, score)
	}
	w.board.remember(n, window{-beyond, best}, w.nodes-start)
	return best
}

// lookUp returns the bounds that the book or else the table holds for a node.
func (w *worker[Cells]) lookUp(n *node[Cells]) window {
	if n.empties >= w.job.bookEmpties {
		if score, ok := w.job.options.Book.ScoreOfBits(w.board.bits(n)); ok {
			return exactly(score)
		}
	}
	return w.board.recall(n)
}

func (w *worker[Cells]) reached(n, child *node[Cells], score int, start int64) int {
	w.board.remember(n, window{score, beyond}, w.nodes-start)
	w.bestColumn = child.column
	return score
}

// searchChild is search from the side of the parent's mover.
func (w *worker[Cells]) searchChild(child *node[Cells], target, depth int, shared bool) int {
	if shared {
		child.score = child.score.intersect(w.board.recall(child))
		defer w.job.busy.enter(child.hash).leave()
	}
	switch score := child.forParent(); {
	case score.min >= target:
		return score.min
	case score.max < target:
		return score.max
	case child.opposite:
		return -w.search(child, 1-target, depth)
	default:
		return w.search(child, target, depth)
	}
}
