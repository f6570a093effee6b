package solver

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
)

// scoreBook holds scores by the mover's stones and all the stones.
type scoreBook struct {
	scores map[[2]uint64]int
	reach  int
}

func bitsOf(position connect4.Position) [2]uint64 {
	mover, occupied := position.Bits()
	return [2]uint64{mover.Lo, occupied.Lo}
}

func (b scoreBook) Score(position connect4.Position) (int, bool) {
	score, ok := b.scores[bitsOf(position)]
	return score, ok
}

func (b scoreBook) ScoreOfBits(mover, occupied uint64) (int, bool) {
	score, ok := b.scores[[2]uint64{mover, occupied}]
	return score, ok
}

func (b scoreBook) Reach(connect4.Size) int { return b.reach }

func (scoreBook) Move(connect4.Position) (column, score int, ok bool) { return 0, 0, false }

func TestABooksScoreNeedsNoSearchAndShortensThatForAMove(t *testing.T) {
	position := connect4test.Position(t, connect4.Standard, "226744515337")
	options := Options{Book: scoreBook{scores: map[[2]uint64]int{bitsOf(position): 7}}}
	assert.Equal(t, Result{Min: 7, Max: 7}, New(0).Solve(t.Context(), position, options))

	column, result := New(0).BestMove(t.Context(), position, options)
	assert.Equal(t, exactly(7), result.window())
	assert.Equal(t, exactly(-7), New(0).Solve(t.Context(), position.After(column), Options{}).window())
	assert.Less(t, result.Nodes, New(0).Solve(t.Context(), position, Options{}).Nodes)
}

func TestASearchEndsWhereItMeetsTheBook(t *testing.T) {
	root, referee := connect4.Empty(connect4.Size{Columns: 6, Rows: 4}), New(0)
	unaided := referee.Solve(t.Context(), root, Options{})
	book := scoreBook{scores: map[[2]uint64]int{}, reach: 2}
	for _, first := range root.OpenColumns() {
		for _, second := range root.OpenColumns() {
			position := root.After(first).After(second)
			book.scores[bitsOf(position)] = referee.Solve(t.Context(), position, Options{}).Min
		}
	}
	onEachPath(t, func(t *testing.T, s *Solver) {
		aided := s.Solve(t.Context(), root, Options{Book: book})
		require.Equal(t, unaided.window(), aided.window())
		assert.Less(t, aided.Nodes, unaided.Nodes/100)
	})
}
