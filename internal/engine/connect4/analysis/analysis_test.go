package analysis

import (
	"context"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

func newAnalyst() *Analyst { return &Analyst{Solver: solver.New(1 << 20)} }

// endgames returns positions that the oracle can solve.
func endgames(random *rand.Rand) []connect4.Position {
	var positions []connect4.Position
	for _, size := range []connect4.Size{{Columns: 4, Rows: 4}, {Columns: 5, Rows: 5}, connect4.Standard} {
		for range 50 {
			position, _ := connect4test.Random(random, size, size.Cells()-1-random.IntN(13))
			positions = append(positions, position)
		}
	}
	return positions
}

func TestEveryColumnAndTheWholeLineAgreeWithTheOracle(t *testing.T) {
	analyst, oracle := newAnalyst(), connect4test.Oracle{}
	var analyses []*Analysis
	for _, position := range endgames(chance.FromInt(1).Rand()) {
		analyses = append(analyses, analyst.Glance(position))
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	analyst.Deepen(ctx, analyses...)

	for _, analysis := range analyses {
		position := analysis.Position
		var want []Evaluation
		for _, column := range position.OpenColumns() {
			score := oracle.ColumnScore(position, column)
			want = append(want, Evaluation{column, Bounds{score, score}})
		}
		require.Equal(t, want, analysis.Evaluations, "\n%s", position)
		require.True(t, analysis.Exact())
		for _, column := range analysis.Line {
			require.Equal(t, oracle.Score(position), oracle.ColumnScore(position, column), "\n%s", position)
			position = position.After(column)
		}
		require.True(t, position.Over())
	}
	assert.Positive(t, analyst.Nodes)
}

func TestAnAnalysisCutShortHoldsTheTrueScores(t *testing.T) {
	random := chance.FromInt(2).Rand()
	inexact := 0
	for range 15 {
		analyst := newAnalyst()
		position, _ := connect4test.Random(random, connect4.Size{Columns: 5, Rows: 5}, 6)
		glance, whole := analyst.Glance(position), analyst.Glance(position)
		analyst.Deepen(t.Context(), whole)
		for i, e := range glance.Evaluations {
			require.Equal(t, whole.Evaluations[i].Bounds, e.within(whole.Evaluations[i].Bounds))
		}
		if !glance.Exact() {
			inexact++
		}
	}
	assert.Positive(t, inexact)
}

func TestAWinInOneIsTheLineEvenIfOtherColumnsAreUnknown(t *testing.T) {
	analysis := newAnalyst().Glance(connect4test.Position(t, connect4.Size{Columns: 11, Rows: 10}, "151819"))
	assert.False(t, analysis.Exact())
	assert.Equal(t, []int{1}, analysis.Line)
}

func TestAHardTaskDoesNotStarveTheOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var finished []time.Duration
		needing := func(work time.Duration) task {
			left := work
			return func(ctx context.Context) bool {
				start := time.Now()
				select {
				case <-time.After(left):
					finished = append(finished, work)
					return true
				case <-ctx.Done():
					left -= time.Since(start)
					return false
				}
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), 12*time.Second)
		defer cancel()
		shareTime(ctx, []task{needing(time.Hour), needing(4 * time.Second), needing(time.Second), needing(0)})
		assert.Equal(t, []time.Duration{time.Second, 0, 4 * time.Second}, finished)
	})
}

func TestGradesOfRandomGamesAgreeWithTheOracle(t *testing.T) {
	random, analyst, oracle := chance.FromInt(3).Rand(), newAnalyst(), connect4test.Oracle{}
	seen := map[Quality]bool{}
	for _, start := range endgames(random) {
		var moves []int
		for position := start; !position.Over(); position = position.After(moves[len(moves)-1]) {
			open := position.OpenColumns()
			moves = append(moves, open[random.IntN(len(open))])
		}
		grades := analyst.Grade(t.Context(), start, moves)
		require.Len(t, grades, len(moves))
		for i, grade := range grades {
			best, played := oracle.Score(grade.Position), oracle.ColumnScore(grade.Position, moves[i])
			require.True(t, grade.Exact)
			require.Equal(t, Evaluation{moves[i], Bounds{played, played}}, grade.Played)
			require.Equal(t, Bounds{best, best}, grade.Best.Bounds)
			require.Equal(t, best, oracle.ColumnScore(grade.Position, grade.Best.Column))
			require.Equal(t, compare(best, played), grade.Quality)
			seen[grade.Quality] = true
		}
	}
	assert.Len(t, seen, 4)
}

func TestAGradeSaysNoMoreThanTheBoundsProve(t *testing.T) {
	for _, tc := range []struct {
		best, played Bounds
		quality      Quality
		exact        bool
	}{
		{Bounds{3, 3}, Bounds{3, 3}, Best, true},
		{Bounds{3, 3}, Bounds{1, 1}, Slower, true},
		{Bounds{-1, -1}, Bounds{-4, -4}, Slower, true},
		{Bounds{3, 3}, Bounds{0, 0}, ThrewAwayWin, true},
		{Bounds{0, 0}, Bounds{-2, -2}, ThrewAwayDraw, true},
		{Bounds{1, 9}, Bounds{-9, 0}, ThrewAwayWin, true},
		{Bounds{5, 5}, Bounds{-9, 4}, Slower, false},
		{Bounds{0, 5}, Bounds{-9, -9}, ThrewAwayDraw, false},
		{Bounds{0, 5}, Bounds{0, 5}, Unknown, false},
	} {
		quality, exact := judge(tc.best, tc.played)
		assert.Equal(t, tc.quality, quality, tc)
		assert.Equal(t, tc.exact, exact, tc)
	}
}

func TestWithNoTimeTheEndOfALargeGameIsStillGraded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	start := connect4.Empty(connect4.Size{Columns: 11, Rows: 10})
	grades := newAnalyst().Grade(ctx, start, []int{1, 7, 1, 9, 1, 1, 5, 8, 5, 6})

	assert.Equal(t, Unknown, grades[0].Quality)
	assert.False(t, grades[0].Exact)
	for _, i := range []int{5, 9} { // the block and the win
		assert.Equal(t, Best, grades[i].Quality)
		assert.True(t, grades[i].Exact)
	}
}

func TestAnOpeningIsAnalyzedWithoutAnySearch(t *testing.T) {
	random := chance.FromInt(9).Rand()
	analyst := Analyst{Solver: solver.New(0), Options: solver.Options{Book: book.Default()}}
	for i := range 800 {
		position, _ := connect4test.Random(random, connect4.Standard, i%8)
		analysis := analyst.Glance(position)
		require.True(t, analysis.Exact(), "\n%s", position)
		require.NotEmpty(t, analysis.Line, "\n%s", position)
		require.Zero(t, analyst.Nodes, "\n%s", position)
	}
}
