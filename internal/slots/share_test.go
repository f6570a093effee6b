package slots

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/metadata"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/pause"
	"github.com/parlor/parlor/internal/refusal"
)

// searcher is a caller whose searches count the milliseconds for which they had a core.
type searcher struct {
	ctx             context.Context
	pool            *Pool
	worked, refused atomic.Int64
}

func newSearcher(ctx context.Context, pool *Pool, player string) *searcher {
	return &searcher{ctx: auth.NewContext(ctx, auth.Caller{Kind: auth.Guest, Realm: auth.GuestRealm, Player: player}), pool: pool}
}

func (s *searcher) search(priority Priority, work time.Duration) error {
	return s.pool.Run(s.ctx, priority, time.Hour, func(ctx context.Context) error {
		for ; work > 0 && pause.Point(ctx) == nil; work -= time.Millisecond {
			time.Sleep(time.Millisecond)
			s.worked.Add(1)
		}
		return nil
	})
}

// flood starts searches that last as long as the test.
func (s *searcher) flood(priority Priority, count int) {
	for range count {
		go func() {
			if refusal.Reason(s.search(priority, time.Hour)) == refusal.ReasonOverloaded {
				s.refused.Add(1)
			}
		}()
	}
	synctest.Wait()
}

func inBubble(t *testing.T, test func(ctx context.Context, t *testing.T)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		test(ctx, t)
		cancel()
		time.Sleep(time.Second) // the searches notice, and the last turn ends
	})
}

func TestAGamesWorkTakesACoreFromAGreedyCaller(t *testing.T) {
	for _, greed := range []Priority{Analysis, Move} {
		for _, cores := range []int{1, 2} {
			inBubble(t, func(ctx context.Context, t *testing.T) {
				pool := New(cores)
				greedy := newSearcher(ctx, pool, "greedy")
				greedy.flood(greed, 100)
				time.Sleep(2 * time.Second)

				start, before, refused := time.Now(), greedy.worked.Load(), greedy.refused.Load()
				require.NoError(t, newSearcher(ctx, pool, "ann").search(Move, 300*time.Millisecond))
				assert.Equal(t, 300*time.Millisecond, time.Since(start), "it never waited")
				assert.InDelta(t, 300*(cores-1), greedy.worked.Load()-before, 5, "the search whose core it took stood still")
				if greed == Move {
					assert.Equal(t, refused+1, greedy.refused.Load(), "its place in the full queue was the greedy caller's")
				}
			})
		}
	}
}

func TestCallersGetEqualTimeHoweverManySearchesTheySend(t *testing.T) {
	inBubble(t, func(ctx context.Context, t *testing.T) {
		pool := New(2)
		var callers []*searcher
		for _, player := range []string{"greedy", "ann", "bob", "cy"} {
			callers = append(callers, newSearcher(ctx, pool, player))
		}
		callers[0].flood(Analysis, 50)
		for _, modest := range callers[1:] {
			modest.flood(Analysis, 1)
		}
		time.Sleep(4 * time.Second)
		for _, caller := range callers {
			assert.InDelta(t, 2000, caller.worked.Load(), 150)
		}
	})
}

func TestEndlessMovesLeaveAnalysisSomeTime(t *testing.T) {
	inBubble(t, func(ctx context.Context, t *testing.T) {
		pool := New(1)
		newSearcher(ctx, pool, "greedy").flood(Move, 5)
		assert.NoError(t, newSearcher(ctx, pool, "ann").search(Analysis, 100*time.Millisecond))
	})
}

func TestAPausedSearchEndsAtItsLimit(t *testing.T) {
	inBubble(t, func(ctx context.Context, t *testing.T) {
		pool, start := New(1), time.Now()
		ann := newSearcher(ctx, pool, "ann")
		require.NoError(t, pool.Run(ann.ctx, Analysis, time.Second, func(ctx context.Context) error {
			ann.flood(Move, 1)
			return pause.Point(context.WithoutCancel(ctx))
		}))
		assert.Equal(t, time.Second, time.Since(start))
	})
}

func TestOnlyAServiceCanSearchInAnothersName(t *testing.T) {
	ann := auth.NewContext(t.Context(), auth.Caller{Kind: auth.User, Realm: "site", Player: "ann"})
	sent, _ := metadata.FromOutgoingContext(Forward(ann))
	received := metadata.NewIncomingContext(t.Context(), sent)
	assert.Equal(t, accountName(ann), accountName(auth.NewContext(received, auth.Caller{Kind: auth.Service})))
	assert.Equal(t, accountName(ann), accountName(ChargeTo(t.Context(), "site", "ann")))
	assert.Equal(t, accountName(t.Context()), accountName(received))
}
