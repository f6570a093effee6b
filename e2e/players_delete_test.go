package e2e

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func (m table) awaitErasedSeat(viewer context.Context, id string) (game *memoryv1.Game) {
	m.t.Helper()
	eventually(m.t, func() bool {
		reply, _ := m.GetGame(viewer, &memoryv1.GetGameRequest{Id: id})
		game = reply.GetGame()
		return game != nil && game.GetMatch().GetSeats()[0].GetDeleted()
	})
	return game
}

func TestDeletingAPlayerLeavesTheOpponentTheirGames(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		d, m := deskOn(t, sys.Conn), tableOn(t, sys.Conn)
		ann, bob := guest(t, sys.Conn, "Annabel"), guest(t, sys.Conn, "Bob")
		over, running := m.duel(ann, bob), m.duel(ann, bob)
		m.flip(ann, over, smallPairs...)
		assert.Equal(t, "Annabel", d.entry(bob, over).GetOpponentName())

		d.forget(ann)
		assertRefused(t, failure(d.GetPlayer(ann, &playersv1.GetPlayerRequest{Id: "me"})), codes.Unauthenticated, "PLAYER_DELETED")
		assertRefused(t, failure(d.RenewToken(ann, &playersv1.RenewTokenRequest{})), codes.Unauthenticated, "PLAYER_DELETED")
		for id, want := range map[string][]matchv1.Verdict{over: {win, loss}, running: {loss, win}} {
			game, entry := m.awaitErasedSeat(bob, id), d.entry(bob, id)
			assert.Equal(t, want, verdicts(game.GetMatch()))
			assert.Equal(t, playersv1.Opponent_OPPONENT_PERSON, entry.GetOpponent())
		}
		export := must(d.ExportPlayer(bob, &playersv1.ExportPlayerRequest{Id: "me"}))(t)
		require.Len(t, export.GetMemoryGames(), 2)
		assert.Len(t, export.GetMemoryGames()[1].GetReplay().GetFlips(), len(smallPairs))
		assert.NotContains(t, export.String(), "Annabel")
		assert.NotContains(t, export.String(), ann.id)
	})
}

func TestADeletedUsersRequestIDsGoThoughTheOpponentKeepsTheGame(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		m, site := tableOn(t, sys.Conn), backend(t, sys, "site")
		ann, bob := client.AsPlayer(site, "ann"), client.AsPlayer(site, "bob")
		create := smallDeal(seats(match.Me(), match.OpenSeat()))
		create.RequestId = "first game"
		old := m.create(ann, create)
		join := &memoryv1.JoinGameRequest{Id: old.GetId(), InviteCode: old.GetMatch().GetInviteCode(), RequestId: "first join"}
		must(m.JoinGame(bob, join))(t)
		m.flip(ann, old.GetId(), 0)

		must(deskOn(t, sys.Conn).DeletePlayer(ann, &playersv1.DeletePlayerRequest{Id: "me"}))(t)
		m.awaitErasedSeat(bob, old.GetId())
		assert.NotEqual(t, old.GetId(), m.create(ann, create).GetId())
		assert.NoError(t, failure(m.JoinGame(bob, join)), "the opponent's repeat is still known")
	})
}

func TestADeletionReachesServicesThatWereDown(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		clock := newClock()
		players := startApart(t, location, "", clock.install, system.Players())
		apart := func(service system.Service) *systemtest.System {
			return startApart(t, location, players.GRPCAddress(), clock.install, service)
		}
		memory, mastermind, connect4, ai := apart(system.Memory()), apart(system.Mastermind()), apart(system.Connect4()), apart(system.Connect4AI())
		m, ann, bob := tableOn(t, memory.Conn), guest(t, players.Conn, "Ann"), guest(t, players.Conn, "Bob")
		id := m.duel(ann, bob)
		calls := map[string]func(context.Context) error{
			"memory": func(ctx context.Context) error { return failure(m.ListGames(ctx, &memoryv1.ListGamesRequest{})) },
			"mastermind": func(ctx context.Context) error {
				return failure(mastermindv1.NewMastermindServiceClient(mastermind.Conn).ListGames(ctx, &mastermindv1.ListGamesRequest{}))
			},
			"connect4": func(ctx context.Context) error {
				return failure(connect4v1.NewConnect4ServiceClient(connect4.Conn).ListGames(ctx, &connect4v1.ListGamesRequest{}))
			},
			"connect4-ai": func(ctx context.Context) error {
				request := &connect4aiv1.ChooseMoveRequest{Level: matchv1.Level_LEVEL_CLASSIC}
				return failure(connect4aiv1.NewConnect4AIServiceClient(ai.Conn).ChooseMove(ctx, request))
			},
		}

		require.NoError(t, memory.Stop())
		deskOn(t, players.Conn).forget(ann)
		memory.Restart()
		for name, call := range calls {
			eventually(t, func() bool { return client.Reason(call(ann)) == "PLAYER_DELETED" })
			assert.NoError(t, call(bob), name)
		}
		m.awaitErasedSeat(bob, id)

		// A game service remembers by itself.
		require.NoError(t, players.Stop())
		memory.Restart()
		assertRefused(t, calls["memory"](ann), codes.Unauthenticated, "PLAYER_DELETED")
	})
}

