package breaker

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/refusal"
)

var largest = mastermind.Shape{Pegs: 8, Colors: 12}

// board reads rows such as "0011 1 0, 0234 0 2".
func board(t *testing.T, text string) (rows []mastermind.Row) {
	t.Helper()
	for line := range strings.SplitSeq(text, ",") {
		var row mastermind.Row
		var guess string
		_, err := fmt.Sscan(line, &guess, &row.Exact, &row.Partial)
		require.NoError(t, err)
		row.Guess, err = mastermind.Shape{Pegs: len(guess), Colors: 12}.ParseCode(guess)
		require.NoError(t, err)
		rows = append(rows, row)
	}
	return rows
}

func randomRows(shape mastermind.Shape, n int, r *rand.Rand) (rows []mastermind.Row) {
	secret := shape.RandomCode(r)
	for range n {
		guess := shape.RandomCode(r)
		rows = append(rows, mastermind.Row{Guess: guess, Feedback: mastermind.Judge(secret, guess)})
	}
	return rows
}

func expired(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	t.Cleanup(cancel)
	return ctx
}

func TestSuggestFollowsKnuthsOwnExample(t *testing.T) {
	// The game in his paper, with colors counted from 0: the secret is 2521.
	rows := board(t, "0011 1 0, 0233 0 1, 2415 1 2, 0351 1 1")
	for i, left := range []int{1296, 256, 44, 7} {
		got, err := Suggest(t.Context(), Question{Shape: mastermind.Classic.Shape, Rows: rows[:i], Strategy: Knuth})
		require.NoError(t, err)
		assert.Equal(t, Suggestion{Guess: rows[i].Guess, Exact: true, CodesLeft: left}, got)
	}
}

func TestFollowingSuggestReachesTheStrategysTotal(t *testing.T) {
	space := tally.NewSpace(mastermind.Easy.Shape)
	var total func(q Question, secrets []tally.Code) int
	total = func(q Question, secrets []tally.Code) int {
		got, err := Suggest(t.Context(), q)
		require.NoError(t, err)
		require.True(t, got.Exact)
		require.Len(t, secrets, got.CodesLeft)
		sum, rows := len(secrets), slices.Clip(q.Rows)
		for _, part := range space.Parts(secrets, tally.Pack(got.Guess))[:space.Win] {
			if len(part) > 0 {
				q.Rows = append(rows, mastermind.Row{Guess: got.Guess, Feedback: mastermind.Judge(space.Unpack(part[0]), got.Guess)})
				sum += total(q, part)
			}
		}
		return sum
	}
	for s, want := range map[Strategy]int{Best: 2359, Knuth: 2451, MostParts: 2407} {
		assert.Equal(t, want, total(Question{Shape: space.Shape, Strategy: s}, space.All()))
	}
}

func TestTheCensusAgreesWithListingEveryCode(t *testing.T) {
	r := chance.FromInt(1).Rand()
	for _, shape := range []mastermind.Shape{
		{Pegs: 3, Colors: 12}, {Pegs: 5, Colors: 5}, {Pegs: 8, Colors: 3}, {Pegs: 5, Colors: 7, NoDuplicates: true},
	} {
		space := tally.NewSpace(shape)
		for i := range 40 {
			rows := randomRows(shape, i%6, r)
			if i%3 == 0 {
				rows = slices.Concat(rows, randomRows(shape, 4, r)) // of another secret
			}
			listed, wantErr := fromList(t.Context(), space, rows)
			counted, err := fromCensus(t.Context(), space, rows)
			require.Equal(t, wantErr, err)
			if err == nil {
				require.Equal(t, listed.count, counted.count)
				require.True(t, slices.Equal(listed.position.Secrets, counted.sample(t.Context(), shape.Size())))
			}
		}
	}
}

func TestTheLargestShapeIsCountedExactly(t *testing.T) {
	for text, want := range map[string]int{
		"00000000 0 0": 214358881,    // 11^8
		"00000000 3 0": 56 * 161051,  // C(8,3) 11^5
		"01234567 0 8": 14833,        // the derangements of eight
		"ba987654 8 0": 1,            // cracked
		"00001111 0 0": 100_000_000,  // 10^8
		"0123456b 7 0": 8 * (12 - 1), // one peg of another color
	} {
		got, err := Suggest(t.Context(), Question{Shape: largest, Rows: board(t, text)})
		require.NoError(t, err)
		assert.Equal(t, want, got.CodesLeft, text)
		assert.False(t, got.Estimated)
		assert.Equal(t, want == 1, got.Exact)
	}
}

func TestEachStrategyBreaksLargeCodes(t *testing.T) {
	r := chance.FromInt(2).Rand()
	for s, shape := range map[Strategy]mastermind.Shape{
		Best: largest, Knuth: {Pegs: 8, Colors: 9, NoDuplicates: true}, MostParts: {Pegs: 6, Colors: 9},
	} {
		q, secret := Question{Shape: shape, Strategy: s}, shape.RandomCode(r)
		for !slices.ContainsFunc(q.Rows, mastermind.Row.Cracked) {
			require.Less(t, len(q.Rows), 12)
			got, err := Suggest(t.Context(), q)
			require.NoError(t, err)
			require.NoError(t, shape.Check(got.Guess))
			q.Rows = append(q.Rows, mastermind.Row{Guess: got.Guess, Feedback: mastermind.Judge(secret, got.Guess)})
		}
	}
}

