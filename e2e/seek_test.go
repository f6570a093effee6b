package e2e

import (
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/migrations"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// seeking asks for a game with anyone, in the pool of a label.
func seeking(label string) *memoryv1.CreateGameRequest {
	options := seats(match.Me(), match.Anyone())
	options.Label = label
	return &memoryv1.CreateGameRequest{Match: options}
}

// createSeated starts any game with its default settings.
func createSeated(ctx context.Context, game gameclient.Client, options *matchv1.MatchOptions) (gameclient.View, error) {
	request := gameclient.Blank(game.Method("CreateGame").Input())
	gameclient.Set(request, "match", options.ProtoReflect())
	return game.Create(ctx, request, "")
}

func TestTwoSeekersMeetInEveryGameOfTwoSeats(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ann, bob := guest(t, conn, "Ann"), guest(t, conn, "Bob")
		for _, kind := range catalog.Games {
			game := gameclient.Client{Game: kind, Conn: conn}
			first, err := createSeated(ann, game, seats(match.Me(), match.Anyone()))
			if kind == catalog.Sudoku {
				assertRefused(t, err, codes.InvalidArgument, "INVALID_SEATS")
				continue
			}
			require.NoError(t, err)
			assert.Equal(t, waiting, first.GetState())
			assert.True(t, first.GetMatch().GetSeats()[1].GetAnyone())
			assert.Empty(t, first.GetMatch().GetInviteCode())
			assertRefused(t, failure(game.Call(bob, "JoinGame", nil, first.GetId(), "")), codes.NotFound, "GAME_NOT_FOUND")
			again := must(createSeated(ann, game, seats(match.Anyone(), match.Me())))(t)
			assert.Equal(t, []any{first.GetId(), waiting}, []any{again.GetId(), again.GetState()}, "nobody meets themself")

			second := must(createSeated(bob, game, seats(match.Me(), match.Anyone())))(t)
			assert.Equal(t, []any{first.GetId(), active}, []any{second.GetId(), second.GetState()})
			assert.Equal(t, []int32{1}, second.GetMatch().GetYourSeats())
			assert.Equal(t, "Bob", second.GetMatch().GetSeats()[1].GetDisplayName())
			assert.Equal(t, 2*time.Minute, second.GetMatch().GetTurnLimit().AsDuration())
			assert.False(t, second.GetMatch().GetHintsAllowed())
		}
	})
}

func TestSeekersMeetOnlyInOneRealmAndOnTheSameSettings(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	m, site := tableOn(t, sys.Conn), backend(t, sys, "site")
	first := m.create(client.AsPlayer(site, "first"), seeking(""))
	assert.Equal(t, waiting, m.create(client.AsPlayer(backend(t, sys, "rival"), "other"), seeking("")).GetState())
	assert.Equal(t, waiting, m.create(guest(t, sys.Conn, ""), seeking("")).GetState())
	for name, change := range map[string]func(*memoryv1.CreateGameRequest){
		"label":      func(r *memoryv1.CreateGameRequest) { r.Match.Label = "lobby" },
		"rated":      func(r *memoryv1.CreateGameRequest) { r.Match.Rated = true },
		"hints":      func(r *memoryv1.CreateGameRequest) { r.Match.HintsAllowed = new(true) },
		"spectators": func(r *memoryv1.CreateGameRequest) { r.Match.SpectatorsAllowed = true },
		"turn limit": func(r *memoryv1.CreateGameRequest) { r.Match.TurnLimit = durationpb.New(time.Hour) },
		"seed":       func(r *memoryv1.CreateGameRequest) { r.Seed = new(int64(0)) },
		"size":       func(r *memoryv1.CreateGameRequest) { r.Rows = new(int32(4)) },
		"reveal":     func(r *memoryv1.CreateGameRequest) { r.RevealDelay = durationpb.New(0) },
	} {
		request := seeking("")
		change(request)
		assert.Equal(t, waiting, m.create(client.AsPlayer(site, name), request).GetState(), name)
	}
	spelledOut := seeking("")
	spelledOut.Preset, spelledOut.Match.TurnLimit = memoryv1.Preset_PRESET_MEDIUM, durationpb.New(2*time.Minute)
	assert.Equal(t, first.GetId(), m.create(client.AsPlayer(site, "second"), spelledOut).GetId())

	for user, moves := range map[string][]int32{"empty": nil, "left": {1}, "right": {7}} {
		request := &connect4v1.CreateGameRequest{Moves: moves, Match: seats(match.Me(), match.Anyone())}
		assert.Equal(t, waiting, must(connect4v1.NewConnect4ServiceClient(sys.Conn).CreateGame(client.AsPlayer(site, user), request))(t).GetGame().GetState())
	}
	for _, other := range []*matchv1.SeatRequest{match.Anyone(), match.OpenSeat(), match.BotSeat(0), userSeat("bob", true)} {
		assertRefused(t, failure(m.CreateGame(client.AsPlayer(site, "ann"), smallDeal(seats(match.Anyone(), other)))), codes.InvalidArgument, "INVALID_SEATS")
	}
}

