package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestMastermindDuelIsWonDrawnOrResigned(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann, bob := pegboardOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")

		open := m.create(ann, seedOne(mastermindv1.Mode_MODE_DUEL, 10))
		id := open.GetId()
		assertRefused(t, m.tryGuess(ann, id, "0123"), codes.FailedPrecondition, "GAME_NOT_STARTED")
		must(m.JoinGame(bob, &mastermindv1.JoinGameRequest{Id: id, InviteCode: open.GetMatch().GetInviteCode()}))(t)
		assertRefused(t, m.tryGuess(bob, id, "0123"), codes.FailedPrecondition, "NOT_YOUR_TURN")
		assertRefused(t, m.tryHint(ann, id), codes.FailedPrecondition, "HINTS_OFF")
		m.guess(ann, id, "0123")
		assert.Equal(t, []string{"0123 XXO-"}, pegRows(m.get(bob, id).GetGuesses()))
		game := m.guess(bob, id, seedOneSecret)
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(game.GetMatch()))
		assert.Equal(t, []int32{0, 1000}, pegScores(game), "only a seat's own guesses cost")
		assert.EqualValues(t, 1, game.GetGuesses()[1].GetSeat())

		id = m.seat(ann, bob, seedOne(mastermindv1.Mode_MODE_UNSPECIFIED, 2))
		require.NoError(t, m.tryHint(ann, id))
		assert.Len(t, m.guess(ann, id, "0123").GetHints(), 1)
		assert.Empty(t, m.get(bob, id).GetHints())
		game = m.guess(bob, id, "4567")
		assert.Equal(t, mastermindv1.Mode_MODE_DUEL, game.GetMode())
		assert.Equal(t, []matchv1.Verdict{draw, draw}, verdicts(game.GetMatch()))

		id = m.seat(ann, bob, seedOne(mastermindv1.Mode_MODE_DUEL, 2))
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(m.resign(bob, id).GetMatch()))
	})
}

func TestMastermindCodemakerWinsIfTheRowsRunOut(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann, bob := pegboardOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")
		id := m.seat(ann, bob, seedOne(mastermindv1.Mode_MODE_CODEMAKER, 2))
		assert.True(t, m.get(bob, id).GetAwaitingSecret())
		assertRefused(t, m.trySetSecret(bob, id, "1234"), codes.FailedPrecondition, "NOT_YOUR_TURN")
		assertRefused(t, m.tryGuess(ann, id, "1234"), codes.FailedPrecondition, "SECRET_NOT_SET")
		assertRefused(t, m.tryHint(ann, id), codes.FailedPrecondition, "SECRET_NOT_SET")
		assertRefused(t, m.trySetSecret(ann, id, "1238"), codes.InvalidArgument, "COLOR_OUT_OF_RANGE")

		assert.Equal(t, "1234", pegText(m.setSecret(ann, id, "1234").GetSecret()))
		assert.Empty(t, m.get(bob, id).GetSecret())
		assertRefused(t, m.trySetSecret(ann, id, "4321"), codes.FailedPrecondition, "NOT_YOUR_TURN")
		assertRefused(t, m.trySetSecret(bob, id, "4321"), codes.FailedPrecondition, "SECRET_ALREADY_SET")
		game := m.guess(bob, id, "1122", "1111")
		assert.Equal(t, []string{"1122 XO--", "1111 X---"}, pegRows(game.GetGuesses()))
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(game.GetMatch()))

		for _, p := range []player{ann, bob} {
			game = must(m.RematchGame(p, &mastermindv1.RematchGameRequest{Id: id}))(t).GetGame()
		}
		m.setSecret(bob, game.GetId(), "0011")
		game = m.guess(ann, game.GetId(), "0234", "0011")
		assert.Equal(t, []string{"0234 X---", "0011 XXXX"}, pegRows(game.GetGuesses()))
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(game.GetMatch()))
		assert.Equal(t, []int32{0, 975}, pegScores(game))

		id = m.seat(ann, bob, seedOne(mastermindv1.Mode_MODE_CODEMAKER, 2))
		assert.False(t, m.resign(ann, id).GetAwaitingSecret())
		assert.Empty(t, must(m.ExportGame(bob, &mastermindv1.ExportGameRequest{Id: id}))(t).GetReplay().GetSecret())
		assert.Empty(t, must(m.ReviewGame(bob, &mastermindv1.ReviewGameRequest{Id: id}))(t).GetReview().GetGrades())

		oneScreen := &mastermindv1.CreateGameRequest{Mode: mastermindv1.Mode_MODE_CODEMAKER, Match: seats(match.Me(), match.Me())}
		assert.Empty(t, m.setSecret(ann, m.create(ann, oneScreen).GetId(), "1234").GetSecret(), "the breaker is looking on")
	})
}

