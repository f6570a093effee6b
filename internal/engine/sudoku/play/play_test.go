package play_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
	"github.com/parlor/parlor/internal/refusal"
)

var (
	problem = sudoku.MustParse("..6.1.5..5......7..7..2......1....98.5......2..82.4..79.....4.5..26...3....1..2..")
	answer  = solver.Solve(problem).Answer
	open    = slices.Index(problem[:], 0)
	right   = int(answer[open])
	wrong   = right%9 + 1
)

func newGame(t *testing.T) *play.Game {
	t.Helper()
	g, err := play.Replay(problem, answer, nil)
	require.NoError(t, err)
	return g
}

func solve(t *testing.T, g *play.Game) {
	t.Helper()
	for cell, digit := range answer {
		if g.Grid[cell] != digit {
			require.False(t, g.Solved())
			require.NoError(t, g.Place(cell, int(digit)))
		}
	}
	require.True(t, g.Solved())
}

func TestUndoWalksBackThroughEveryGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	g := newGame(t)
	var before []sudoku.Grid
	for range 1000 {
		grid := g.Grid
		if last := len(before) - 1; last >= 0 && random.IntN(3) == 0 {
			require.NoError(t, g.Undo())
			require.Equal(t, before[last], g.Grid)
			before = before[:last]
		} else if g.Place(random.IntN(12), random.IntN(10)) == nil {
			before = append(before, grid)
		}
		require.Equal(t, len(before) > 0, g.CanUndo())
	}

	replayed, err := play.Replay(problem, answer, g.Entries)
	require.NoError(t, err)
	assert.Equal(t, g, replayed)
}

func TestARefusedMoveChangesNothing(t *testing.T) {
	g := newGame(t)
	given := slices.IndexFunc(problem[:], func(digit uint8) bool { return digit != 0 })

	assert.Equal(t, "GIVEN_CHANGED", refusal.Reason(g.Place(given, 0)))
	assert.Equal(t, "CELL_OUT_OF_RANGE", refusal.Reason(g.Place(81, 1)))
	assert.Equal(t, "DIGIT_OUT_OF_RANGE", refusal.Reason(g.Place(open, 10)))
	assert.Equal(t, "NOTHING_TO_UNDO", refusal.Reason(g.Undo()))
	assert.Equal(t, newGame(t), g)
}

func TestMistakesAndHintsCost(t *testing.T) {
	g := newGame(t)
	require.NoError(t, g.Place(open, wrong))
	require.NoError(t, g.Place(open, 0))
	require.NoError(t, g.Undo()) // brings the wrong digit back, but is no new mistake
	assert.Zero(t, g.Score(0))

	solve(t, g)

	assert.Equal(t, 980, g.Score(0))
	assert.Equal(t, 880, g.Score(2))
	assert.Zero(t, g.Score(50))
}

func TestAReviewGradesEachDigit(t *testing.T) {
	g := newGame(t)
	require.NoError(t, g.Place(open, wrong))
	require.NoError(t, g.Undo())
	solve(t, g)

	grades, complete := g.Review(t.Context())

	assert.True(t, complete)
	require.Len(t, grades, 1+sudoku.Cells-problem.Filled())
	assert.Equal(t, play.Grade{Move: 1, Entry: play.Entry{Cell: open, Digit: uint8(wrong)}}, grades[0])
	assert.Equal(t, 3, grades[1].Move)
	for _, grade := range grades[1:] {
		assert.True(t, grade.Correct)
		assert.NotZero(t, grade.Technique)
	}
	assert.Equal(t, logic.LastCell, grades[len(grades)-1].Technique)
}

func TestAReviewOutOfTimeStillMarksRightAndWrong(t *testing.T) {
	g := newGame(t)
	require.NoError(t, g.Place(open, right))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	grades, complete := g.Review(ctx)

	assert.False(t, complete)
	assert.Equal(t, []play.Grade{{Move: 1, Entry: play.Entry{Cell: open, Digit: uint8(right)}, Correct: true}}, grades)
}

func TestSamplesComeInFourStates(t *testing.T) {
	type state struct {
		status sudoku.Status
		full   bool
	}
	random := rand.New(rand.NewPCG(2, 2))
	seen := map[state]int{}
	for range 400 {
		grid := play.Sample(random, problem, answer)
		verdict, err := sudoku.Verify(problem, grid)
		require.NoError(t, err)
		seen[state{verdict.Status, grid.Filled() == sudoku.Cells}]++
	}

	assert.Len(t, seen, 4)
	for state, count := range seen {
		assert.InDelta(t, 100, count, 30, state)
	}
}
