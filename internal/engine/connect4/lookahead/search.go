// Package lookahead plays Connect 4 by searching some moves ahead and judging the threats on the
// board. Unlike the solver it has an answer at once on any size, and unlike the solver it can be
// wrong. A search that is limited by nodes gives the same answer on every machine.
package lookahead

import (
	"context"
	"math"
	"slices"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/pause"
)

const (
	// won lifts the score of a forced win above every evaluation.
	won      = 10_000
	infinity = 30_000

	nodesBetweenChecks = 1 << 10
)

// Candidate is a move that Choose may make.
type Candidate struct {
	Column int
	// Liking is added to the move's value, in which a threat is worth some tens. It never outweighs
	// a forced win or loss that the search has seen.
	Liking int
}

// Choose returns the best of the candidates, which are legal and at least one. It looks one move
// further each round, until it has visited maxNodes nodes (0 for no limit) or ctx is done.
func Choose(ctx context.Context, position connect4.Position, candidates []Candidate, maxNodes int) int {
	for _, candidate := range candidates {
		if position.Wins(candidate.Column) {
			return candidate.Column
		}
	}
	if maxNodes == 0 {
		maxNodes = math.MaxInt
	}
	s := search{board: newBoard(position.Size()), table: newTable(maxNodes), ctx: ctx, nodesLeft: maxNodes}
	root := s.node(position)
	safe := slices.DeleteFunc(slices.Clone(candidates), func(c Candidate) bool {
		return !s.safeMoves(&root).Meets(s.columns[c.Column])
	})
	if len(safe) == 0 {
		return s.lastStand(&root, candidates)
	}
	for depth := 0; len(safe) > 1 && depth < s.size.Cells()-root.stones; depth++ {
		if value := s.promoteBest(&root, safe, depth); s.stopped || decided(value) {
			break
		}
	}
	return safe[0].Column
}

func decided(value int) bool { return value >= won/2 || value <= -won/2 }

type search struct {
	*board
	table     table
	ctx       context.Context
	nodesLeft int
	stopped   bool
}

// lastStand blocks one of the opponent's wins if it can, though all is lost.
func (s *search) lastStand(root *node, candidates []Candidate) int {
	for _, candidate := range candidates {
		if s.playable(root).And(root.dangers).Meets(s.columns[candidate.Column]) {
			return candidate.Column
		}
	}
	return candidates[0].Column
}

// promoteBest searches each candidate, moves the best to the front, and returns its value. The
// last round's best is searched first, so even a round that is cut short improves the choice.
func (s *search) promoteBest(root *node, candidates []Candidate, depth int) int {
	best := -infinity
	for i, candidate := range candidates {
		child := s.play(root, s.playable(root).And(s.columns[candidate.Column]))
		toBeat := best
		if !decided(best) {
			toBeat -= candidate.Liking
		}
		value := -s.value(&child, depth, -infinity, -toBeat)
		if s.stopped {
			break
		}
		if value <= toBeat {
			continue
		}
		if best = value; !decided(value) {
			best += candidate.Liking
		}
		copy(candidates[1:], candidates[:i])
		candidates[0] = candidate
	}
	return best
}

// value returns the worth of a node to its mover: exactly if that is between alpha and beta, and
// else as a bound on that side. It means nothing once the search has stopped.
func (s *search) value(n *node, depth, alpha, beta int) int {
	if s.spendNode(); s.stopped {
		return 0
	}

	// 1. The game may be as good as over.
	if n.stones == s.size.Cells() {
		return 0
	}
	moves := s.safeMoves(n)
	if moves.Empty() {
		return -won - s.size.WinScore(n.stones+1)
	}

	// 2. A forced move costs no depth, so no evaluation is made in the middle of a combination.
	if moves.Count() == 1 {
		child := s.play(n, moves)
		return -s.value(&child, depth, -beta, -alpha)
	}
	if depth == 0 {
		return s.evaluate(n)
	}

	// 3. An earlier visit may settle the node, or at least say what to try first.
	slot, hash := s.table.slot(n)
	favourite := 0
	if slot.hash == hash {
		lowest, highest := int(slot.lowest), int(slot.highest)
		switch deepEnough := int(slot.depth) >= depth; {
		case deepEnough && (lowest >= beta || lowest == highest):
			return lowest
		case deepEnough && highest <= alpha:
			return highest
		}
		favourite = int(slot.column)
	}

	// 4. Search the moves, and remember the result.
	best, column := s.bestMove(n, moves, favourite, depth, alpha, beta)
	*slot = entry{hash: hash, lowest: -infinity, highest: infinity, depth: int8(depth), column: int8(column)}
	if best > alpha {
		slot.lowest = int16(best)
	}
	if best < beta {
		slot.highest = int16(best)
	}
	return best
}

// bestMove searches the likeliest move with the whole window, and asks of each other move only
// whether it is better.
func (s *search) bestMove(n *node, moves cells, favourite, depth, alpha, beta int) (best, column int) {
	var options options
	s.listOptions(&options, n, moves, favourite)
	best = -infinity
	for i := range options.count {
		option := &options.list[i]
		value := alpha + 1
		if i > 0 && beta > alpha+1 {
			value = -s.value(&option.child, depth-1, -alpha-1, -alpha)
		}
		if value > alpha {
			value = -s.value(&option.child, depth-1, -beta, -alpha)
		}
		if value > best {
			best, column = value, option.column
		}
		if alpha = max(alpha, value); alpha >= beta {
			break
		}
	}
	return best, column
}

func (s *search) spendNode() {
	s.nodesLeft--
	if s.nodesLeft%nodesBetweenChecks != 0 {
		return
	}
	s.stopped = s.stopped || s.nodesLeft <= 0 || pause.Point(s.ctx) != nil
}
