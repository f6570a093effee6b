package e2e

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/glicko"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// playersChild is a players process that a test kills, and starts again at the same address.
type playersChild struct {
	address string
	kill    func()
}

func (c *playersChild) start(t *testing.T, location store.Location) {
	c.address, c.kill = systemtest.StartChild(t, "players", "--grpc="+cmp.Or(c.address, "127.0.0.1:0"),
		"--data="+location.Dir, "--database-url="+location.URL, "--webhook-networks=127.0.0.0/8")
}

// ratedResult is what a game service would report of a rated game among five users.
func ratedResult(number int) *matchv1.Result {
	end := timestamppb.New(time.Date(2026, time.January, 1, number, 0, 0, 0, time.UTC))
	result := &matchv1.Result{
		Kind: matchv1.GameKind_GAME_KIND_CONNECT4, GameId: fmt.Sprint("rated-", number), Realm: "site", Counted: true, Rated: true,
		StartTime: end, EndTime: end, SeatTimes: []*timestamppb.Timestamp{end, end},
		Outcome: &matchv1.Outcome{Standings: []*matchv1.Standing{{Verdict: win}, {Verdict: loss}}},
	}
	for _, user := range []int{number % 5, (number + 1 + number%4) % 5} {
		result.Seats = append(result.Seats, &matchv1.Seat{PlayerId: auth.PlayerID("site", fmt.Sprint("rival-", user))})
	}
	return result
}

func TestResultsSurviveKillsAndAFailingReceiver(t *testing.T) {
	t.Parallel()
	games, rounds := 1000, 5
	if testing.Short() {
		games, rounds = 100, 2
	}
	storetest.Each(t, func(t *testing.T, location store.Location) {
		replicas := make([]playersChild, 1)
		if location.URL != "" {
			replicas = make([]playersChild, 2)
		}
		var addresses []string
		for i := range replicas {
			replicas[i].start(t, location)
			addresses = append(addresses, replicas[i].address)
		}
		address := strings.Join(addresses, ",")
		tables := startApart(t, location, address, func(s *system.Settings) { s.LogLevel = slog.LevelError }, system.Mastermind())
		dial := func(options ...client.Option) desk {
			conn := must(client.Dial(address, options...))(t)
			t.Cleanup(func() { _ = conn.Close() })
			return deskOn(t, conn)
		}
		d, service := dial(), dial(client.WithDialOptions(grpc.WithPerRPCCredentials(tables.Settings.KeyFolder().ServiceCredential())))
		site, random := backend(t, tables, "site"), rand.New(rand.NewPCG(1, 1))
		r := d.receiver(site, func(earlier int) int {
			if earlier < 2 && random.IntN(3) == 0 {
				return http.StatusServiceUnavailable
			}
			return http.StatusOK
		})

		// The feed is read throughout, with one cursor.
		var feed []*playersv1.GameResult
		request := &playersv1.ListResultsRequest{PageSize: 500}
		read := func() {
			if page, err := d.ListResults(site, request); err == nil {
				feed, request.Cursor = append(feed, page.GetResults()...), page.GetCursor()
			}
		}
		ids := make([]string, games+games/10)
		for round := range rounds {
			var playing sync.WaitGroup
			for number := round; number < len(ids); number += rounds {
				playing.Go(func() {
					var err error
					if number < games {
						ids[number], err = resignOne(client.AsPlayer(site, fmt.Sprint(number)), tables.Conn)
						assert.NoError(t, err)
						return
					}
					report := &playersv1.ReportResultRequest{Result: ratedResult(number)}
					for failure(service.ReportResult(t.Context(), report)) != nil && t.Context().Err() == nil {
						time.Sleep(50 * time.Millisecond)
					}
					ids[number] = report.GetResult().GetGameId()
				})
			}
			// The kill comes once this round's results have begun to be logged and sent.
			before := len(feed)
			eventually(t, func() bool { read(); return len(feed) > before+games/rounds/4 })
			victim := &replicas[round%len(replicas)]
			victim.kill()
			victim.start(t, location)
			playing.Wait()
		}
		eventually(t, func() bool { read(); return len(feed) >= len(ids) })
		read()
		var fed []string
		for _, result := range feed {
			fed = append(fed, result.GetGameId())
		}
		require.Equal(t, slices.Sorted(slices.Values(ids)), slices.Sorted(slices.Values(fed)))

		// Retries and dead replicas' claims fall due in minutes, so a last replica's clock runs ahead.
		for _, replica := range replicas {
			replica.kill()
		}
		clock := newClock()
		last := systemtest.StartPlan(t, system.Plan{Services: []system.Service{system.Players()}}, systemtest.On(location), clock.install, webhooksOnLoopback)
		eventually(t, func() bool { clock.skip(10 * time.Second); return r.has(ids...) })
		assertRatingsEqualARecount(t, site, deskOn(t, last.Conn), feed)
	})
}

func assertRatingsEqualARecount(t *testing.T, site context.Context, d desk, feed []*playersv1.GameResult) {
	type standing struct {
		skill glicko.Rating
		last  time.Time
	}
	recount := map[string]standing{}
	for _, result := range feed {
		if !result.GetRated() {
			continue
		}
		end := result.GetEndTime().AsTime()
		var before [2]standing
		for i, side := range result.GetPlayers() {
			before[i] = cmp.Or(recount[side.GetPlayer().GetId()], standing{glicko.Newcomer, end})
		}
		for i, side := range result.GetPlayers() {
			own, other := before[i], before[1-i]
			own.skill = own.skill.After(end.Sub(own.last), other.skill.Rested(end.Sub(other.last)), map[matchv1.Verdict]float64{win: 1}[side.GetVerdict()])
			if end.After(own.last) {
				own.last = end
			}
			recount[side.GetPlayer().GetId()] = own
			assert.Equal(t, int32(own.skill.Rating), side.GetRating())
		}
	}
	require.Len(t, recount, 5)
	for id, want := range recount {
		assert.Equal(t, int32(want.skill.Rating), must(d.ListRatings(site, &playersv1.ListRatingsRequest{Id: id}))(t).GetRatings()[0].GetRating())
	}
}