// The game service hears nothing of the deletion until the old token has played on.
func TestALateResultDoesNotUndoADeletion(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location store.Location) {
		clock := newClock()
		players := startApart(t, location, "", clock.install, system.Players())
		memory := startApart(t, location, "", clock.install, system.Memory())
		d, m, site := deskOn(t, players.Conn), tableOn(t, memory.Conn), backend(t, players, "site")
		ann, bob := d.user(site, "ann", "Annabel"), d.user(site, "bob", "Bob")
		before := m.duel(ann, bob)
		m.resign(bob, before)
		d.forget(ann)
		after := m.duel(ann, bob)
		m.resign(bob, after)
		returned := d.user(site, "ann", "")
		afresh := m.duel(returned, bob)
		m.resign(bob, afresh)

		require.NoError(t, memory.Stop())
		*memory.Settings.Addresses["players"] = players.GRPCAddress()
		clock.skip(time.Minute)
		memory.Restart()
		for _, id := range []string{before, after} {
			assert.Empty(t, d.entry(bob, id).GetOpponentId())
			m.awaitErasedSeat(bob, id)
		}
		assert.Equal(t, ann.id, d.entry(bob, afresh).GetOpponentId())
		assert.Len(t, d.history(returned), 1)
		assert.Equal(t, []string{afresh}, m.list(returned, &memoryv1.ListGamesRequest{}))
		assert.Empty(t, must(d.GetPlayer(returned, &playersv1.GetPlayerRequest{Id: "me"}))(t).GetPlayer().GetDisplayName())
	})
}

func TestAGameThatSlipsInBehindAnErasureIsErasedToo(t *testing.T) {
	t.Parallel()
	location, clock := store.Location{Dir: t.TempDir()}, newClock()
	sys := systemtest.Start(t, systemtest.On(location), clock.install)
	d, m, site := deskOn(t, sys.Conn), tableOn(t, sys.Conn), backend(t, sys, "site")
	ann, bob := d.user(site, "ann", "Ann"), d.user(site, "bob", "Bob")
	first, early := m.duel(ann, bob), clock.now()
	d.forget(ann)
	m.awaitErasedSeat(bob, first)

	// To a replica whose clock is behind, a call made now is one that began before the deletion.
	behind := startApart(t, location, "", func(s *system.Settings) { s.Calendar.Clock = func() time.Time { return early } }, system.Memory())
	late := tableOn(t, behind.Conn).create(client.AsPlayer(site, "ann"), smallDeal(seats(match.Me(), invited(bob)))).GetId()
	require.NoError(t, behind.Stop())
	clock.skip(5 * time.Minute)
	m.awaitErasedSeat(bob, late)
}

func TestADeletedUserStartsAfreshAndIsRankedFromTheNextDay(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		d, site := deskOn(t, sys.Conn), backend(t, sys, "site")
		ann, first := client.AsPlayer(site, "ann"), d.open(site, "ann", "today")
		first.solve(3)
		d.open(site, "bob", "today").solve(4)

		id := must(d.GetPlayer(ann, &playersv1.GetPlayerRequest{Id: "me"}))(t).GetPlayer().GetId()
		must(d.DeletePlayer(site, &playersv1.DeletePlayerRequest{Id: id}))(t)
		assertRefused(t, failure(d.GetPlayer(site, &playersv1.GetPlayerRequest{Id: id})), codes.NotFound, "PLAYER_NOT_FOUND")
		assert.Empty(t, d.history(ann))
		assert.Empty(t, d.records(ann))
		assert.Equal(t, "0/0", d.streak(ann))
		for _, allTime := range []bool{false, true} {
			assert.Equal(t, []string{"1 bob", "2 scout"}, ranksOf(d.board(site, &playersv1.GetLeaderboardRequest{AllTime: allTime})))
		}

		games := mastermindv1.NewMastermindServiceClient(sys.Conn)
		eventually(t, func() bool {
			return client.Reason(failure(games.GetGame(site, &mastermindv1.GetGameRequest{Id: first.id}))) == "GAME_NOT_FOUND"
		})
		assert.False(t, d.open(site, "ann", "today").solve(1).GetRanked(), "the answer was seen before")
		clock.skip(24 * time.Hour)
		assert.True(t, d.open(site, "ann", "today").solve(1).GetRanked())
	})
}
