package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func TestMemoryAloneIsWonByTheLastPair(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := tableOn(t, conn), guest(t, conn, "Ann")
		id := m.create(ann, smallDeal(nil)).GetId()
		assertRefused(t, failure(m.Hint(ann, &memoryv1.HintRequest{Id: id})), codes.FailedPrecondition, "NO_HINT")

		m.flip(ann, id, smallMiss...)
		m.flip(ann, id, smallPairs[1])
		assertRefused(t, m.tryFlip(ann, id, smallPairs[1]), codes.FailedPrecondition, "CARD_ALREADY_OPEN")
		for _, index := range []int32{-1, 8, 144} {
			assertRefused(t, m.tryFlip(ann, id, index), codes.InvalidArgument, "CARD_OUT_OF_RANGE")
		}
		hint := must(m.Hint(ann, &memoryv1.HintRequest{Id: id}))(t)
		assert.Equal(t, smallPairs[:1], hint.GetHint().GetIndexes())
		m.flip(ann, id, smallPairs[0])
		assertRefused(t, m.tryFlip(ann, id, smallPairs[0]), codes.FailedPrecondition, "CARD_REMOVED")

		m.flip(ann, id, smallPairs[3], smallPairs[4]) // forgets the card that the first miss showed
		game := m.flip(ann, id, smallPairs[2:]...)
		assert.Equal(t, []matchv1.Verdict{win}, verdicts(game.GetMatch()))
		assert.EqualValues(t, 6, game.GetMoveCount())
		assert.EqualValues(t, 400-2*10-25, game.GetMatch().GetOutcome().GetStandings()[0].GetScore())
		assert.Contains(t, game.GetMatch().GetOutcome().GetShareText(), "4/4 pairs in 6 moves")
		assertRefused(t, m.tryFlip(ann, id, 0), codes.FailedPrecondition, "GAME_OVER")

		misses := must(m.ReviewGame(ann, &memoryv1.ReviewGameRequest{Id: id}))(t).GetReview().GetMisses()
		require.Len(t, misses, 1)
		assert.EqualValues(t, 3, misses[0].GetMove())
		assert.Equal(t, smallPairs[2:3], misses[0].GetKnownIndexes())
		replay := must(m.ExportGame(ann, &memoryv1.ExportGameRequest{Id: id}))(t).GetReplay()
		assert.Equal(t, cardValues(game), replay.GetDeck())
		assert.Len(t, replay.GetFlips(), 12)
	})
}

func TestMemoryForTwoEndsInAWinADrawOrAStall(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann, bob := tableOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")

		id := m.duel(ann, bob)
		m.flip(ann, id, smallMiss...)
		assert.Len(t, m.get(bob, id).GetRecentFlips(), 2, "Bob must be able to see what Ann turned")
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(m.flip(bob, id, smallPairs...).GetMatch()))

		id = m.duel(ann, bob)
		m.flip(ann, id, smallPairs[:4]...)
		m.flip(ann, id, smallPairs[4], smallPairs[6])
		assert.Equal(t, []matchv1.Verdict{draw, draw}, verdicts(m.flip(bob, id, smallPairs[4:]...).GetMatch()))

		id = m.duel(ann, bob)
		m.flip(ann, id, smallPairs[6:]...)
		for turn := range 11 {
			m.flip([]player{ann, bob}[turn%2], id, smallMiss...)
		}
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(m.get(ann, id).GetMatch()))
	})
}

func TestMemoryLocksDuringTheReveal(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		clock.stop()
		req := smallDeal(nil)
		req.RevealDelay = durationpb.New(3 * time.Second)
		id := m.create(ann, req).GetId()

		shown := m.flip(ann, id, smallMiss...)
		assert.NotZero(t, cardValues(shown)[smallMiss[1]])
		assert.Empty(t, shown.GetLegalIndexes())
		clock.skip(time.Second)
		err := m.tryFlip(ann, id, smallPairs[4])
		assertRefused(t, err, codes.FailedPrecondition, "REVEAL_IN_PROGRESS")
		assert.Equal(t, 2*time.Second, client.RetryAfter(err))

		clock.skip(2 * time.Second)
		hidden := m.get(ann, id)
		assert.Equal(t, make([]int32, 8), cardValues(hidden))
		assert.Equal(t, shown.GetVersion(), hidden.GetVersion(), "hiding is no write")
		assert.Equal(t, 3*time.Second, hidden.GetElapsed().AsDuration())
		assert.NoError(t, m.tryFlip(ann, id, smallPairs[4]))
	})
}

func TestMemoryRefusesBadSettings(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := tableOn(t, conn), guest(t, conn, "Ann")
		odd := &memoryv1.CreateGameRequest{Rows: new(int32(3)), Columns: new(int32(5))}
		assertRefused(t, failure(m.CreateGame(ann, odd)), codes.InvalidArgument, "ODD_CARD_COUNT")
		assert.Empty(t, m.list(ann, &memoryv1.ListGamesRequest{}))

		game := m.create(ann, &memoryv1.CreateGameRequest{})
		assert.Len(t, game.GetCards(), 36)
		err := failure(m.Flip(ann, &memoryv1.FlipRequest{Id: game.GetId()}))
		assert.Equal(t, codes.InvalidArgument, status.Code(err))
		assert.ErrorContains(t, err, "index")
	})
}

func TestMemoryBotsFinishAndRepeatBySeed(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, ann := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		play := func(level matchv1.Level) *memoryv1.Replay {
			id := m.create(ann, smallDeal(seats(match.BotSeat(level), match.BotSeat(level)))).GetId()
			assert.Equal(t, matchv1.Ending_ENDING_PLAYED, m.awaitEnd(ann, id).GetMatch().GetOutcome().GetEnding())
			return must(m.ExportGame(ann, &memoryv1.ExportGameRequest{Id: id}))(t).GetReplay()
		}
		for _, level := range []matchv1.Level{matchv1.Level_LEVEL_BEGINNER, matchv1.Level_LEVEL_PERFECT} {
			assert.True(t, proto.Equal(play(level), play(level)), level)
		}
	})
}

func TestAMemoryBotWaitsForTheRevealAndOutlivesARestart(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		req := smallDeal(nil)
		req.RevealDelay, req.Bot = durationpb.New(10*time.Second), &matchv1.Bot{}
		id := m.create(ann, req).GetId()
		mine := m.flip(ann, id, smallMiss...)
		assert.EqualValues(t, 1, mine.GetMatch().GetTurnSeat())

		sys.Restart()
		clock.skip(10 * time.Second)
		bots := m.await(ann, id, func(game *memoryv1.Game) bool { return len(game.GetRecentFlips()) > 0 })
		assert.False(t, bots.GetMatch().GetUpdateTime().AsTime().Before(mine.GetRevealEndTime().AsTime()))
	})
}
