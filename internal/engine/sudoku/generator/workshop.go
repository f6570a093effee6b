package generator

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
	"github.com/parlor/parlor/internal/pause"
)

// order is the wish for one puzzle of a seed.
type order struct {
	seed chance.Seed
	// attempts counts those started.
	attempts int64
	// puzzle is set before done is closed.
	puzzle Puzzle
	done   chan struct{}
}

func newOrder(seed chance.Seed, n int64) *order {
	return &order{seed: seed.Derive("sudoku puzzle", n), done: make(chan struct{})}
}

func (o *order) filled() bool { return o.puzzle.Rating != 0 }

// attempt is one try at an order. Its dig has the same index in workshop.digs.
type attempt struct {
	order  *order
	answer sudoku.Grid
}

// roundSize is the number of attempts that are dug together, enough to keep the solver's lanes busy.
const roundSize = 64

// workshop fills orders on one goroutine, in rounds of attempts.
type workshop struct {
	goal    goal
	solver  *solver.Solver
	pending []*order
	// capacity bounds the pending orders, so that a few slow ones are shared among the workshops.
	capacity int
	// The round's attempts.
	attempts []attempt
	digs     []solver.Dig
	// rated and met count the attempts of all rounds.
	rated, met int
}

// fastest is a variable so that tests can try every path.
var fastest = solver.Fastest()

func newWorkshop(g goal, capacity int) *workshop {
	return &workshop{goal: g, capacity: capacity, solver: solver.New(fastest)}
}

// serve works until orders is closed and all are filled, or until ctx ends.
func (w *workshop) serve(ctx context.Context, orders <-chan *order) {
	for ctx.Err() == nil {
		// The rarer the goal, the more attempts each order gets at once, and the fewer orders are
		// taken on, so that the first is not kept waiting for the rest.
		share := min(max(w.rated/(w.met+1)/4, 1), roundSize)
		w.takeOrders(ctx, orders, min(roundSize/share, w.capacity))
		if len(w.pending) == 0 {
			return
		}

		w.attempts, w.digs = w.attempts[:0], w.digs[:0]
		for _, o := range w.pending[:min(len(w.pending), roundSize/share)] {
			for range share {
				w.start(o)
			}
		}
		if w.goal.shallow() {
			w.solver.DigAllShallow(w.digs)
		} else {
			w.solver.DigAll(w.digs)
		}
		for i := 0; i < len(w.attempts) && pause.Point(ctx) == nil; i++ {
			w.judge(ctx, &w.attempts[i], &w.digs[i])
		}
		w.pending = slices.DeleteFunc(w.pending, (*order).filled)
	}
}

// takeOrders tops up the pending orders. It waits only if there are none.
func (w *workshop) takeOrders(ctx context.Context, orders <-chan *order, most int) {
	for len(w.pending) < most {
		var next *order
		if len(w.pending) == 0 {
			select {
			case next = <-orders:
			case <-ctx.Done():
			}
		} else {
			select {
			case next = <-orders:
			default:
			}
		}
		if next == nil {
			return
		}
		w.pending = append(w.pending, next)
	}
}

// start adds an order's next attempt to the round.
func (w *workshop) start(o *order) {
	random := o.seed.Derive("attempt", o.attempts).Rand()
	o.attempts++
	answer := fill(random)
	w.attempts = append(w.attempts, attempt{order: o, answer: answer})

	// Growing the list in place keeps the groups' memory from earlier rounds.
	w.digs = slices.Grow(w.digs, 1)[:len(w.digs)+1]
	dig := &w.digs[len(w.digs)-1]
	groups := append(dig.Groups[:0], symmetries[w.goal.symmetry].orbits...)
	random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	*dig = solver.Dig{Grid: answer, Groups: groups}
}

// judge fills the attempt's order if the dug puzzle meets the goal, and no earlier attempt did.
func (w *workshop) judge(ctx context.Context, a *attempt, dig *solver.Dig) {
	if a.order.filled() {
		return
	}
	w.rated++
	puzzle := Puzzle{Problem: dig.Grid, Answer: a.answer, Result: w.goal.rate(ctx, dig.Grid)}
	if w.goal.high <= easedUpTo {
		w.goal.ease(&puzzle, dig.Groups)
	}
	if w.goal.metBy(puzzle.Result) {
		w.met++
		a.order.puzzle = puzzle
		close(a.order.done)
	}
}

// shallow reports whether puzzles that fall to singles, pointing and claiming suit the goal. They
// are rated up to 2.8, but seldom 2.5.
func (g goal) shallow() bool { return g.low < 25 && g.high <= 25 }

// slowFrom is the rating from which one puzzle can take so long to rate that ctx must be watched.
const slowFrom logic.Rating = 80

// rate rates a puzzle as far as the goal needs. If ctx ends first, the result meets no goal.
func (g goal) rate(ctx context.Context, problem sudoku.Grid) logic.Result {
	if g.high < slowFrom {
		return logic.RateUpTo(problem, g.high)
	}
	result, err := logic.Rate(ctx, problem)
	if err != nil {
		return logic.Result{AtLeast: true}
	}
	return result
}

// easedUpTo is the highest rating for which easing a hard puzzle is quicker than a new attempt.
const easedUpTo logic.Rating = 15

// ease gives emptied groups back, the last first, until the puzzle is not too hard. The easiest
// ratings can be reached in no other way.
func (g goal) ease(p *Puzzle, groups [][]uint8) {
	for _, group := range slices.Backward(groups) {
		if p.Rating <= g.high {
			return
		}
		if p.Problem[group[0]] != 0 {
			continue
		}
		for _, cell := range group {
			p.Problem[cell] = p.Answer[cell]
		}
		p.Result = logic.RateUpTo(p.Problem, g.high)
	}
}
