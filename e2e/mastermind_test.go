package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

func TestMastermindAloneIsWonLostOrResigned(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := pegboardOn(t, conn), guest(t, conn, "Ann")

		id := m.create(ann, seedOne(mastermindv1.Mode_MODE_SOLO, 3)).GetId()
		game := m.guess(ann, id, "0123", "4467")
		assert.Empty(t, game.GetSecret())
		assert.EqualValues(t, 1, game.GetGuessesLeft())
		assert.EqualValues(t, 950, game.GetScore(), "the score if the next guess is right")
		assertRefused(t, failure(m.ReviewGame(ann, &mastermindv1.ReviewGameRequest{Id: id})), codes.FailedPrecondition, "GAME_NOT_OVER")

		game = m.guess(ann, id, seedOneSecret)
		assert.Equal(t, []matchv1.Verdict{win}, verdicts(game.GetMatch()), "a correct last guess wins")
		assert.Equal(t, []int32{950}, pegScores(game))
		assert.Regexp(t, `^Parlor Mastermind 4x8 3 rows\n3/3, \w+\n⚫⚫⚪➖\n➖➖➖➖\n⚫⚫⚫⚫$`, game.GetMatch().GetOutcome().GetShareText())
		assertRefused(t, m.tryGuess(ann, id, "0123"), codes.FailedPrecondition, "GAME_OVER")
		replay := must(m.ExportGame(ann, &mastermindv1.ExportGameRequest{Id: id}))(t).GetReplay()
		assert.Equal(t, seedOneSecret, pegText(replay.GetSecret()))
		assert.Equal(t, []string{"0123 XXO-", "4467 ----", seedOneSecret + " XXXX"}, pegRows(replay.GetGuesses()))

		lost := m.guess(ann, m.create(ann, seedOne(mastermindv1.Mode_MODE_SOLO, 2)).GetId(), "0123", "0123")
		resigned := m.resign(ann, m.create(ann, seedOne(mastermindv1.Mode_MODE_SOLO, 2)).GetId())
		for _, game := range []*mastermindv1.Game{lost, resigned} {
			assert.Equal(t, []matchv1.Verdict{loss}, verdicts(game.GetMatch()))
			assert.Equal(t, seedOneSecret, pegText(game.GetSecret()))
			assert.Zero(t, game.GetScore())
			assert.Contains(t, game.GetMatch().GetOutcome().GetShareText(), "X/2")
		}
	})
}

func TestMastermindHintsRevealPegsAndCostScore(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := pegboardOn(t, conn), guest(t, conn, "Ann")
		id := m.create(ann, seedOne(mastermindv1.Mode_MODE_SOLO, 10)).GetId()
		for peg, digit := range pegsOf(seedOneSecret) {
			for range 2 {
				reply := must(m.Hint(ann, &mastermindv1.HintRequest{Id: id, RequestId: fmt.Sprint(peg)}))(t)
				assert.Equal(t, []int32{int32(peg), digit}, []int32{reply.GetHint().GetIndex(), reply.GetHint().GetDigit()})
				assert.Len(t, reply.GetGame().GetHints(), peg+1)
				assert.EqualValues(t, 750-250*peg, reply.GetGame().GetScore())
			}
		}
		assertRefused(t, m.tryHint(ann, id), codes.FailedPrecondition, "NO_HINT")
		game := m.guess(ann, id, seedOneSecret)
		assert.Equal(t, []matchv1.Verdict{win}, verdicts(game.GetMatch()))
		assert.Equal(t, []int32{0}, pegScores(game))

		strict := m.create(ann, &mastermindv1.CreateGameRequest{Match: &matchv1.MatchOptions{HintsAllowed: new(false)}})
		assertRefused(t, m.tryHint(ann, strict.GetId()), codes.FailedPrecondition, "HINTS_OFF")
	})
}

