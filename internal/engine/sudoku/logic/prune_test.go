package logic

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	brute "github.com/parlor/parlor/internal/engine/sudoku/solver"
)

func TestAHintIsTheEasiestStepAndThenOnlyWhatTheNextDigitNeeds(t *testing.T) {
	var whole, shown int
	for _, known := range KnownPuzzles(t) {
		if known.Rating >= prunedBelow {
			continue
		}
		grid, answer := known.Puzzle, brute.Solve(known.Puzzle).Answer
		for grid != answer {
			s := newNarrator(&grid)
			start := s.board
			var path []Step
			for s.empty == start.empty && s.step(ladder) {
				path = append(path, s.found.describe())
			}
			advice, err := Hint(t.Context(), grid, answer)
			require.NoError(t, err)
			placed := path[len(path)-1].Placements
			require.Equal(t, path[0], advice.Steps[0])
			require.Equal(t, placed, advice.Steps[len(advice.Steps)-1].Placements)

			s.board = start
			for _, step := range advice.Steps {
				requireTrue(t, step, answer)
				requireSingleHolds(t, &s.board, step)
				for _, removed := range step.Removals {
					require.True(t, s.candidates[removed.Cell].has(int(removed.Digit-1)), "removed twice: %s", step.Sentence)
					s.remove(int(removed.Digit-1), only(removed.Cell))
				}
			}
			s.release()
			if len(path) > 2 {
				whole, shown = whole+len(path), shown+len(advice.Steps)
			}
			grid[placed[0].Cell] = placed[0].Digit
		}
	}
	t.Logf("hints of more than two steps show %d of %d", shown, whole)
	assert.Less(t, shown, whole*2/3)
}

// requireSingleHolds checks a single against the marks that the hint's own steps have left.
func requireSingleHolds(t *testing.T, b *board, step Step) {
	t.Helper()
	if slices.Contains([]Technique{HiddenSingleInBox, HiddenSingleInLine, NakedSingle}, step.Technique) {
		placed := step.Placements[0]
		_, alone := houseWhereAlone(b.places[placed.Digit-1], placed.Cell)
		require.True(t, alone || b.candidates[placed.Cell].single(), step.Sentence)
	}
}
