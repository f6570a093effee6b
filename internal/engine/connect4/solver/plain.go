package solver

import "math/bits"

// plainSearch is worker.search for narrow boards where there is no assembly. It visits the same nodes
// in less time, because it calls the board directly, skips work whose result would go unused, and has
// fewer branches for the processor to guess.
type plainSearch struct {
	board    *narrowBoard
	children [narrowColumns * narrowRows][narrowColumns]node[uint64] // by the parent's empty cells, less one
}

// laneBits is the width of an index among a node's children.
const laneBits = 3

func (p *plainSearch) search(w *worker[uint64], n *node[uint64], target int) int {
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	if w.stopped {
		return 0
	}
	start := w.nodes
	w.nodes++
	b, children := p.board, &p.children[n.empties-1]

	// 1. Bound every child by the rules. The next child overwrites one that they decide.
	open, best := 0, -beyond
	for moves := n.moves; moves != 0; moves &= moves - 1 {
		child := &children[open%narrowColumns]
		b.playMove(n, moves&-moves, target, child)
		switch score := child.forParent(); {
		case score.min >= target:
			return score.min
		case score.max < target:
			best = max(best, score.max)
		default:
			b.identify(child)
			open++
		}
	}
	if open == 0 {
		return best
	}

	// 2. Look the rest up, and only then rank those that are still undecided.
	// The loads have a loop of their own, so that they overlap.
	for i := range children[:open] {
		children[i].score = b.recall(&children[i])
	}
	var undecided uint
	for i := range children[:open] {
		switch score := children[i].forParent(); {
		case score.min >= target:
			b.remember(n, window{score.min, beyond}, w.nodes-start)
			return score.min
		case score.max < target:
			best = max(best, score.max)
		default:
			undecided |= 1 << i
		}
	}
	// A ticket is a rank above an index, which is inverted so that the leftmost wins a tie.
	var tickets [narrowColumns]int
	for rest := undecided; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros(rest) % narrowColumns
		tickets[i] = b.rank(n, &children[i])<<laneBits | i ^ (narrowColumns - 1)
	}

	// 3. Search them, highest rank first, until one reaches the target.
	for range bits.OnesCount(undecided) {
		i := ^max(max(tickets[0], tickets[1]), max(tickets[2], tickets[3]), max(tickets[4], tickets[5]), max(tickets[6], tickets[7])) & (narrowColumns - 1)
		tickets[i] = 0
		var score int
		if child := &children[i]; child.opposite {
			score = -p.search(w, child, 1-target)
		} else {
			score = p.search(w, child, target)
		}
		if w.stopped {
			return 0
		}
		if score >= target {
			b.remember(n, window{score, beyond}, w.nodes-start)
			return score
		}
		best = max(best, score)
	}
	b.remember(n, window{-beyond, best}, w.nodes-start)
	return best
}
