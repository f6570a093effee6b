package puzzle

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

func TestSeededPuzzlesAreFrozen(t *testing.T) {
	var got []string
	for seed := range int64(4) {
		puzzle := Generate(chance.FromInt(seed))
		got = append(got, fmt.Sprint(connect4.FormatMoves(puzzle.Moves), " in ", puzzle.WinIn))
	}
	assert.Equal(t, []string{
		"74325333444351455243115122 in 4",
		"4643634451454532 in 5",
		"35247334223441334461 in 4",
		"45343621734546766432 in 5",
	}, got)
}

func TestTheSolverFindsOneColumnThatWinsInTheStatedMoves(t *testing.T) {
	puzzles := int64(40)
	if testing.Short() {
		puzzles = 4
	}
	engine := solver.New(1 << 20)
	for seed := range puzzles {
		puzzle := Generate(chance.FromInt(seed))
		position, err := connect4.ReplayUnfinished(connect4.Standard, puzzle.Moves)
		require.NoError(t, err)
		require.Equal(t, connect4.Black, position.Mover())

		score := engine.Solve(t.Context(), position, solver.Options{}).Min
		require.Positive(t, score)
		require.Equal(t, puzzle.WinIn, position.MovesToWin(score))

		quickest := 0
		for _, column := range position.OpenColumns() {
			if engine.AtLeast(t.Context(), position.After(column), 1-score, solver.Options{}).Max <= -score {
				quickest++
			}
		}
		require.Equal(t, 1, quickest, "\n%s", position)
	}
}

func BenchmarkGenerate(b *testing.B) {
	for seed := int64(0); b.Loop(); seed++ {
		Generate(chance.FromInt(seed))
	}
}
