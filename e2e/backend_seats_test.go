package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func annAndBob() *memoryv1.CreateGameRequest {
	return smallDeal(seats(userSeat("ann", true), userSeat("bob", true)))
}

func TestABackendCreatesAGameAndTakesNoPart(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, site, request := tableOn(t, sys.Conn), backend(t, sys, "site"), annAndBob()
		request.RequestId = "round-1"
		game := m.create(site, request)
		assert.Equal(t, active, game.GetState())
		assert.Empty(t, game.GetMatch().GetYourSeats())
		assert.Equal(t, game.GetId(), m.create(site, request).GetId())
		assert.NotEqual(t, game.GetId(), m.create(backend(t, sys, "rival"), request).GetId(), "ids belong to the realm")
		m.flip(client.AsPlayer(site, "ann"), game.GetId(), smallMiss...)
		assert.Equal(t, []string{game.GetId()}, m.list(client.AsPlayer(site, "bob"), &memoryv1.ListGamesRequest{}))

		open := m.create(site, smallDeal(seats(userSeat("ann", true), match.OpenSeat())))
		join := &memoryv1.JoinGameRequest{Id: open.GetId(), InviteCode: open.GetMatch().GetInviteCode()}
		assert.Equal(t, active, must(m.JoinGame(client.AsPlayer(site, "cy"), join))(t).GetGame().GetState())

		for _, options := range []*matchv1.MatchOptions{
			nil, seats(userSeat("ann", true)), seats(match.Me(), userSeat("ann", true)), seats(match.OpenSeat(), match.BotSeat(0)),
		} {
			assertRefused(t, failure(m.CreateGame(site, smallDeal(options))), codes.PermissionDenied, "PLAYER_REQUIRED")
		}
	})
}

func TestABackendEndsAGameOfItsRealm(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, d, site := tableOn(t, systemtest.REST(sys.URL())), deskOn(t, sys.Conn), backend(t, sys, "site")
		bob, duel := d.user(site, "bob", "Bob"), &memoryv1.CreateGameRequest{Match: rated(userSeat("ann", true), userSeat("bob", true))}
		cancel := &memoryv1.EndGameRequest{Id: m.create(site, duel).GetId(), RequestId: "end", Ending: &memoryv1.EndGameRequest_Cancel{Cancel: true}}
		assertRefused(t, failure(m.EndGame(bob, cancel)), codes.PermissionDenied, "BACKEND_REQUIRED")
		assertRefused(t, failure(m.EndGame(backend(t, sys, "rival"), cancel)), codes.NotFound, "GAME_NOT_FOUND")
		assertRefused(t, failure(m.EndGame(site, &memoryv1.EndGameRequest{Id: cancel.GetId()})), codes.InvalidArgument, "MISSING_FIELD")
		for range 2 {
			assert.Equal(t, matchv1.Ending_ENDING_CANCELLED, must(m.EndGame(site, cancel))(t).GetGame().GetMatch().GetOutcome().GetEnding())
		}
		d.entry(bob, cancel.GetId())

		forfeit := &memoryv1.EndGameRequest{Id: cancel.GetId(), Ending: &memoryv1.EndGameRequest_LosingSeat{LosingSeat: 1}}
		assertRefused(t, failure(m.EndGame(site, forfeit)), codes.FailedPrecondition, "GAME_OVER")
		forfeit.Id = m.create(bob, smallDeal(nil)).GetId()
		assertRefused(t, failure(m.EndGame(site, forfeit)), codes.InvalidArgument, "INVALID_SEATS")
		forfeit.Id = m.create(bob, seeking("")).GetId()
		assertRefused(t, failure(m.EndGame(site, forfeit)), codes.FailedPrecondition, "GAME_NOT_STARTED")
		forfeit.Id, forfeit.ExpectedVersion = m.create(site, duel).GetId(), new(int32(2))
		assertRefused(t, failure(m.EndGame(site, forfeit)), codes.Aborted, "VERSION_MISMATCH")
		forfeit.ExpectedVersion = nil
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(must(m.EndGame(site, forfeit))(t).GetGame().GetMatch()))
		assert.EqualValues(t, 1258, d.ratingAfter(bob, 1).GetRating(), "only the forfeit is rated")
	})
}

func TestBansAndLockedNamesHoldWhenABackendSeatsAUser(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, d, site := tableOn(t, sys.Conn), deskOn(t, sys.Conn), backend(t, sys, "site")
		ann, cheat := d.user(site, "ann", "Reader 7"), d.user(site, "cheat", "Cheat")
		m.create(cheat, seeking(""))
		must(d.ModeratePlayer(site, &playersv1.ModeratePlayerRequest{Id: ann.id, NameLocked: new(true)}))(t)
		must(d.ModeratePlayer(site, &playersv1.ModeratePlayerRequest{Id: cheat.id, Banned: new(true)}))(t)
		withCheat := smallDeal(seats(userSeat("bob", true), userSeat("cheat", true)))
		eventually(t, func() bool { return client.Reason(failure(m.CreateGame(site, withCheat))) == "PLAYER_BANNED" })
		assertRefused(t, failure(m.CreateGame(client.AsPlayer(site, "bob"), withCheat)), codes.PermissionDenied, "PLAYER_BANNED")
		assert.Equal(t, waiting, m.create(ann, seeking("")).GetState(), "a banned seeker is not paired")

		request := annAndBob()
		request.Match.Seats[0].DisplayName = "Rude"
		assert.Equal(t, "Reader 7", m.create(site, request).GetMatch().GetSeats()[0].GetDisplayName())
		request.Match.Seats[0].Joined = false
		assert.Equal(t, "Reader 7", m.create(site, request).GetMatch().GetSeats()[0].GetDisplayName())
	})
}
