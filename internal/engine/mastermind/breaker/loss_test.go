package breaker

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/refusal"
)

// bruteForce finds totals of guesses by the rules alone: it tries every code at every step. A set of
// secrets has a bit for each of up to 64 codes.
type bruteForce struct {
	codes []mastermind.Code
	parts [][]uint64 // for each guess, the secrets that give each reply but the win
	known map[uint64]int
}

func newBruteForce(shape mastermind.Shape) bruteForce {
	b, space := bruteForce{known: map[uint64]int{}}, tally.NewSpace(shape)
	for _, code := range space.All() {
		b.codes = append(b.codes, space.Unpack(code))
	}
	for _, guess := range b.codes {
		byReply := map[mastermind.Feedback]uint64{}
		for i, secret := range b.codes {
			byReply[mastermind.Judge(secret, guess)] |= 1 << i
		}
		delete(byReply, mastermind.Feedback{Exact: shape.Pegs})
		b.parts = append(b.parts, slices.Collect(maps.Values(byReply)))
	}
	return b
}

func (b bruteForce) best(secrets uint64) int {
	if secrets != 0 && b.known[secrets] == 0 {
		best := math.MaxInt
		for guess, parts := range b.parts {
			if !slices.ContainsFunc(parts, func(part uint64) bool { return secrets&part == secrets }) {
				best = min(best, b.after(secrets, guess))
			}
		}
		b.known[secrets] = best
	}
	return b.known[secrets]
}

func (b bruteForce) after(secrets uint64, guess int) int {
	total := bits.OnesCount64(secrets)
	for _, part := range b.parts[guess] {
		total += b.best(secrets & part)
	}
	return total
}

func (b bruteForce) lost(rows []mastermind.Row, guess mastermind.Code) float64 {
	var secrets uint64
	for i, code := range b.codes {
		if mastermind.Fits(code, rows) {
			secrets |= 1 << i
		}
	}
	index := slices.IndexFunc(b.codes, func(code mastermind.Code) bool { return slices.Equal(code, guess) })
	return float64(b.after(secrets, index)-b.best(secrets)) / float64(bits.OnesCount64(secrets))
}

var smallShapes = []mastermind.Shape{
	{Pegs: 2, Colors: 2}, {Pegs: 2, Colors: 6}, {Pegs: 3, Colors: 4}, {Pegs: 5, Colors: 2},
	{Pegs: 3, Colors: 5, NoDuplicates: true},
}

func TestEveryGuessLosesWhatBruteForceSays(t *testing.T) {
	r := chance.FromInt(1).Rand()
	for _, shape := range smallShapes {
		brute := newBruteForce(shape)
		for n := range 8 {
			rows := randomRows(shape, n%4, r)
			for _, guess := range brute.codes {
				loss, err := GradeGuess(t.Context(), shape, rows, guess)
				require.NoError(t, err)
				lost := brute.lost(rows, guess)
				require.Equal(t, Loss{Regret: lost, Least: lost, Most: lost, Best: loss.Best, Exact: true}, loss, "%v after %v", guess, rows)
				require.Zero(t, brute.lost(rows, loss.Best))
			}
		}
	}
}

// Small shapes take the path of the large ones here, where brute force can check its claims.
func TestBoundsFromACensusHoldTheTrueLoss(t *testing.T) {
	r, exact, inexact := chance.FromInt(2).Rand(), 0, 0
	for _, shape := range smallShapes {
		brute := newBruteForce(shape)
		for n := range 60 {
			rows, guess := randomRows(shape, n%4, r), shape.RandomCode(r)
			left, err := fromCensus(t.Context(), tally.NewSpace(shape), rows)
			require.NoError(t, err)
			loss, bestProved := left.grade(t.Context(), rows, tally.Pack(guess), Quick)
			lost := brute.lost(rows, guess)
			require.IsNonDecreasing(t, []float64{0, loss.Least, lost, loss.Most, 1})
			require.IsNonDecreasing(t, []float64{loss.Least, loss.Regret, loss.Most})
			if bestProved {
				require.Zero(t, brute.lost(rows, loss.Best))
			}
			if loss.Exact {
				require.Equal(t, lost, loss.Regret)
				exact++
			} else {
				inexact++
			}
		}
	}
	assert.Positive(t, exact)
	assert.Positive(t, inexact)
}