// These secrets are frozen: a change to any of them needs a new generator version.
func TestMastermindPresetsAndSeedsGiveTheirGames(t *testing.T) {
	type request = mastermindv1.CreateGameRequest
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := pegboardOn(t, conn), guest(t, conn, "Ann")
		for _, c := range []struct {
			req  *request
			want string
		}{
			{&request{}, "medium: 4x8, true, 10, 7406"},
			{&request{Preset: mastermindv1.Preset_PRESET_EASY}, "easy: 3x8, true, 10, 740"},
			{&request{Preset: mastermindv1.Preset_PRESET_HARD}, "hard: 5x8, true, 10, 74060"},
			{&request{Preset: mastermindv1.Preset_PRESET_CLASSIC}, "classic: 4x6, true, 8, 4235"},
			{&request{Preset: mastermindv1.Preset_PRESET_BULLS_AND_COWS}, "bulls-and-cows: 4x10, false, 10, 6358"},
			{&request{Preset: mastermindv1.Preset_PRESET_BULLS_AND_COWS, Duplicates: new(true)}, "4x10 10 rows: 4x10, true, 10, 6358"},
			{&request{Colors: new(int32(6)), MaxGuesses: new(int32(8))}, "classic: 4x6, true, 8, 4235"},
			{&request{Pegs: new(int32(8)), Colors: new(int32(12)), Duplicates: new(false)}, "8x12-no-duplicates 10 rows: 8x12, false, 10, 846ab201"},
			{&request{Pegs: new(int32(2)), Colors: new(int32(2)), MaxGuesses: new(int32(30))}, "2x2 30 rows: 2x2, true, 30, 10"},
		} {
			c.req.Seed = new(int64(0))
			game := m.resign(ann, m.create(ann, c.req).GetId())
			title, _, _ := strings.Cut(game.GetMatch().GetOutcome().GetShareText(), "\n")
			assert.Equal(t, c.want, fmt.Sprintf("%s: %dx%d, %v, %d, %s", strings.TrimPrefix(title, "Parlor Mastermind "),
				game.GetPegs(), game.GetColors(), game.GetDuplicates(), game.GetMaxGuesses(), pegText(game.GetSecret())))
			assert.EqualValues(t, 1, game.GetMatch().GetGeneratorVersion())
		}
	})
}

func TestMastermindRefusesBadSettingsAndCodes(t *testing.T) {
	type request = mastermindv1.CreateGameRequest
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := pegboardOn(t, conn), guest(t, conn, "Ann")
		for req, reason := range map[*request]string{
			{Colors: new(int32(3)), Duplicates: new(false)}:                    "TOO_FEW_COLORS",
			{Mode: mastermindv1.Mode_MODE_SOLO, Bot: &matchv1.Bot{}}:           "INVALID_SEATS",
			{Mode: mastermindv1.Mode_MODE_DUEL, Match: seats(match.Me())}:      "INVALID_SEATS",
			{Mode: mastermindv1.Mode_MODE_CODEMAKER, Match: seats(match.Me())}: "INVALID_SEATS",
			{Daily: "today", Preset: mastermindv1.Preset_PRESET_EASY}:          "DAILY_IS_FIXED",
		} {
			assertRefused(t, failure(m.CreateGame(ann, req)), codes.InvalidArgument, reason)
		}
		for field, req := range map[string]*request{
			"pegs": {Pegs: new(int32(0))}, "colors": {Colors: new(int32(13))}, "guesses": {MaxGuesses: new(int32(31))},
		} {
			err := failure(m.CreateGame(ann, req))
			assert.Equal(t, codes.InvalidArgument, status.Code(err))
			assert.Contains(t, strings.ToLower(err.Error()), field)
		}
		assert.Empty(t, must(m.ListGames(ann, &mastermindv1.ListGamesRequest{}))(t).GetGames())

		id := m.create(ann, &request{Preset: mastermindv1.Preset_PRESET_BULLS_AND_COWS}).GetId()
		for code, reason := range map[string]string{
			"": "WRONG_CODE_LENGTH", "01234": "WRONG_CODE_LENGTH", "012345678": "WRONG_CODE_LENGTH",
			"012a": "COLOR_OUT_OF_RANGE", "0120": "DUPLICATE_COLOR",
		} {
			assertRefused(t, m.tryGuess(ann, id, code), codes.InvalidArgument, reason)
		}
		negative := &mastermindv1.GuessRequest{Id: id, Code: []int32{0, 1, 2, -1}}
		assertRefused(t, failure(m.Guess(ann, negative)), codes.InvalidArgument, "COLOR_OUT_OF_RANGE")
		assertRefused(t, m.trySetSecret(ann, id, "0123"), codes.FailedPrecondition, "SECRET_ALREADY_SET")
		assert.EqualValues(t, 1, m.get(ann, id).GetVersion(), "a refused call changes nothing")
	})
}

func TestMastermindDailyIsTheSameForEveryone(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann, bob := pegboardOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		today := &mastermindv1.CreateGameRequest{Daily: "today"}
		secret := pegText(m.resign(ann, m.create(ann, today).GetId()).GetSecret())
		require.Len(t, secret, 4)
		assert.Equal(t, finished, m.create(ann, today).GetState(), "one attempt")

		sys.Restart()
		clock.stop()
		id := m.create(bob, today).GetId()
		require.NoError(t, m.tryHint(bob, id))
		clock.skip(42 * time.Second)
		game := m.guess(bob, id, secret)
		assert.True(t, game.GetMatch().GetRanked())
		assert.Equal(t, []int32{750}, pegScores(game))
		assert.Equal(t, "Parlor Mastermind 2030-06-15\n1/10, 42s 💡\n⚫⚫⚫⚫", game.GetMatch().GetOutcome().GetShareText())
	})
}
