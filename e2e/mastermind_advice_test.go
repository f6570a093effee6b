package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

// classicBoard asks about rows such as "0011 XO" on 4 x 6.
func classicBoard(rows ...string) *mastermindv1.SuggestRequest {
	req := &mastermindv1.SuggestRequest{Preset: mastermindv1.Preset_PRESET_CLASSIC}
	for _, row := range rows {
		code, pattern, _ := strings.Cut(row, " ")
		req.Guesses = append(req.Guesses, &mastermindv1.Guess{
			Code: pegsOf(code), Exact: int32(strings.Count(pattern, "X")), Partial: int32(strings.Count(pattern, "O")),
		})
	}
	return req
}

func TestMastermindSuggestPlaysKnuthsExample(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m := pegboardOn(t, conn)
		rows := []string{"0011 X", "0233 O", "2415 XOO", "0351 XO", "2521 XXXX"}
		for i, left := range []int{1296, 256, 44, 7, 1} {
			req := classicBoard(rows[:i]...)
			req.Strategy = mastermindv1.Strategy_STRATEGY_KNUTH
			reply := must(m.Suggest(t.Context(), req))(t)
			assert.Equal(t, rows[i][:4], pegText(reply.GetCode()))
			assert.EqualValues(t, left, reply.GetCodesLeft())
			assert.True(t, reply.GetExact())
		}
	})
}

func TestMastermindSuggestSaysWhatItHasProved(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := pegboardOn(t, conn), guest(t, conn, "Ann")
		assert.True(t, must(m.Suggest(ann, classicBoard()))(t).GetExact())
		assert.False(t, must(m.Suggest(ann, &mastermindv1.SuggestRequest{Preset: mastermindv1.Preset_PRESET_HARD}))(t).GetExact())

		offTheTree := classicBoard("0000 -")
		assert.False(t, must(m.Suggest(ann, offTheTree))(t).GetExact())
		offTheTree.TimeLimit = durationpb.New(time.Minute)
		assert.True(t, must(m.Suggest(ann, offTheTree))(t).GetExact())
		assertRefused(t, failure(m.Suggest(t.Context(), offTheTree)), codes.InvalidArgument, "TIME_LIMIT_NEEDS_TOKEN")

		largest := &mastermindv1.SuggestRequest{Pegs: new(int32(8)), Colors: new(int32(12)), TimeLimit: durationpb.New(time.Nanosecond)}
		reply := must(m.Suggest(ann, largest))(t)
		assert.Len(t, reply.GetCode(), 8)
		assert.True(t, reply.GetEstimated())
		assert.False(t, reply.GetExact())
	})
}

func TestMastermindSuggestNamesTheFirstBadRow(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m := pegboardOn(t, conn)
		large := classicBoard("01234567 -", "00000000 XXX", "11111111 X")
		large.Pegs, large.Colors = new(int32(8)), new(int32(12))
		for _, c := range []struct {
			req         *mastermindv1.SuggestRequest
			reason, row string
		}{
			{classicBoard("0011 X", "0123 XXXO"), "IMPOSSIBLE_FEEDBACK", "row 2:"},
			{classicBoard("0011 XXXOO"), "IMPOSSIBLE_FEEDBACK", "row 1:"},
			{classicBoard("0000 O"), "CONTRADICTORY_FEEDBACK", "row 1:"},
			{classicBoard("0011 -", "2233 -", "0123 X", "4455 XX"), "CONTRADICTORY_FEEDBACK", "row 3:"},
			{classicBoard("0011 X", "0016 X"), "COLOR_OUT_OF_RANGE", "row 2:"},
			{classicBoard("001 X"), "WRONG_CODE_LENGTH", "row 1:"},
			{classicBoard("0011 X", "001122334 X"), "WRONG_CODE_LENGTH", "row 2:"},
			{large, "CONTRADICTORY_FEEDBACK", "row 2:"},
		} {
			err := failure(m.Suggest(t.Context(), c.req))
			assertRefused(t, err, codes.InvalidArgument, c.reason)
			assert.ErrorContains(t, err, c.row)
		}
		for _, count := range []int32{-1, 9, 1 << 30} {
			req := classicBoard("0011 X", "0123 X")
			req.Guesses[1].Partial = count
			err := failure(m.Suggest(t.Context(), req))
			assertRefused(t, err, codes.InvalidArgument, "IMPOSSIBLE_FEEDBACK")
			assert.ErrorContains(t, err, "row 2:")
		}
	})
}

func TestMastermindReviewGradesEachGuess(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann, bob := pegboardOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")
		id := m.seat(ann, bob, &mastermindv1.CreateGameRequest{Preset: mastermindv1.Preset_PRESET_CLASSIC, Mode: mastermindv1.Mode_MODE_CODEMAKER})
		m.setSecret(ann, id, "2521")
		m.guess(bob, id, "0011", "0233", "2415", "0351", "2521")

		review := &mastermindv1.ReviewGameRequest{Id: id, TimeLimit: durationpb.New(time.Minute)}
		grades := must(m.ReviewGame(ann, review))(t).GetReview().GetGrades()
		require.Len(t, grades, 5)
		left := []int32{1296, 256, 44, 7, 1, 1}
		for i, possible := range []bool{true, true, true, false, true} {
			assert.Equal(t, left[i], grades[i].GetCodesBefore())
			assert.Equal(t, left[i+1], grades[i].GetCodesAfter())
			assert.Equal(t, possible, grades[i].GetPossible(), "row %d", i+1)
			assert.True(t, grades[i].GetExact())
		}
		assert.Equal(t, "0012", pegText(grades[0].GetBestCode()))
		assert.Equal(t, "2521", pegText(grades[4].GetBestCode()))
		assert.Equal(t, "XOO-", grades[2].GetGuess().GetPattern())
	})
}
