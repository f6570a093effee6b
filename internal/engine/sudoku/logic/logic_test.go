package logic_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
	"github.com/parlor/parlor/internal/refusal"
)

// beyond needs chains within chains. SukakuExplainer 1.18.1 rates it 9.5.
var beyond = sudoku.MustParse("..19..8.6.2......1....4.....3...9..2....3.79.4.9.2.5..5.4......7...........2.6...")

func explain(t *testing.T, puzzle sudoku.Grid) logic.Explanation {
	t.Helper()
	path, err := logic.Explain(t.Context(), puzzle)
	require.NoError(t, err)
	return path
}

func TestRateAndExplainGiveTheKnownRating(t *testing.T) {
	for _, known := range logic.KnownPuzzles(t) {
		result, err := logic.Rate(t.Context(), known.Puzzle)

		require.NoError(t, err)
		assert.Equal(t, known.Rating, result.Rating, known.Puzzle)
		assert.Equal(t, known.Hardest, result.Hardest, known.Puzzle)
		assert.False(t, result.AtLeast)
		assert.Equal(t, result, explain(t, known.Puzzle).Result, known.Puzzle)
	}
}

func TestAnExplanationFillsInTheAnswer(t *testing.T) {
	for _, known := range logic.KnownPuzzles(t) {
		grid := known.Puzzle
		for _, step := range explain(t, known.Puzzle).Steps {
			assert.NotEmpty(t, step.Cells)
			assert.NotEqual(t, len(step.Placements) == 0, len(step.Removals) == 0, "a step places or removes")
			for _, placed := range step.Placements {
				grid[placed.Cell] = placed.Digit
			}
		}
		assert.Equal(t, solver.Solve(known.Puzzle).Answer, grid)
	}
}

func TestRateUpToGivesUpOnlyAboveItsLimit(t *testing.T) {
	for _, known := range logic.KnownPuzzles(t) {
		assert.Equal(t, logic.RateUpTo(known.Puzzle, logic.MaxRating), logic.RateUpTo(known.Puzzle, known.Rating))
		for _, limit := range []logic.Rating{known.Rating - 1, known.Rating / 2} {
			bound := logic.RateUpTo(known.Puzzle, limit).Rating
			assert.Greater(t, bound, limit)
			assert.LessOrEqual(t, bound, known.Rating)
		}
	}
}

func TestPatternRatingsSurviveADisguise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, known := range logic.KnownPuzzles(t) {
		if known.Rating > 42 {
			continue
		}
		for range 20 {
			assert.Equal(t, known.Rating, logic.RateUpTo(known.Puzzle.Shuffled(random), logic.MaxRating).Rating)
		}
	}
}

func TestAPuzzleBeyondTheTechniquesIsRatedAtLeast(t *testing.T) {
	path := explain(t, beyond)

	assert.True(t, path.AtLeast)
	assert.Equal(t, "9.4", path.Rating.String())
}

func TestTheLastFewCellsAreTheEasiestPuzzle(t *testing.T) {
	grid := solver.Solve(beyond).Answer
	assert.Equal(t, logic.Result{}, logic.RateUpTo(grid, logic.MaxRating))

	grid[0], grid[1] = 0, 0
	assert.Equal(t, logic.MinRating, logic.RateUpTo(grid, logic.MaxRating).Rating)
}

func TestGridsWithoutOneSolutionComeToAnEnd(t *testing.T) {
	if testing.Short() {
		t.Skip("follows every chain on nearly empty grids")
	}
	random := rand.New(rand.NewPCG(2, 2))
	for _, grid := range []sudoku.Grid{{}, {1, 1}, sudokutest.Impossible, sudokutest.Ambiguous, sudokutest.Sparse(random)} {
		assert.True(t, explain(t, grid).AtLeast, grid)
	}
}

func TestACancelledCallStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	puzzle := logic.KnownPuzzle(t, logic.DynamicChains)
	answer := solver.Solve(puzzle).Answer

	_, err := logic.Rate(ctx, puzzle)
	assert.ErrorIs(t, err, context.Canceled)
	_, err = logic.Explain(ctx, puzzle)
	assert.ErrorIs(t, err, context.Canceled)
	_, err = logic.Hint(ctx, puzzle, answer)
	assert.ErrorIs(t, err, context.Canceled)
	_, err = logic.Justify(ctx, puzzle, answer, 0)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestDifficultiesMeetAtTheirBorders(t *testing.T) {
	for number, want := range map[float64]string{
		1.0: "easy", 1.5: "easy", 1.6: "medium", 2.5: "medium", 2.6: "hard", 3.9: "hard",
		4.0: "expert", 6.1: "expert", 6.2: "diabolical", 99: "diabolical",
	} {
		assert.Equal(t, want, logic.RatingOf(number).Difficulty().String(), number)
	}
}

func TestNamesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, technique := range logic.Techniques() {
		parsed, err := logic.ParseTechnique(technique.String())
		require.NoError(t, err)
		assert.Equal(t, technique, parsed)
	}
	technique, _ := logic.ParseTechnique("Naked_Pair")
	assert.Equal(t, logic.NakedPair, technique)
	difficulty, _ := logic.ParseDifficulty("HARD")
	assert.Equal(t, logic.Hard, difficulty)

	_, err := logic.ParseTechnique("trial")
	assert.Equal(t, "UNKNOWN_TECHNIQUE", refusal.Reason(err))
	_, err = logic.ParseDifficulty("")
	assert.ErrorContains(t, err, "difficulty")
}

func BenchmarkRate(b *testing.B) {
	for difficulty := logic.Easy; difficulty <= logic.Diabolical; difficulty++ {
		var puzzles []sudoku.Grid
		random := rand.New(rand.NewPCG(3, 3))
		for _, known := range logic.KnownPuzzles(b) {
			for i := 0; i < 100 && known.Rating.Difficulty() == difficulty; i++ {
				puzzles = append(puzzles, known.Puzzle.Shuffled(random))
			}
		}
		b.Run(difficulty.String(), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				logic.RateUpTo(puzzles[random.IntN(len(puzzles))], logic.MaxRating)
			}
		})
	}
}

func ExampleExplain() {
	puzzle := sudoku.MustParse("94....5.....2.7.....2.35.7.5..9..2...16...8.........5...95..4............7..83.6.")
	path, _ := logic.Explain(context.Background(), puzzle)
	fmt.Println(path.Rating, path.Rating.Difficulty())
	for _, step := range path.Steps {
		if step.Rating >= 30 {
			fmt.Printf("%s: %s\n", step.Technique, step.Sentence)
		}
	}
	// Output:
	// 3.2 hard
	// naked-pair: r2c7 and r3c7 can hold only 1 and 6 between them. Filling them uses those digits up for box 3. So r2c8 cannot be 1, and r2c9 cannot be 1 or 6.
	// x-wing: The 7s of rows 4 and 7 can go only in columns 5 and 9. However they are arranged, each of those columns gets one of them. So r5c9, r6c5 and r6c9 cannot be 7.
}