func TestMastermindCodemakersWinSetsNoRecordOfMoves(t *testing.T) {
	t.Parallel()
	conn := systemtest.Start(t).Conn
	m, ann, bob := pegboardOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")
	id := m.seat(ann, bob, &mastermindv1.CreateGameRequest{Mode: mastermindv1.Mode_MODE_CODEMAKER, MaxGuesses: new(int32(1))})
	m.setSecret(ann, id, "1234")
	m.guess(bob, id, "0000")

	var records []*playersv1.Record
	eventually(t, func() bool {
		reply, _ := playersv1.NewPlayersServiceClient(conn).ListRecords(ann, &playersv1.ListRecordsRequest{Id: ann.id})
		records = reply.GetRecords()
		return len(records) > 0
	})
	assert.EqualValues(t, 1, records[0].GetWins())
	assert.Nil(t, records[0].FewestMoves)
	assert.Nil(t, records[0].GetBestTime())
}

func TestMastermindBotsAnswerWithinTheCall(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := pegboardOn(t, conn), guest(t, conn, "Ann")
		against := func(mode mastermindv1.Mode, movesFirst bool) *mastermindv1.Game {
			req := seedOne(mode, 10)
			req.Bot = &matchv1.Bot{Level: matchv1.Level_LEVEL_PERFECT, MovesFirst: movesFirst}
			return m.create(ann, req)
		}

		duel := against(mastermindv1.Mode_MODE_DUEL, true)
		assert.Len(t, duel.GetGuesses(), 1)
		assert.Len(t, m.guess(ann, duel.GetId(), "7777").GetGuesses(), 3)

		broken := m.setSecret(ann, against(mastermindv1.Mode_MODE_CODEMAKER, false).GetId(), "7007")
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(broken.GetMatch()))

		made := against(mastermindv1.Mode_MODE_CODEMAKER, true)
		assert.False(t, made.GetAwaitingSecret())
		assert.Empty(t, made.GetSecret())
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(m.guess(ann, made.GetId(), seedOneSecret).GetMatch()))
	})
}

// These games are frozen: a change to any of them needs a new generator version.
func TestMastermindBotsRepeatBySeed(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, ann := pegboardOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		play := func(req *mastermindv1.CreateGameRequest, level matchv1.Level) string {
			req.Match = seats(match.BotSeat(level), match.BotSeat(level))
			var guesses []string
			for _, guess := range m.awaitEnd(ann, m.create(ann, req).GetId()).GetGuesses() {
				guesses = append(guesses, pegText(guess.GetCode()))
			}
			return strings.Join(guesses, " ")
		}
		for level, want := range map[matchv1.Level][2]string{
			matchv1.Level_LEVEL_BEGINNER: {"1677 3330 0203 1023 2023 3023 7023 5023", "3015 3156 0511 1043 1653 1061 5667 5221 5101 1241"},
			matchv1.Level_LEVEL_CLASSIC:  {"1677 3330 0203 2023 4023 5023", "3015 3156 0511 1023 1043 5023"},
			matchv1.Level_LEVEL_MEDIUM:   {"6253 1623 5673 5323 5023", "3015 3156 0511 2305 5023"},
			matchv1.Level_LEVEL_HARD:     {"1126 0103 1453 1075 5023", "3015 3156 2510 5001 5023"},
			matchv1.Level_LEVEL_PERFECT:  {"1264 2003 5023", "3015 0365 5033 5053 5003 5023"},
		} {
			assert.Equal(t, want[0], play(seedOne(mastermindv1.Mode_MODE_CODEMAKER, 10), level), "%v breaking", level)
			assert.Equal(t, want[1], play(seedOne(mastermindv1.Mode_MODE_DUEL, 10), level), "%v in a duel", level)
		}
		large := seedOne(mastermindv1.Mode_MODE_CODEMAKER, 10)
		large.Pegs, large.Colors = new(int32(6)), new(int32(9))
		assert.Equal(t, "054862 807132 010655 223364 678847 666478 664478", play(large, matchv1.Level_LEVEL_HARD))
	})
}
