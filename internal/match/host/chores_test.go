package host

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/matchtest"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

func twoBots() *matchv1.MatchOptions {
	bot := match.BotSeat(matchv1.Level_LEVEL_BEGINNER)
	return &matchv1.MatchOptions{Seats: []*matchv1.SeatRequest{bot, bot}}
}

func (h toy) awaitEnd(id string) {
	h.await("the game to end", func() bool { return must(h.Get(h.as("ann"), id))(h.t).GetOutcome() != nil })
}

// hold keeps all its callers waiting until the test ends, whatever their own deadlines. Work that
// shared their workers would never be done, so no test needs to time it.
type hold struct {
	t    *testing.T
	held atomic.Int64
}

func (h *hold) call(context.Context) error {
	h.held.Add(1)
	<-h.t.Context().Done()
	return h.t.Context().Err()
}

func TestBotsMoveWhileEveryDeliveryHangs(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		players := &hold{t: t}
		h := open(t, location, matchtest.Rules{}, func(ctx context.Context, _ *matchv1.Result) error { return players.call(ctx) }).running()
		for range workers + 4 {
			h.resign(h.create(nil))
		}
		h.await("the deliveries to hang", func() bool { return players.held.Load() == workers })
		h.awaitEnd(h.create(twoBots()))
	})
}

func TestDeadlinesAreKeptWhileEveryBotHangs(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		ai := &hold{t: t}
		h := open(t, location, matchtest.Rules{Think: ai.call}, nil).running()
		for range workers + 4 {
			h.create(twoBots())
		}
		h.await("the bots to hang", func() bool { return ai.held.Load() >= workers/2 })
		id := h.create(&matchv1.MatchOptions{TurnLimit: durationpb.New(time.Minute)})
		h.ahead.Store(int64(time.Minute))
		h.awaitEnd(id)
	})
}

func TestResultsOutlastAnOutageAndOneThatIsRefused(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		var refused string
		var tries atomic.Int64
		var delivered sync.Map
		h := open(t, location, matchtest.Rules{}, func(_ context.Context, result *matchv1.Result) error {
			if result.GetGameId() == refused {
				return status.Error(codes.InvalidArgument, "no")
			} else if tries.Add(1) <= 3 {
				return status.Error(codes.Unavailable, "away")
			}
			delivered.Store(result.GetGameId(), true)
			return nil
		})
		var ids []string
		for range 6 {
			ids = append(ids, h.create(nil))
			h.resign(ids[len(ids)-1])
		}
		// The first is as the first release leaves a result: due at once, and in no queue of its own.
		h.exec("DELETE FROM deliveries WHERE id = $1", ids[0])
		h.exec("UPDATE games SET due_at = 0 WHERE id = $1", ids[0])
		refused = ids[5]
		h.ahead.Store(int64(2 * time.Hour))

		h.running().await("the delivered games to be purged", func() bool { return h.count("games") == 1 })
		for _, id := range ids[:5] {
			_, ok := delivered.Load(id)
			assert.True(t, ok)
		}
		assert.Equal(t, 1, h.count("deliveries WHERE id = '"+refused+"'"))
	})
}