func TestTheFirstRowThatNoCodeFitsIsNamed(t *testing.T) {
	for _, c := range []struct {
		shape                 mastermind.Shape
		rows, reason, message string
	}{
		{mastermind.Classic.Shape, "0000 0 1", "CONTRADICTORY_FEEDBACK", "row 1: no code gives"},
		{mastermind.Classic.Shape, "0011 0 0, 2233 0 0, 0123 1 0, 4455 2 2", "CONTRADICTORY_FEEDBACK", "row 3: "},
		{mastermind.Classic.Shape, "0011 0 0, 2345 3 1", "IMPOSSIBLE_FEEDBACK", "row 2: "},
		{mastermind.Classic.Shape, "0011 0 0, 0011 1 0, 2345 3 1", "CONTRADICTORY_FEEDBACK", "row 2: "},
		{mastermind.Classic.Shape, "0011 3 2", "IMPOSSIBLE_FEEDBACK", "row 1: "},
		{mastermind.Classic.Shape, "0011 0 0, 0016 0 0", "COLOR_OUT_OF_RANGE", "row 2: "},
		{mastermind.Classic.Shape, "001 0 0", "WRONG_CODE_LENGTH", "row 1: "},
		{mastermind.BullsAndCows.Shape, "0011 0 0", "DUPLICATE_COLOR", "row 1: "},
		{mastermind.Classic.Shape, strings.Repeat("0011 0 0,", 30) + "0011 0 0", "TOO_MANY_ROWS", "at most 30"},
		{largest, "01234567 2 2, 89ab89ab 0 0, 01234567 1 3, 00000000 0 0", "CONTRADICTORY_FEEDBACK", "row 3: "},
	} {
		_, err := Suggest(t.Context(), Question{Shape: c.shape, Rows: board(t, c.rows)})
		assert.Equal(t, c.reason, refusal.Reason(err), c.rows)
		assert.ErrorContains(t, err, c.message)
	}
}

func TestASearchOutOfTimeClaimsNoProof(t *testing.T) {
	rows := board(t, "01234 0 2, 15567 1 1")
	for _, s := range []Strategy{Best, Knuth, MostParts} {
		got, err := Suggest(expired(t), Question{Shape: mastermind.Hard.Shape, Rows: rows, Strategy: s, Effort: Thorough})
		require.NoError(t, err)
		assert.False(t, got.Exact)
		assert.NoError(t, mastermind.Hard.Check(got.Guess))
	}

	rows = board(t, "00112233 1 2")
	got, err := Suggest(expired(t), Question{Shape: largest, Rows: rows, Effort: Thorough})
	require.NoError(t, err)
	assert.True(t, got.Estimated)
	assert.False(t, got.Exact)
	assert.True(t, mastermind.Fits(got.Guess, rows))

	// Too late to tell a contradiction from a rare code.
	_, err = Suggest(expired(t), Question{Shape: largest, Rows: board(t, "01234567 2 2, 01234567 1 3")})
	assert.Equal(t, "TIME_LIMIT_REACHED", refusal.Reason(err))
}

func TestMoreEffortProvesMore(t *testing.T) {
	q := Question{Shape: mastermind.Medium.Shape, Rows: board(t, "0011 1 0")}
	quick, err := Suggest(t.Context(), q)
	require.NoError(t, err)
	assert.False(t, quick.Exact)

	q.Rows, q.Effort = board(t, "0011 1 0, 2234 1 1"), Thorough
	thorough, err := Suggest(t.Context(), q)
	require.NoError(t, err)
	assert.True(t, thorough.Exact)
}

func TestACancelledCallFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, shape := range []mastermind.Shape{mastermind.Hard.Shape, largest} {
		_, err := Suggest(ctx, Question{Shape: shape})
		assert.ErrorIs(t, err, context.Canceled)
	}
}

func TestAReviewCountsTheCodesAroundEachGuess(t *testing.T) {
	shape, rows := mastermind.Classic.Shape, board(t, "0011 1 0, 0233 0 1, 2415 1 2, 0351 1 1, 2521 4 0")
	grades, err := Review(t.Context(), shape, rows, Thorough)
	require.NoError(t, err)
	left, possible := []int{1296, 256, 44, 7, 1, 1}, []bool{true, true, true, false, true}
	for i, grade := range grades {
		best, err := Suggest(t.Context(), Question{Shape: shape, Rows: rows[:i], Effort: Thorough})
		require.NoError(t, err)
		grade.Loss = Loss{} // loss_test.go checks it
		assert.Equal(t, Grade{CodesBefore: left[i], CodesAfter: left[i+1], Possible: possible[i], Best: best.Guess, Exact: true}, grade)
	}
	assert.Len(t, grades, len(rows))
}
