package generator

import (
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
	"github.com/parlor/parlor/internal/refusal"
)

// hopeless passes Validate, but no search will meet it.
var hopeless = Spec{MinRating: 99, Symmetry: Full}

func take(t *testing.T, spec Spec, seed int64, options Options) (puzzles []Puzzle) {
	t.Helper()
	for puzzle, err := range Stream(t.Context(), spec, chance.FromInt(seed), options) {
		require.NoError(t, err)
		puzzles = append(puzzles, puzzle)
	}
	require.Len(t, puzzles, int(options.Count))
	return puzzles
}

// sound returns puzzles that it has checked for all that every puzzle promises.
func sound(t *testing.T, spec Spec, count int64) []Puzzle {
	t.Helper()
	if testing.Short() {
		count = max(count/10, 1)
	}
	puzzles := take(t, spec, 1, Options{Count: count})
	for _, p := range puzzles {
		solutions, answer := sudokutest.Solve(p.Problem)
		require.Equal(t, 1, solutions, "%v", p.Problem)
		require.Equal(t, answer, p.Answer)
		rated, err := logic.Rate(t.Context(), p.Problem)
		require.NoError(t, err)
		require.Equal(t, rated, p.Result, "%v", p.Problem)
		require.False(t, p.AtLeast)
	}
	return puzzles
}

func TestEachDifficultyHasOneAnswerAndARatingInItsBand(t *testing.T) {
	for difficulty, band := range map[logic.Difficulty][2]logic.Rating{
		logic.Easy: {10, 15}, logic.Medium: {16, 25}, logic.Hard: {26, 39}, logic.Expert: {40, 61}, logic.Diabolical: {62, 120},
	} {
		for _, p := range sound(t, Spec{Difficulty: difficulty}, 60) {
			assert.True(t, p.Rating >= band[0] && p.Rating <= band[1], "%v is rated %v", difficulty, p.Rating)
		}
	}
}

func TestARangeOfRatingsIsKept(t *testing.T) {
	for _, band := range [][2]logic.Rating{{10, 10}, {12, 12}, {15, 15}, {23, 23}, {25, 25}, {20, 30}, {42, 44}, {70, 73}} {
		for _, p := range sound(t, Spec{MinRating: band[0], MaxRating: band[1]}, 5) {
			assert.True(t, p.Rating >= band[0] && p.Rating <= band[1], "%v is outside %v", p.Rating, band)
		}
	}
}

func TestATechniqueIsOnThePath(t *testing.T) {
	for _, spec := range []Spec{
		{Technique: logic.HiddenSingleInLine}, {Technique: logic.NakedSingle}, {Technique: logic.XWing},
		{Technique: logic.UniqueRectangle}, {Technique: logic.NakedPair, Difficulty: logic.Expert},
	} {
		for _, p := range sound(t, spec, 3) {
			path, err := logic.Explain(t.Context(), p.Problem)
			require.NoError(t, err)
			var used []logic.Technique
			for _, step := range path.Steps {
				used = append(used, step.Technique)
			}
			assert.Contains(t, used, spec.Technique)
			if _, high := spec.Technique.Band(); spec.Difficulty == 0 {
				assert.LessOrEqual(t, p.Rating, high)
			} else {
				assert.Equal(t, spec.Difficulty, p.Rating.Difficulty())
			}
		}
	}
}

func TestGivensHaveTheirSymmetry(t *testing.T) {
	// Where each symmetry takes r1c2 and r3c4.
	for symmetry, images := range map[Symmetry][2][]int{
		HalfTurn:    {{79}, {59}},
		QuarterTurn: {{17, 79, 63}, {33, 59, 47}},
		Mirror:      {{7}, {23}},
		Flip:        {{73}, {57}},
		Diagonal:    {{9}, {29}},
		Full:        {{7, 9, 17, 63, 71, 73, 79}, {23, 29, 33, 47, 51, 57, 59}},
	} {
		for _, difficulty := range []logic.Difficulty{logic.Easy, logic.Hard} {
			for _, p := range sound(t, Spec{Difficulty: difficulty, Symmetry: symmetry}, 10) {
				for i, cell := range []int{1, 21} {
					for _, image := range images[i] {
						require.Equal(t, p.Problem[cell] == 0, p.Problem[image] == 0, "%v: %v", symmetry, p.Problem)
					}
				}
			}
		}
	}
}

// shape is the same for a full grid and all its shuffles: for each pair of digits, the rectangles
// over two boxes that they fill, as a histogram.
func shape(g sudoku.Grid) (histogram [10]int) {
	var rectangles [10][10]int
	for a := range sudoku.Cells {
		for d := range a {
			b, c := 9*sudoku.Row(a)+sudoku.Column(d), 9*sudoku.Row(d)+sudoku.Column(a)
			if g[a] == g[d] && g[b] == g[c] && g[a] < g[b] {
				rectangles[g[a]][g[b]]++
			}
		}
	}
	for _, counts := range rectangles {
		for _, count := range counts {
			histogram[count]++
		}
	}
	return histogram
}

func TestAnswersAreNotShufflesOfAFewGrids(t *testing.T) {
	random, shapes := chance.FromInt(1).Rand(), map[[10]int]bool{}
	for _, p := range take(t, Spec{Difficulty: logic.Easy}, 2, Options{Count: 200}) {
		require.Equal(t, shape(p.Answer), shape(p.Answer.Shuffled(random)))
		shapes[shape(p.Answer)] = true
	}
	assert.Greater(t, len(shapes), 50)
}

