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

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func userSeat(user string, joined bool) *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_User{User: user}, Joined: joined}
}

func rated(held ...*matchv1.SeatRequest) *matchv1.MatchOptions {
	return &matchv1.MatchOptions{Seats: held, Rated: true}
}

// beat has one of a backend's users win a rated game against another.
func (m table) beat(site context.Context, winner, loser string) {
	m.t.Helper()
	id := m.create(site, &memoryv1.CreateGameRequest{Match: rated(userSeat(winner, true), userSeat(loser, true))}).GetId()
	m.resign(client.AsPlayer(site, loser), id)
}

// ratingAfter waits until a player's rating rests on so many games.
func (d desk) ratingAfter(ctx context.Context, games int32) (rating *playersv1.Rating) {
	d.t.Helper()
	eventually(d.t, func() bool {
		reply, _ := d.ListRatings(ctx, &playersv1.ListRatingsRequest{Id: "me"})
		for _, rating = range reply.GetRatings() {
			if rating.GetGameCount() == games {
				return true
			}
		}
		return false
	})
	return rating
}

func TestARatedGameAndItsRematchChangeRatings(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, d, ann, bob := tableOn(t, conn), deskOn(t, conn), guest(t, conn, "Ann"), guest(t, conn, "Bob")
		request := &memoryv1.CreateGameRequest{Match: rated(match.Me(), match.Anyone())}
		m.create(ann, request)
		game := m.create(bob, request)
		assert.True(t, game.GetMatch().GetRated())
		assert.NotNil(t, game.GetMatch().GetTurnDeadline())
		mover := map[bool]player{true: bob, false: ann}[game.GetMatch().GetYourSeats()[0] == 0]
		assertRefused(t, failure(m.Hint(mover, &memoryv1.HintRequest{Id: game.GetId()})), codes.FailedPrecondition, "HINTS_OFF")
		m.resign(bob, game.GetId())
		assert.Equal(t, []int32{1741, 1258}, []int32{d.ratingAfter(ann, 1).GetRating(), d.ratingAfter(bob, 1).GetRating()})
		assert.Equal(t, "6x6 duel", d.entry(ann, game.GetId()).GetMode(), "records are shared with unrated games")

		must(m.RematchGame(ann, &memoryv1.RematchGameRequest{Id: game.GetId()}))(t)
		rematch := must(m.RematchGame(bob, &memoryv1.RematchGameRequest{Id: game.GetId()}))(t).GetGame()
		assert.True(t, rematch.GetMatch().GetRated())
		assert.NotNil(t, rematch.GetMatch().GetTurnDeadline())
		m.resign(ann, rematch.GetId())
		assert.Greater(t, d.ratingAfter(bob, 2).GetRating(), int32(1500))
	})
}

func TestAGameThatCouldBeFarmedCannotBeRated(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	games, ann, bob := connect4v1.NewConnect4ServiceClient(sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
	hinted := rated(match.Me(), invited(bob))
	hinted.HintsAllowed = new(true)
	for _, request := range []*connect4v1.CreateGameRequest{
		{Match: rated()},
		{Match: rated(match.Me(), invited(ann))},
		{Match: rated(invited(bob), invited(bob))},
		{Match: rated(), Bot: &matchv1.Bot{}},
		{Match: hinted},
		{Match: rated(match.Me(), match.Anyone()), Seed: new(int64(0))},
		{Match: rated(match.Me(), match.OpenSeat()), Moves: []int32{4}},
		{Match: rated(match.Me(), match.OpenSeat()), Grid: []string{"....", "....", "....", "BR.."}},
	} {
		assertRefused(t, failure(games.CreateGame(ann, request)), codes.InvalidArgument, "CANNOT_BE_RATED")
	}
	assertRefused(t, failure(games.CreateGame(ann, &connect4v1.CreateGameRequest{Match: rated(), Daily: "today"})), codes.InvalidArgument, "DAILY_IS_FIXED")
	assertRefused(t, failure(tableOn(t, sys.Conn).CreateGame(ann, &memoryv1.CreateGameRequest{Match: rated()})), codes.InvalidArgument, "CANNOT_BE_RATED")
}

func TestRatedSeekersDrawTheirSeats(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
	request, drawn := &memoryv1.CreateGameRequest{Match: rated(match.Me(), match.Anyone())}, map[int32]bool{}
	for tries := 0; len(drawn) < 2; tries++ {
		require.Less(t, tries, 60, "one seat has come up every time")
		m.create(ann, request)
		drawn[m.create(bob, request).GetMatch().GetYourSeats()[0]] = true
	}
}

func TestSeekersOfDistantRatingsMeetOnlyAfterAWait(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		clock.stop()
		m, d, site := tableOn(t, sys.Conn), deskOn(t, sys.Conn), backend(t, sys, "site")
		const games = 12
		for range games {
			m.beat(site, "strong", "weak")
			m.beat(site, "strong too", "weak too")
		}
		as := func(user string) context.Context { return client.AsPlayer(site, user) }
		for _, user := range []string{"strong", "weak", "strong too", "weak too"} {
			d.ratingAfter(as(user), games)
		}
		strong, weak := m.create(as("strong"), seeking("")), m.create(as("weak"), seeking(""))
		require.Equal(t, waiting, weak.GetState())
		assert.Equal(t, weak.GetId(), m.create(as("weak too"), seeking("")).GetId())

		weak = m.create(as("weak"), seeking(""))
		require.Equal(t, waiting, weak.GetState())
		clock.skip(30 * time.Second)
		left := m.awaitEnd(as("weak"), weak.GetId()).GetMatch()
		assert.Equal(t, []string{strong.GetId(), ""}, []string{left.GetPairedGameId(), left.GetRematchId()})
		paired := m.get(as("weak"), strong.GetId())
		assert.Equal(t, []any{active, []int32{1}}, []any{paired.GetState(), paired.GetMatch().GetYourSeats()})
	})
}

func TestRatingsOfRealGamesEqualARecountAfterKills(t *testing.T) {
	t.Parallel()
	const games = 120
	storetest.Each(t, func(t *testing.T, location store.Location) {
		var players playersChild
		players.start(t, location)
		clock := newClock()
		sys := startApart(t, location, players.address, func(s *system.Settings) { clock.install(s); s.LogLevel = slog.LevelError }, system.Memory())
		site, conn := backend(t, sys, "site"), must(client.Dial(players.address))(t)
		defer conn.Close()
		for n := range games {
			tableOn(t, sys.Conn).beat(site, fmt.Sprint(n%5), fmt.Sprint((n+1+n%4)%5))
			// Twice players dies with results in flight, and the game service restarts with them undelivered.
			switch n % (games / 2) {
			case games / 4:
				players.kill()
			case games / 3:
				sys.Restart()
				players.start(t, location)
			}
		}
		var feed []*playersv1.GameResult
		eventually(t, func() bool {
			clock.skip(time.Second) // past the waits between retries
			page, _ := deskOn(t, conn).ListResults(site, &playersv1.ListResultsRequest{PageSize: 500})
			feed = page.GetResults()
			return len(feed) >= games
		})
		require.Len(t, feed, games)
		assertRatingsEqualARecount(t, site, deskOn(t, conn), feed)
	})
}