func TestASeekerWhoHasLeftIsNotPaired(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		clock.stop()
		m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		meets := func(label string) bool { return m.create(bob, seeking(label)).GetState() == active }

		m.resign(ann, m.create(ann, seeking("resigned")).GetId())
		assert.False(t, meets("resigned"))
		m.delete(ann, m.create(ann, seeking("deleted")).GetId())
		assert.False(t, meets("deleted"))

		cy := guest(t, sys.Conn, "Cy")
		m.create(cy, seeking("erased"))
		must(deskOn(t, sys.Conn).DeletePlayer(cy, &playersv1.DeletePlayerRequest{Id: "me"}))(t)
		db := must(store.Open(t.Context(), sys.Settings.Store(), catalog.Memory.Name, migrations.Files))(t)
		defer db.Close()
		eventually(t, func() bool {
			seeks, err := store.Column[int](db.QueryRow(t.Context(), "SELECT count(*) FROM seeks WHERE player = $1", cy.id))
			return err == nil && seeks == 0
		})
		assert.False(t, meets("erased"))

		silent, reading := m.create(ann, seeking("silent")).GetId(), m.create(ann, seeking("reading")).GetId()
		clock.skip(40 * time.Second)
		m.get(ann, reading)
		clock.skip(40 * time.Second)
		assert.False(t, meets("silent"))
		assert.True(t, meets("reading"))
		assert.Equal(t, matchv1.Ending_ENDING_ABANDONED, m.awaitListedEnd(ann, silent).GetMatch().GetOutcome().GetEnding())

		brief := seeking("offline")
		brief.Match.WaitLimit = durationpb.New(3 * time.Second)
		m.create(ann, brief)
		clock.skip(3 * time.Second)
		assert.False(t, meets("offline"))

		// A stream keeps its seeker present beyond their wait limit, and only for seconds once it has closed.
		brief.Match.Label = "watching"
		m.await(ann, m.create(ann, brief).GetId(), func(*memoryv1.Game) bool { return true })
		m.await(ann, m.create(ann, seeking("closed")).GetId(), func(*memoryv1.Game) bool { return true })
		clock.skip(5 * time.Second)
		assert.True(t, meets("watching"))
		clock.skip(7 * time.Second)
		assert.False(t, meets("closed"))
	})
}

// awaitListedEnd waits for a game's end without reading it, which would be a sign of life.
func (m table) awaitListedEnd(ctx context.Context, id string) *memoryv1.Game {
	m.t.Helper()
	eventually(m.t, func() bool {
		over, _ := m.ListGames(ctx, &memoryv1.ListGamesRequest{State: finished})
		for _, game := range over.GetGames() {
			if game.GetId() == id {
				return true
			}
		}
		return false
	})
	return m.get(ctx, id)
}

