package logic_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
)

func hint(t *testing.T, grid, answer sudoku.Grid) logic.Advice {
	t.Helper()
	advice, err := logic.Hint(t.Context(), grid, answer)
	require.NoError(t, err)
	return advice
}

func justify(t *testing.T, grid, answer sudoku.Grid, cell int) logic.Justification {
	t.Helper()
	why, err := logic.Justify(t.Context(), grid, answer, cell)
	require.NoError(t, err)
	return why
}

func TestAHintPointsOutAWrongEntryFirst(t *testing.T) {
	grid := logic.KnownPuzzle(t, logic.HiddenSingleInBox)
	answer := solver.Solve(grid).Answer
	for digit, why := range map[uint8]string{
		1: "row 1 already has its 1, in r1c5",
		9: "column 1 already has its 9, in r7c1",
		7: "box 1 already has its 7, in r3c2",
		2: "the puzzle cannot be finished with it",
	} {
		grid[0] = digit
		want := logic.Advice{Mistake: &logic.Candidate{Cell: 0, Digit: digit}, Sentence: fmt.Sprintf("The %d in r1c1 is wrong: %s.", digit, why)}
		assert.Equal(t, want, hint(t, grid, answer))
	}
}

func TestFollowingHintsSolvesAnyPuzzle(t *testing.T) {
	for _, puzzle := range []sudoku.Grid{logic.KnownPuzzle(t, logic.XYWing), logic.KnownPuzzle(t, logic.UniqueLoop), beyond} {
		if testing.Short() && puzzle == beyond {
			continue
		}
		grid, answer := puzzle, solver.Solve(puzzle).Answer
		for range sudoku.Cells - puzzle.Filled() {
			advice := hint(t, grid, answer)
			last := advice.Steps[len(advice.Steps)-1]
			require.Len(t, last.Placements, 1)
			assert.Equal(t, last.Sentence, advice.Sentence)
			hardest := slices.MaxFunc(advice.Steps, func(a, b logic.Step) int { return cmp.Compare(a.Rating, b.Rating) })
			assert.Equal(t, hardest.Technique.Lesson(), advice.Lesson)
			grid[last.Placements[0].Cell] = last.Placements[0].Digit
		}
		assert.Equal(t, answer, grid)
		assert.Empty(t, hint(t, grid, answer).Steps)
	}
}

func TestBeyondTheTechniquesAHintSaysThatItGivesADigitAway(t *testing.T) {
	grid, answer := beyond, solver.Solve(beyond).Answer
	for _, step := range explain(t, beyond).Steps {
		for _, placed := range step.Placements {
			grid[placed.Cell] = placed.Digit
		}
	}

	steps := hint(t, grid, answer).Steps

	last := steps[len(steps)-1]
	assert.Equal(t, logic.Trial, last.Technique)
	assert.Equal(t, logic.Trial, justify(t, grid, answer, last.Placements[0].Cell).Technique)
}

func TestAnEntryIsJustifiedByTheHardestStepToIt(t *testing.T) {
	puzzle := logic.KnownPuzzle(t, logic.XWing)
	grid, answer := puzzle, solver.Solve(puzzle).Answer
	var needed []logic.Technique
	lastCell := 0
	for grid != answer {
		steps := hint(t, grid, answer).Steps
		lastCell = steps[len(steps)-1].Placements[0].Cell
		why := justify(t, grid, answer, lastCell)
		assert.Zero(t, why.Skipped)
		needed = append(needed, why.Technique)
		grid[lastCell] = answer[lastCell]
	}
	assert.Equal(t, logic.XWing, slices.Max(needed))
	assert.Equal(t, logic.LastCell, needed[len(needed)-1])

	leap := justify(t, puzzle, answer, lastCell)
	assert.Equal(t, logic.XWing, leap.Technique)
	assert.Positive(t, leap.Skipped)
}

func TestWrongEntriesJustifyNothing(t *testing.T) {
	puzzle := logic.KnownPuzzle(t, logic.NakedPair)
	answer := solver.Solve(puzzle).Answer
	muddled := puzzle
	for cell, given := range puzzle {
		if given == 0 {
			muddled[cell] = answer[cell]%9 + 1
		}
	}
	cell := slices.Index(puzzle[:], 0)

	assert.Equal(t, justify(t, puzzle, answer, cell), justify(t, muddled, answer, cell))
}
