package e2e

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func dailyOf(day string) *memoryv1.CreateGameRequest { return &memoryv1.CreateGameRequest{Daily: day} }

func TestADailyIsTheSameThroughoutItsRealmOnly(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		tables := []table{tableOn(t, sys.Conn), tableOn(t, replica(t, sys, clock).Conn)}
		site := backend(t, sys, "site")
		deck := func(m table, ctx context.Context, day string) []int32 {
			end := m.resign(ctx, m.create(ctx, dailyOf(day)).GetId())
			assert.Nil(t, end.GetMatch().Seed)
			return cardValues(end)
		}
		reader := func(i int) context.Context { return client.AsPlayer(site, fmt.Sprint(i)) }
		assert.Equal(t, map[string]int{"": 8}, race(8, func(i int) error { return failure(tables[i%2].CreateGame(reader(i/2), dailyOf("today"))) }))
		assert.Len(t, tables[0].list(site, &memoryv1.ListGamesRequest{}), 4, "one game each")

		today := deck(tables[0], reader(0), "today")
		sys.Restart()
		for i := 1; i < 6; i++ {
			assert.Equal(t, today, deck(tables[i%2], reader(i), "2030-06-15"))
		}
		assert.NotEqual(t, today, deck(tables[0], reader(0), "2030-06-14"))
		assert.NotEqual(t, today, deck(tables[0], guest(t, sys.Conn, "Ann"), "today"))
	})
}

func TestADailyGivesNoSecondLook(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		m, ann, bob := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob")
		anns, bobs := m.create(ann, dailyOf("today")), m.create(bob, dailyOf("today"))
		assert.True(t, anns.GetMatch().GetRanked())

		m.delete(ann, anns.GetId())
		sentinel := smallDeal(nil)
		sentinel.RequestId = "sentinel"
		ordinary := m.create(ann, sentinel).GetId()
		m.delete(ann, ordinary)
		clock.skip(time.Hour)
		eventually(t, func() bool { // until deleted games have been purged
			reply, err := m.CreateGame(ann, sentinel)
			return err == nil && reply.GetGame().GetId() != ordinary
		})
		again := m.create(ann, dailyOf("today"))
		assert.Equal(t, anns.GetId(), again.GetId())
		assert.Equal(t, finished, again.GetState())

		clock.skip(12 * time.Hour)
		assert.Equal(t, bobs.GetId(), m.create(bob, dailyOf("2030-06-15")).GetId())
		assert.False(t, m.create(guest(t, sys.Conn, "Late"), dailyOf("2030-06-15")).GetMatch().GetRanked())
		assert.Equal(t, "2030-06-16", m.create(bob, dailyOf("today")).GetMatch().GetDaily())
	})
}

func TestADailyTakesNoSettingsAndNoFutureDate(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := tableOn(t, conn), guest(t, conn, "Ann")
		assertRefused(t, failure(m.CreateGame(ann, dailyOf("2999-01-01"))), codes.InvalidArgument, "FUTURE_DATE")
		for field, req := range map[string]*memoryv1.CreateGameRequest{
			"seed":               {Seed: new(int64(0))},
			"rows":               {Rows: new(int32(2))},
			"bot":                {Bot: &matchv1.Bot{}},
			"spectators_allowed": {Match: &matchv1.MatchOptions{SpectatorsAllowed: true}},
		} {
			req.Daily = "today"
			err := failure(m.CreateGame(ann, req))
			assertRefused(t, err, codes.InvalidArgument, "DAILY_IS_FIXED")
			assert.ErrorContains(t, err, field)
		}
	})
}
