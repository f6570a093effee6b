package connect4_test

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/analysis"
)

func TestAGradeFollowsFromTheColumnsScores(t *testing.T) {
	solver, random := connect4.NewSolver(0), rand.New(rand.NewPCG(1, 0))
	for range 10 {
		game, err := connect4.NewGame(5, 4)
		require.NoError(t, err)
		for !game.Status().Over {
			scores, best := map[int]int{}, math.MinInt
			for _, evaluation := range solver.Analyze(t.Context(), game) {
				scores[evaluation.Column], best = evaluation.Min, max(best, evaluation.Min)
			}
			legal := game.LegalMoves()
			column := legal[random.IntN(len(legal))]
			grade, err := solver.GradeMove(t.Context(), game, column)
			require.NoError(t, err)
			require.True(t, grade.Exact, "%d after %v", column, game.Moves())
			assert.Equal(t, analysis.Regret(best, scores[column]), grade.Regret, "%d after %v", column, game.Moves())
			assert.Equal(t, best, scores[grade.Best], game.Moves())
			require.NoError(t, game.Drop(column))
		}
	}
}

func TestAGradeThatWasCutShortSaysSoAndBlamesNoMove(t *testing.T) {
	game, err := connect4.NewGame(9, 7)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	grade, err := connect4.NewSolver(0).GradeMove(ctx, game, 1)
	require.NoError(t, err)
	assert.Equal(t, connect4.Grade{Regret: 0, Best: 0, Exact: false}, grade)
}
