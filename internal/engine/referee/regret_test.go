package referee_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/analysis"
	"github.com/parlor/parlor/internal/engine/connect4/bot"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
)

// Memory's and Mastermind's regrets are held to the same in their own packages.
func TestConnect4RegretFallsFromRandomPlayThroughEachLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("it solves a thousand positions")
	}
	player, random := bot.Player{Solver: solver.New(16 << 20)}, rand.New(rand.NewPCG(1, 2))
	levels := []engine.Level{engine.Beginner, engine.Classic, engine.Medium, engine.Hard, engine.Perfect}
	totals := make([]float64, 1+len(levels))
	const positions = 200
	for n := 0; n < positions; {
		position, seed := connect4.Empty(connect4.Standard), chance.FromInt(random.Int64())
		for stones := 14 + random.IntN(8); position.Stones() < stones && !position.Over(); {
			position = position.After(player.Choose(t.Context(), position, engine.Classic, seed).Column)
		}
		if position.Over() {
			continue
		}
		n++
		score := func(column int) int {
			return -player.Solver.Solve(t.Context(), position.After(column), solver.Options{}).Min
		}
		best, open := player.Solver.Solve(t.Context(), position, solver.Options{}).Min, position.OpenColumns()
		for _, column := range open {
			totals[0] += analysis.Regret(best, score(column)) / float64(len(open)*positions)
		}
		for i, level := range levels {
			totals[i+1] += analysis.Regret(best, score(player.Choose(t.Context(), position, level, seed).Column)) / positions
		}
	}
	t.Logf("mean regret from random play to perfect: %.3f", totals)
	assert.IsDecreasing(t, totals)
	assert.Zero(t, totals[len(levels)])
}

func TestSudokuRegretEqualsBruteForce(t *testing.T) {
	problem := sudokuWithout(0, 80).Problem
	gameAt := func(grid sudoku.Grid) *play.Game {
		return must(play.Replay(problem, answer, []play.Entry{{Cell: 0, Digit: grid[0]}, {Cell: 80, Digit: grid[80]}}))
	}
	// Entries can be reversed, so a search outwards from the answer gives each grid's fewest moves to it.
	movesLeft := map[sudoku.Grid]int{answer: 0}
	for queue := []sudoku.Grid{answer}; len(queue) > 0; queue = queue[1:] {
		for entry := range 20 {
			next := queue[0]
			next[entry/10*80] = uint8(entry % 10)
			if _, reached := movesLeft[next]; !reached {
				movesLeft[next], queue = movesLeft[queue[0]]+1, append(queue, next)
			}
		}
	}
	for grid, before := range movesLeft {
		for _, text := range gameAt(grid).LegalMoves() {
			game, improved := gameAt(grid), gameAt(grid)
			move := must(game.ParseMove(text))
			grade := game.GradeMove(move)
			require.NoError(t, game.Apply(move))
			require.NoError(t, improved.Apply(grade.Best))
			assert.Equal(t, movesLeft[game.Grid] < before, grade.Regret == 0, "%v %s", grid, text)
			assert.Less(t, movesLeft[improved.Grid], before)
			assert.Equal(t, grade, game.GradeEntries()[2], "a review grades as an episode does")
		}
	}
}

func TestSudokuRegretTellsHarmFromIdleness(t *testing.T) {
	game, oneWrong := sudokuWithout(0, 1, 40, 80), slices.Clone(answer[:])
	oneWrong[40] = 1
	var regrets []float64
	for _, text := range []string{"r1c1=1", "r1c1=1", "r1c1=0", "r1c1=2", "undo", sudoku.Grid(oneWrong).String()} {
		regrets = append(regrets, game.GradeMove(must(game.ParseMove(text))).Regret)
		require.NoError(t, playText(game, text))
	}
	assert.Equal(t, []float64{0, 0.5, 1, 1, 0.5, 0.25}, regrets)
}