func TestASeekerEitherLeavesOrIsPaired(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, other := tableOn(t, sys.Conn), tableOn(t, replica(t, sys, clock).Conn)
		ann, bob := guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		for round := range 20 {
			request := seeking(fmt.Sprint(round))
			id := m.create(ann, request).GetId()
			var joined *memoryv1.CreateGameResponse
			reasons := race(2, func(i int) (err error) {
				if i == 0 {
					time.Sleep(time.Duration(round) * time.Millisecond / 4) // so that each side wins at times
					return failure(m.ResignGame(ann, &memoryv1.ResignGameRequest{Id: id, ExpectedVersion: new(int32(1))}))
				}
				joined, err = other.CreateGame(bob, request)
				return err
			})
			if joined.GetGame().GetId() == id {
				assert.Equal(t, map[string]int{"": 1, "VERSION_MISMATCH": 1}, reasons)
				assert.Equal(t, active, m.get(ann, id).GetState())
			} else {
				assert.Equal(t, map[string]int{"": 2}, reasons)
				assert.Equal(t, matchv1.Ending_ENDING_CANCELLED, m.get(ann, id).GetMatch().GetOutcome().GetEnding())
			}
		}
	})
}

func TestGuaranteeOnceForSeekers(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		tables := []table{tableOn(t, sys.Conn), tableOn(t, replica(t, sys, clock).Conn)}
		m, request := tables[0], seeking("")
		request.RequestId = "seek"
		ann, bob, cy := guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob"), guest(t, sys.Conn, "Cy")
		for _, seeker := range []player{ann, bob, cy, ann, bob} {
			assert.Equal(t, map[string]int{"": 6}, race(6, func(i int) error { return failure(tables[i%2].CreateGame(seeker, request)) }))
			assert.Equal(t, []string{m.create(seeker, request).GetId()}, m.list(seeker, &memoryv1.ListGamesRequest{}))
		}
		assert.Equal(t, m.create(ann, request).GetId(), m.create(bob, request).GetId())
		assert.Equal(t, waiting, m.create(cy, request).GetState())
	})
}

func TestAThousandSeekersOnTwoReplicasEndInOneGameEach(t *testing.T) {
	seekers := 1000
	if testing.Short() {
		seekers = 100
	}
	quiet := func(s *system.Settings) { s.LogLevel = slog.LevelError }
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		clock.stop() // nobody's wait runs out on a slow machine
		tables := []table{tableOn(t, sys.Conn), tableOn(t, systemtest.Start(t, systemtest.On(sys.Settings.Store()), clock.install, quiet).Conn)}
		site, told := backend(t, sys, "site"), make([]string, seekers)
		require.Equal(t, map[string]int{"": seekers}, race(seekers, func(i int) error {
			reply, err := tables[i%2].CreateGame(client.AsPlayer(site, fmt.Sprint(i)), seeking(""))
			told[i] = reply.GetGame().GetId()
			return err
		}))

		page := must(tables[0].ListGames(site, &memoryv1.ListGamesRequest{PageSize: 500}))(t)
		require.Len(t, page.GetGames(), seekers/2)
		require.Empty(t, page.GetNextPageToken())
		seated := map[string]string{}
		for _, game := range page.GetGames() {
			assert.Equal(t, active, game.GetState())
			for _, seat := range game.GetMatch().GetSeats() {
				seated[seat.GetUser()] = game.GetId()
			}
		}
		for i, id := range told {
			assert.Equal(t, id, seated[fmt.Sprint(i)])
		}
	}, quiet)
}

func TestSeekersMeetWhilePlayersIsDown(t *testing.T) {
	t.Parallel()
	location := store.Location{Dir: t.TempDir()}
	home := systemtest.StartPlan(t, system.Plan{Services: []system.Service{system.Players()}}, systemtest.On(location))
	sys := startApart(t, location, home.GRPCAddress(), func(s *system.Settings) { s.LogLevel = slog.LevelError }, system.Memory())
	m, ann, bob := tableOn(t, sys.Conn), guest(t, home.Conn, "Ann"), guest(t, home.Conn, "Bob")
	require.NoError(t, home.Stop())
	assert.Equal(t, m.create(ann, seeking("")).GetId(), m.create(bob, seeking("")).GetId())
}