// golden holds the first puzzle of seed 1, and a digest of the first twenty. Stored seeds and
// published dailies rest on these: a change needs a new Version.
var golden = []struct {
	spec          Spec
	first, digest string
}{
	{Spec{Difficulty: logic.Easy}, "6..3.4...........47....2.9..5..1...9...6.....1.4.9.576.....5....3......7.9....841", "0abd825d1751dea3"},
	{Spec{Difficulty: logic.Medium}, ".2..34....956...28......6..73...2.....1......2..8..5...48..3......4.1..9....9.7..", "e42acfd03e1dc885"},
	{Spec{Difficulty: logic.Hard}, ".574...1..1...265........482..95....4.....7....8....2......3..1.....4.6.6.....8.9", "ef4a67c7790b718f"},
	{Spec{Difficulty: logic.Expert}, "41...8.....35..1...75....6..3....4.....1..5...2...58..6...83.1.28..........4.62.5", "650b269acc1a605d"},
	{Spec{Difficulty: logic.Diabolical}, ".2..34....956...28....8.6...3...2...5.1......2..8..5...4...3......4.1..9....9.7..", "ddd5b8745e8ab28a"},
	{Spec{Technique: logic.Pointing, Symmetry: HalfTurn}, "9...2..8..7...1......35.6...81.....6.56...19.4.....75...5.73......4...6..1..6...2", "68a979dc64965293"},
	{Spec{MaxRating: 12, Symmetry: Full}, "6..384..5.2..7..6...35.21..3.64172.997.6.8.131.42935.6..71.59...3..2..5.2..736..1", "a1012707412668c7"},
}

func TestASeedGivesTheSamePuzzlesOnEveryPathAndAnyThreads(t *testing.T) {
	require.Equal(t, 1, Version)
	defer func(path solver.Path) { fastest = path }(fastest)
	for i, path := range solver.Paths() {
		if testing.Short() && i > 0 {
			break
		}
		fastest = path
		for _, want := range golden {
			for _, threads := range []int{1, 3} {
				puzzles, digest := take(t, want.spec, 1, Options{Count: 20, Threads: threads}), sha256.New()
				for _, p := range puzzles {
					fmt.Fprintln(digest, p.Problem, p.Rating)
				}
				assert.Equal(t, want.first+" "+want.digest, fmt.Sprintf("%v %.8x", puzzles[0].Problem, digest.Sum(nil)),
					"%+v on %v, %d threads", want.spec, path, threads)
			}
		}
	}
}

func TestGenerateGivesAnyPuzzleOfTheStream(t *testing.T) {
	// The count is beyond what a stream works ahead.
	spec := Spec{Difficulty: logic.Medium}
	puzzles := take(t, spec, 3, Options{Count: 1100, Threads: 1})
	for _, n := range []int64{0, 1, 64, 1099} {
		alone, err := Generate(t.Context(), spec, chance.FromInt(3), n)
		require.NoError(t, err)
		assert.Equal(t, puzzles[n], alone)
	}
	assert.NotEqual(t, puzzles[0], take(t, spec, 4, Options{Count: 1})[0])
}

func TestAnEndlessStreamEndsWithItsReader(t *testing.T) {
	read := 0
	for _, err := range Stream(t.Context(), Spec{}, chance.FromInt(1), Options{Threads: 4}) {
		require.NoError(t, err)
		if read++; read == 3 {
			break
		}
	}
	stacks := make([]byte, 1<<20)
	assert.NotContains(t, string(stacks[:runtime.Stack(stacks, true)]), "(*workshop).serve")
}

func streamError(ctx context.Context, spec Spec, options Options) (last error) {
	for _, err := range Stream(ctx, spec, chance.FromInt(1), options) {
		last = err
	}
	return last
}

func TestAHopelessRequestEndsAtItsTimeLimit(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, alone := Generate(ctx, hopeless, chance.FromInt(1), 0)
	for _, err := range []error{
		alone,
		streamError(ctx, hopeless, Options{Count: 5}),
		streamError(t.Context(), hopeless, Options{Count: 5, Patience: 20 * time.Millisecond}),
	} {
		assert.Equal(t, "TIME_LIMIT_REACHED", refusal.Reason(err))
		assert.ErrorContains(t, err, "found no puzzle rated 9.9 to 12.0 with full symmetry within the time limit")
	}
}

func TestCancellingIsNoRefusal(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Generate(ctx, hopeless, chance.FromInt(1), 0)
	assert.ErrorIs(t, err, context.Canceled)
	assert.ErrorIs(t, streamError(ctx, hopeless, Options{}), context.Canceled)
}

func TestAContradictionIsRefusedAtOnce(t *testing.T) {
	for want, spec := range map[string]Spec{
		"the lowest rating, 4.0, is above the highest, 3.0": {MinRating: 40, MaxRating: 30},
		"easy puzzles are rated 1.0 to 1.5, not 3.0":        {Difficulty: logic.Easy, MinRating: 30},
		"needs x-wing is rated at least 3.2":                {Difficulty: logic.Medium, Technique: logic.XWing},
		"no technique is rated 1.3 to 1.4":                  {MinRating: 13, MaxRating: 14},
		"no technique is rated 11.0 to 12.0":                {MinRating: 110},
		"ratings go from 1.0 to 12.0, not to 0.5":           {MaxRating: 5},
		"there is no difficulty 6":                          {Difficulty: 6},
		"there is no symmetry 7":                            {Symmetry: 7},
		"no puzzle can be made to need":                     {Technique: logic.Trial},
	} {
		_, err := Generate(t.Context(), spec, chance.FromInt(1), 0)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, "IMPOSSIBLE_PUZZLE", refusal.Reason(err))
		assert.Equal(t, err, spec.Validate())
		assert.Equal(t, err, streamError(t.Context(), spec, Options{}))
	}
}
