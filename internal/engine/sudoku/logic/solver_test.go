package logic

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/sudoku"
	brute "github.com/parlor/parlor/internal/engine/sudoku/solver"
)

// A path meets rare techniques rarely, so this asks every rung at every point past the singles.
func TestNoRungEverContradictsTheAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var found TechniqueSet
	for _, known := range KnownPuzzles(t) {
		if testing.Short() && known.Rating > 62 {
			continue
		}
		puzzle := known.Puzzle.Shuffled(random)
		answer := brute.Solve(puzzle).Answer
		s := newNarrator(&puzzle)
		for more := true; more; more = s.step(ladder) {
			s.sweepSingles()
			for _, r := range ladder {
				s.found.technique = 0
				if r.find(s); s.hasFound() {
					requireTrue(t, s.found.describe(), answer)
					assert.GreaterOrEqual(t, s.found.rating, r.floor)
					found |= 1 << s.found.technique
				}
			}
		}
		found |= s.result.Used
		s.release()
	}
	// Wherever a direct claiming exists, so does a direct pointing, which is preferred.
	if !testing.Short() {
		assert.Equal(t, Techniques(), (found | 1<<DirectClaiming).List())
	}
}

func requireTrue(t *testing.T, step Step, answer sudoku.Grid) {
	t.Helper()
	for _, placed := range step.Placements {
		require.Equal(t, answer[placed.Cell], placed.Digit, step.Sentence)
	}
	for _, removed := range step.Removals {
		require.NotEqual(t, answer[removed.Cell], removed.Digit, step.Sentence)
	}
}

func TestDirectClaimingPlacesADigit(t *testing.T) {
	s := newNarrator(&sudoku.Grid{})
	defer s.release()
	s.remove(0, house(9*row).at(0b111111000))
	s.remove(0, house(9*row+1).at(0b111101000))

	require.True(t, s.offerLock(DirectClaiming, lock{digit: 0, base: 9 * row, cover: 9 * box}))

	assert.Equal(t, "The 1 of row 1 can go only in r1c1, r1c2 or r1c3. Whichever it is, that is the 1 of box 1 too. "+
		"That rules it out of r2c1, r2c2 and r2c3, and leaves row 2 one place for it. So r2c5 is 1.",
		s.found.describe().Sentence)
}

func TestAReusedSolverForgetsItsLastStep(t *testing.T) {
	puzzle := KnownPuzzle(t, HiddenSingleInLine)
	s := &solver{limit: MaxRating}
	s.load(&puzzle)
	require.True(t, s.step(ladder))
	s.load(&puzzle)
	assert.False(t, s.hasFound(), "a harder step would be turned down in favour of the old one")
}

func TestFloorsNeverFallAlongTheLadder(t *testing.T) {
	for i, r := range ladder[1:] {
		assert.GreaterOrEqual(t, r.floor, ladder[i].floor)
	}
}

func TestRatingAllocatesNothing(t *testing.T) {
	// The count includes what the runtime allocates in the background. Averaged over many runs, that rounds down to 0.
	const runs = 30
	s := &solver{limit: MaxRating} // not from the pool, which drops items under the race detector
	for _, technique := range []Technique{HiddenSingleInLine, UniqueLoop, BivalueGrave, ForcingChain, DynamicChains} {
		puzzle := KnownPuzzle(t, technique)
		assert.Zero(t, testing.AllocsPerRun(runs, func() {
			s.load(&puzzle)
			for s.stride() {
				continue
			}
		}), technique)
	}
}

func TestShiftsFindTheSameSinglesAsCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 2000 {
		var set, inBox, inLine cells
		for range random.IntN(40) {
			set = set.or(only(random.IntN(81)))
		}
		for h, in := range houseCells {
			switch here := set.and(in); {
			case here.count() != 1:
			case house(h).kind() == box:
				inBox = inBox.or(here)
			default:
				inLine = inLine.or(here)
			}
		}
		require.Equal(t, inBox, set.aloneInBox())
		require.Equal(t, inLine, set.aloneInLine())
	}
}

func TestLongerChainsAreRatedHigher(t *testing.T) {
	for claims, want := range map[int]Rating{4: 0, 6: 0, 7: 1, 8: 1, 10: 2, 14: 3, 15: 4, 18: 4, 26: 5, 34: 6, 50: 7, 51: 8} {
		assert.Equal(t, want, lengthBonus(claims), claims)
	}
}
