package solver

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
)

type lenderFunc func() (context.Context, func(), bool)

func (f lenderFunc) Borrow() (context.Context, func(), bool) { return f() }

// hardPositions returns positions that are worth a helper but quick all the same, and their scores.
func hardPositions(t *testing.T, size connect4.Size, empties, count int) map[connect4.Position]int {
	random, s, scores := seeded(), New(0), map[connect4.Position]int{}
	for len(scores) < count {
		position := quiet(random, size, empties)
		if result := s.Solve(t.Context(), position, Options{NodeLimit: 5 * hardNodes}); result.Exact() && result.Nodes > 2*hardNodes {
			scores[position] = result.Min
		}
	}
	return scores
}

func TestHelpersAgreeWithOneThreadAndGiveTheirCoresBack(t *testing.T) {
	recalled, recall := context.WithCancel(t.Context())
	recall()
	var borrowed, returned atomic.Int64
	lender := lenderFunc(func() (context.Context, func(), bool) {
		loan := t.Context()
		if borrowed.Add(1)%3 == 0 {
			loan = recalled
		}
		return loan, func() { returned.Add(1) }, true
	})

	referee := New(0)
	for position, score := range hardPositions(t, connect4.Standard, 32, 6) {
		column, result := New(0).BestMove(t.Context(), position, Options{Threads: 3, Cores: lender})
		require.Equal(t, exactly(score), result.window())
		require.Equal(t, borrowed.Load(), returned.Load())
		require.Equal(t, -score, referee.Solve(t.Context(), position.After(column), Options{}).Min)
	}
	assert.Positive(t, borrowed.Load())
}

func TestSearchesOfAnyBoardsShareOneTable(t *testing.T) {
	s := New(0)
	var group sync.WaitGroup
	sets := []map[connect4.Position]int{
		hardPositions(t, connect4.Standard, 32, 2),
		hardPositions(t, connect4.Size{Columns: 7, Rows: 5}, 30, 2),
		hardPositions(t, connect4.Size{Columns: 9, Rows: 4}, 28, 1),
	}
	for _, scores := range sets {
		for position, score := range scores {
			for threads := range 2 {
				group.Go(func() {
					assert.Equal(t, exactly(score), s.Solve(t.Context(), position, Options{Threads: threads + 1}).window())
				})
			}
		}
	}
	group.Wait()
}
