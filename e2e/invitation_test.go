package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func TestAnInvitationArrivesLiveWithItsSenderAndExpires(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		withinAnHour := func(options *matchv1.MatchOptions) { options.WaitLimit = durationpb.New(time.Hour) }
		stream := must(m.WatchGames(bob, &memoryv1.WatchGamesRequest{MarkCaughtUp: true}))(t)
		require.True(t, must(stream.Recv())(t).GetCaughtUp())

		options := seats(match.Me(), invited(bob))
		withinAnHour(options)
		id := m.create(ann, smallDeal(options)).GetId()
		arrived := must(stream.Recv())(t).GetGame().GetMatch()
		assert.Equal(t, "Ann", arrived.GetSeats()[0].GetDisplayName())
		assert.Equal(t, time.Hour, arrived.GetExpireTime().AsTime().Sub(arrived.GetCreateTime().AsTime()))

		answered, unlimited := m.duel(ann, bob, withinAnHour), m.create(ann, smallDeal(seats(match.Me(), invited(bob)))).GetId()
		clock.skip(time.Hour)
		assertRefused(t, failure(m.JoinGame(bob, &memoryv1.JoinGameRequest{Id: id})), codes.FailedPrecondition, "GAME_OVER")
		assert.Equal(t, matchv1.Ending_ENDING_ABANDONED, m.awaitEnd(ann, id).GetMatch().GetOutcome().GetEnding())
		assert.Equal(t, waiting, m.get(bob, unlimited).GetState())
		assert.Nil(t, m.flip(ann, answered, 0).GetMatch().GetExpireTime())

		m.resign(ann, answered)
		rematch := must(m.RematchGame(bob, &memoryv1.RematchGameRequest{Id: answered}))(t).GetGame().GetMatch()
		assert.Equal(t, "Bob", rematch.GetSeats()[0].GetDisplayName())
		assert.Equal(t, time.Hour, rematch.GetExpireTime().AsTime().Sub(rematch.GetCreateTime().AsTime()))
	})
}
