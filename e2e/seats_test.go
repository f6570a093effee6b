package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func TestOneOfThoseWhoRaceForAnOpenSeatGetsIt(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, ann := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann")
		options := seats(match.Me(), match.OpenSeat())
		options.SpectatorsAllowed = true
		game := m.create(ann, smallDeal(options))
		assert.Equal(t, waiting, game.GetState())
		assert.False(t, game.GetMatch().GetHintsAllowed(), "off between two people")
		assertRefused(t, m.tryFlip(ann, game.GetId(), 0), codes.FailedPrecondition, "GAME_NOT_STARTED")

		join := &memoryv1.JoinGameRequest{Id: game.GetId(), InviteCode: game.GetMatch().GetInviteCode()}
		assertRefused(t, failure(m.JoinGame(ann, join)), codes.FailedPrecondition, "ALREADY_SEATED")
		var rivals []player
		for range 6 {
			rivals = append(rivals, guest(t, sys.Conn, "Rival"))
		}
		assert.Empty(t, m.get(rivals[0], game.GetId()).GetMatch().GetInviteCode())
		assertRefused(t, failure(m.JoinGame(rivals[0], &memoryv1.JoinGameRequest{Id: game.GetId()})), codes.PermissionDenied, "WRONG_INVITE_CODE")
		assert.Equal(t, map[string]int{"": 1, "SEAT_TAKEN": 5}, race(6, func(i int) error { return failure(m.JoinGame(rivals[i], join)) }))

		game = m.get(ann, game.GetId())
		assert.Equal(t, active, game.GetState())
		assert.Equal(t, "Rival", game.GetMatch().GetSeats()[1].GetDisplayName())
		assertRefused(t, failure(m.Hint(ann, &memoryv1.HintRequest{Id: game.GetId()})), codes.FailedPrecondition, "HINTS_OFF")
	})
}

func TestDecliningCancelsAndResigningLoses(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann, bob := tableOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")
		id := m.create(ann, smallDeal(seats(match.Me(), invited(bob)))).GetId()
		assert.Equal(t, []string{id}, m.list(bob, &memoryv1.ListGamesRequest{State: waiting}))
		assertRefused(t, failure(m.DeclineGame(ann, &memoryv1.DeclineGameRequest{Id: id})), codes.FailedPrecondition, "NOT_INVITED")
		declined := must(m.DeclineGame(bob, &memoryv1.DeclineGameRequest{Id: id}))(t).GetGame().GetMatch()
		assert.Equal(t, matchv1.Ending_ENDING_CANCELLED, declined.GetOutcome().GetEnding())
		assert.Equal(t, make([]matchv1.Verdict, 2), verdicts(declined))

		resigned := m.resign(bob, m.duel(ann, bob)).GetMatch()
		assert.Equal(t, matchv1.Ending_ENDING_RESIGNED, resigned.GetOutcome().GetEnding())
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(resigned))

		id = m.create(ann, smallDeal(nil)).GetId()
		m.flip(ann, id, smallPairs[:2]...)
		alone := m.resign(ann, id).GetMatch()
		assert.Equal(t, []matchv1.Verdict{loss}, verdicts(alone))
		assert.Zero(t, alone.GetOutcome().GetStandings()[0].GetScore())
	})
}

func TestARematchSwapsTheSeatsAndIsOneGame(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		id := m.duel(ann, bob, func(options *matchv1.MatchOptions) { options.Label = "lobby" })
		rematch := &memoryv1.RematchGameRequest{Id: id}
		assertRefused(t, failure(m.RematchGame(ann, rematch)), codes.FailedPrecondition, "GAME_NOT_OVER")
		m.resign(ann, id)
		assert.Equal(t, map[string]int{"": 4}, race(4, func(i int) error { return failure(m.RematchGame([]player{ann, bob}[i%2], rematch)) }))

		next := m.get(ann, m.get(ann, id).GetMatch().GetRematchId())
		assert.Equal(t, []string{next.GetId(), id}, m.list(bob, &memoryv1.ListGamesRequest{Label: "lobby"}))
		assert.Equal(t, active, next.GetState())
		assert.Equal(t, []int32{1}, next.GetMatch().GetYourSeats())
		assert.Len(t, next.GetCards(), 8)
		assert.False(t, next.GetMatch().GetSeeded(), "a rematch is a new deal")
	})
}

func TestOnlyABackendSeatsOthersAndSeesTheirIDs(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
	pressed := invited(bob)
	pressed.Joined = true
	assertRefused(t, failure(m.CreateGame(ann, smallDeal(seats(match.Me(), pressed)))), codes.PermissionDenied, "BACKEND_REQUIRED")
	assertRefused(t, failure(m.CreateGame(ann, smallDeal(seats(invited(bob))))), codes.InvalidArgument, "INVALID_SEATS")

	chat := backend(t, sys, "chat")
	stolen := smallDeal(seats(match.Me(), pressed)) // a guest is of another realm
	assertRefused(t, failure(m.CreateGame(client.AsPlayer(chat, "u1"), stolen)), codes.InvalidArgument, "INVALID_SEATS")
	user := &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_User{User: "u2"}, DisplayName: "Two", Joined: true}
	id := m.create(client.AsPlayer(chat, "u1"), smallDeal(seats(user, match.Me()))).GetId()
	m.flip(client.AsPlayer(chat, "u2"), id, 0)
	seen := m.get(chat, id).GetMatch().GetSeats()
	assert.Equal(t, []string{"u2", "Two", "u1"}, []string{seen[0].GetUser(), seen[0].GetDisplayName(), seen[1].GetUser()})
}

func TestATurnDeadlineForfeitsAcrossARestart(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		id := m.duel(ann, bob, func(options *matchv1.MatchOptions) { options.TurnLimit = durationpb.New(time.Hour) })
		clock.skip(50 * time.Minute)
		moved := m.flip(ann, id, smallMiss...).GetMatch()
		assert.Equal(t, time.Hour, moved.GetTurnDeadline().AsTime().Sub(moved.GetUpdateTime().AsTime()))

		require.NoError(t, sys.Stop())
		clock.skip(time.Hour)
		sys.Restart()
		assertRefused(t, m.tryFlip(bob, id, 0), codes.FailedPrecondition, "GAME_OVER")
		end := m.awaitEnd(ann, id).GetMatch()
		assert.Equal(t, matchv1.Ending_ENDING_TIMED_OUT, end.GetOutcome().GetEnding())
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(end))
	})
}

func TestASeatsNameHoldsNoControlCharacter(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
	options := seats(match.Me(), invited(bob))
	join := &memoryv1.JoinGameRequest{Id: m.create(ann, smallDeal(options)).GetId(), DisplayName: "Bob\x1b[2J"}
	assertRefused(t, failure(m.JoinGame(bob, join)), codes.InvalidArgument, "INVALID_NAME")
	options.Seats[0].DisplayName = "Ann\nBob resigns"
	assertRefused(t, failure(m.CreateGame(ann, smallDeal(options))), codes.InvalidArgument, "INVALID_NAME")
}
