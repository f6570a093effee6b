package book

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// Audit is a check of a book against itself, and then against the solver.
type Audit struct {
	// Inner counts the entries whose children are all known, and so prove them.
	Inner int
	// Outer are the other positions in the book. Only a search can prove them.
	Outer []connect4.Position
	// Missing counts the scores that the plan asks for and the book lacks.
	Missing int

	book   *Book
	mu     sync.Mutex
	faults []error
}

// Check holds every entry of a book to the entries of its children.
func Check(b *Book, plan Plan) *Audit {
	a := &Audit{book: b}
	for layer := []connect4.Position{plan.Root}; len(layer) > 0; layer = children(layer) {
		layer = slices.DeleteFunc(layer, func(position connect4.Position) bool {
			e, held := b.find(position)
			planned := position.Stones() <= plan.ScoreStones
			if held {
				a.checkEntry(position, e)
			} else if planned {
				a.Missing++
			}
			return !held && !planned
		})
	}
	if strays := b.Len() - a.Inner - len(a.Outer); strays > 0 {
		a.faults = append(a.faults, fmt.Errorf("%d entries are of no position that the book leads to", strays))
	}
	return a
}

func (a *Audit) checkEntry(position connect4.Position, e entry) {
	best, all := bestKnown(a.book, position)
	if all {
		a.Inner++
	} else {
		a.Outer = append(a.Outer, position)
	}
	if best > e.score || all && best < e.score {
		a.fault(position, "has the score %d, but its best known column scores %d", e.score, best)
	}
	if e.column == 0 {
		return
	}
	if !position.CanPlay(e.column) {
		a.fault(position, "plays in column %d, which is full", e.column)
	} else if score, ok := columnScore(a.book, position, e.column); ok && score != e.score {
		a.fault(position, "has the score %d, but its move in column %d scores %d", e.score, e.column, score)
	}
}

// Resolve searches a random sample of the outer entries without the book, and returns its size.
func (a *Audit) Resolve(ctx context.Context, s *solver.Solver, threads, count int, random *rand.Rand) int {
	sample := slices.Clone(a.Outer)
	random.Shuffle(len(sample), func(i, j int) { sample[i], sample[j] = sample[j], sample[i] })
	sample = sample[:min(max(count, 0), len(sample))]
	inParallel(ctx, threads, sample, func(position connect4.Position) {
		e, _ := a.book.find(position)
		if result := s.Solve(ctx, position, solver.Options{}); result.Exact() && result.Min != e.score {
			a.fault(position, "has the score %d, but a search finds %d", e.score, result.Min)
		} else if position.CanPlay(e.column) && s.AtLeast(ctx, position.After(e.column), 1-e.score, solver.Options{}).Min > -e.score {
			a.fault(position, "has the score %d, but a search finds less for its move in column %d", e.score, e.column)
		}
	})
	return len(sample)
}

func (a *Audit) fault(position connect4.Position, format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.faults = append(a.faults, fmt.Errorf("the position %s %s", name(position), fmt.Sprintf(format, args...)))
}

// Err returns every fault found so far, a line each, or nil.
func (a *Audit) Err() error { return errors.Join(a.faults...) }

// name returns moves that lead to a position, for pasting into `parlor connect4 solve`.
func name(position connect4.Position) string {
	_, moves, err := connect4.ParseGrid(position.Grid())
	if err != nil {
		return fmt.Sprint(position.Grid())
	}
	return connect4.FormatMoves(moves)
}
