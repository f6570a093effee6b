package solver

import "github.com/parlor/parlor/internal/engine/connect4"

// pollNodes is how often a worker asks whether to go on.
const pollNodes = 1024

// worker is one goroutine's search.
type worker struct {
	job      *job
	board    board
	nodes    int64
	stopped  bool
	bestMove connect4.Bitboard
	children [][connect4.MaxSide]node // by depth
}

func newWorker(t *table, size connect4.Size) *worker {
	return &worker{board: newWideBoard(t, size), children: make([][connect4.MaxSide]node, size.Cells())}
}

func (w *worker) poll() {
	limit := w.job.options.NodeLimit
	w.stopped = w.job.ctx.Err() != nil || limit > 0 && w.nodes >= limit
}

// search returns a lower bound on n's score that is at least target, or an upper bound below it.
// The result means nothing once the worker has stopped.
func (w *worker) search(n *node, target, depth int) int {
	start := w.nodes
	w.nodes++
	if w.nodes%pollNodes == 0 {
		w.poll()
	}
	cut := func(child *node, score int) int {
		w.bestMove = child.move
		return score
	}

	// 1. Bound every child by the rules.
	children := &w.children[depth]
	var open [connect4.MaxSide]*node
	count, best := 0, -beyond
	for moves := n.moves; !moves.Empty(); moves = moves.Xor(moves.Lowest()) {
		child := &children[count]
		w.board.play(n, moves.Lowest(), child)
		switch score := child.forParent(); {
		case score.min >= target:
			return cut(child, score.min)
		case score.max < target:
			best = max(best, score.max)
		default:
			open[count] = child
			count++
		}
	}

	// 2. Look the rest up before searching any, and sort them.
	for i, child := range open[:count] {
		w.board.prepare(n, child)
		child.score = child.score.intersect(w.board.recall(child))
		if score := child.forParent(); score.min >= target {
			return cut(child, score.min)
		}
		for ; i > 0 && open[i].rank > open[i-1].rank; i-- {
			open[i], open[i-1] = open[i-1], open[i]
		}
	}

	// 3. Search them until one reaches the target.
	for _, child := range open[:count] {
		score := w.searchChild(child, target, depth+1)
		if w.stopped {
			return 0
		}
		if score >= target {
			w.board.remember(n, window{score, beyond}, w.nodes-start)
			return cut(child, score)
		}
		best = max(best, score)
	}
	w.board.remember(n, window{-beyond, best}, w.nodes-start)
	return best
}

func (w *worker) searchChild(child *node, target, depth int) int {
	switch score := child.forParent(); {
	case score.max < target:
		return score.max
	case child.opposite:
		return -w.search(child, 1-target, depth)
	default:
		return w.search(child, target, depth)
	}
}