func TestBoundsFromAShortSearchHoldTheTrueLoss(t *testing.T) {
	shape, r, inexact := mastermind.Shape{Pegs: 5, Colors: 4}, chance.FromInt(3).Rand(), 0
	for n := range 12 {
		rows, guess := randomRows(shape, n%2, r), shape.RandomCode(r)
		left, err := deduce(t.Context(), shape, rows)
		require.NoError(t, err)
		proved, _ := left.grade(t.Context(), rows, tally.Pack(guess), Thorough)
		require.True(t, proved.Exact)
		quick, _ := left.grade(t.Context(), rows, tally.Pack(guess), Quick)
		hurried, _ := left.grade(expired(t), rows, tally.Pack(guess), Thorough)
		for _, loss := range []Loss{quick, hurried} {
			require.IsNonDecreasing(t, []float64{loss.Least, proved.Regret, loss.Most})
			require.NoError(t, shape.Check(loss.Best))
			if !loss.Exact {
				inexact++
			}
		}
	}
	assert.Positive(t, inexact)
}

func TestARepeatedGuessLosesAWholeGuessOnAnyShape(t *testing.T) {
	for _, shape := range []mastermind.Shape{mastermind.Easy.Shape, mastermind.Hard.Shape, largest} {
		rows := randomRows(shape, 1, chance.FromInt(1).Rand())
		left, err := deduce(t.Context(), shape, rows)
		require.NoError(t, err)
		loss, _ := left.grade(t.Context(), rows, tally.Pack(rows[0].Guess), Quick)
		assert.Equal(t, []float64{1, 1, 1}, []float64{loss.Least, loss.Regret, loss.Most}, shape)
	}
}

func TestThePerfectBotLosesNothingOnAnyPreset(t *testing.T) {
	for name, settings := range mastermind.Presets {
		for seed := range 3 {
			grades, err := Review(t.Context(), settings.Shape, playOut(t, settings, seed, engine.Perfect), Quick)
			require.NoError(t, err)
			for _, grade := range grades {
				assert.Zero(t, grade.Loss.Regret, name)
				assert.True(t, grade.Loss.Exact || name == "hard", name)
			}
		}
	}
}

func TestRegretFallsWithEachLevel(t *testing.T) {
	weaker := 1.0
	for level := engine.Beginner; level <= engine.Perfect; level++ {
		var sum, guesses float64
		for seed := range 40 {
			rows := playOut(t, mastermind.Medium, seed, level)
			grades, err := Review(t.Context(), mastermind.Medium.Shape, rows, Quick)
			require.NoError(t, err)
			for _, grade := range grades {
				sum, guesses = sum+grade.Loss.Regret, guesses+1
			}
		}
		assert.Less(t, sum/guesses, weaker, "level %d", level)
		weaker = sum / guesses
	}
}

func TestAReviewGradesAsGradeGuessDoes(t *testing.T) {
	shape, rows := mastermind.Classic.Shape, board(t, "0011 1 0, 0233 0 1, 2415 1 2, 0351 1 1, 2521 4 0")
	grades, err := Review(t.Context(), shape, rows, Careful)
	require.NoError(t, err)
	for i, row := range rows {
		loss, err := GradeGuess(t.Context(), shape, rows[:i], row.Guess)
		require.NoError(t, err)
		assert.Equal(t, loss, grades[i].Loss)
	}
}

func TestGradeGuessRefusesBadCodesAndDoesNotHurry(t *testing.T) {
	_, err := GradeGuess(t.Context(), mastermind.Classic.Shape, nil, mastermind.Code{0, 1, 2, 6})
	assert.Equal(t, "COLOR_OUT_OF_RANGE", refusal.Reason(err))
	_, err = GradeGuess(expired(t), mastermind.Classic.Shape, nil, mastermind.Code{0, 1, 2, 3})
	assert.Error(t, err)
}

func BenchmarkReview(b *testing.B) {
	for _, name := range []string{"classic", "medium"} {
		settings := mastermind.Presets[name]
		var games [][]mastermind.Row
		for seed := range int64(50) {
			rows, err := PlayOut(b.Context(), settings, chance.FromInt(seed), engine.Classic)
			require.NoError(b, err)
			games = append(games, rows)
		}
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				_, err := Review(b.Context(), settings.Shape, games[i%len(games)], Careful)
				require.NoError(b, err)
			}
		})
	}
}
