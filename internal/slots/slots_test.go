package slots

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
)

func acquire(t *testing.T, pool *Pool) *Slot {
	slot, err := pool.Acquire(t.Context(), Analysis)
	require.NoError(t, err)
	return slot
}

func TestMovesGoBeforeAnalysisAndEachInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(1)
		first, err := pool.Acquire(t.Context(), Move)
		require.NoError(t, err)
		served := make(chan int, 4)
		for i, priority := range []Priority{Analysis, Move, Analysis, Move} {
			go func() {
				if slot, err := pool.Acquire(t.Context(), priority); assert.NoError(t, err) {
					served <- i
					slot.Release()
				}
			}()
			synctest.Wait()
		}
		assert.Empty(t, served)
		first.Release()
		assert.Equal(t, []int{1, 3, 0, 2}, []int{<-served, <-served, <-served, <-served})
	})
}

func TestAFullQueueRefusesAtOnceAndAStalledOneSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, start := New(1), time.Now()
		defer acquire(t, pool).Release()
		queued := queueLimits[Analysis].perCore
		outcomes := make(chan error)
		for range queued {
			go func() {
				_, err := pool.Acquire(t.Context(), Analysis)
				outcomes <- err
			}()
		}
		synctest.Wait()

		_, err := pool.Acquire(t.Context(), Analysis)
		var refused *refusal.Error
		require.ErrorAs(t, err, &refused)
		assert.Equal(t, refusal.ReasonOverloaded, refused.Reason)
		assert.Positive(t, refused.RetryAfter)
		assert.Zero(t, time.Since(start))
		assert.Equal(t, map[string]float64{
			"parlor_search_cores": 1, "parlor_searches_running": 1, "parlor_searches_queued": 8,
			"parlor_search_demand": 9, "parlor_searches_refused_total": 1,
		}, gather(t, pool))

		for range queued {
			assert.Equal(t, refusal.ReasonOverloaded, refusal.Reason(<-outcomes))
		}
		assert.Equal(t, 3*time.Second, time.Since(start))
	})
}

func gather(t *testing.T, pool *Pool) map[string]float64 {
	registry := prometheus.NewRegistry()
	registry.MustRegister(pool)
	families, err := registry.Gather()
	require.NoError(t, err)
	values := make(map[string]float64)
	for _, family := range families {
		metric := family.GetMetric()[0]
		values[family.GetName()] = metric.GetGauge().GetValue() + metric.GetCounter().GetValue()
	}
	return values
}

func TestNeitherACancelledWaitNorASecondReleaseChangesTheCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(1)
		slot, err := pool.Acquire(t.Context(), Move)
		require.NoError(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err = pool.Acquire(ctx, Move)
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		slot.Release()
		slot.Release()

		acquire(t, pool)
		_, err = pool.Acquire(t.Context(), Analysis)
		assert.Equal(t, refusal.ReasonOverloaded, refusal.Reason(err))
	})
}

func TestALoanIsRecalledWhenASearchNeedsItsCore(t *testing.T) {
	pool := New(3)
	acquire(t, pool)
	older, giveBackOlder, ok := pool.Borrow()
	require.True(t, ok)
	newer, giveBackNewer, ok := pool.Borrow()
	require.True(t, ok)
	_, _, ok = pool.Borrow()
	assert.False(t, ok, "no core is idle")

	acquire(t, pool)
	assert.Error(t, newer.Err())
	assert.NoError(t, older.Err())
	giveBackNewer()
	_, _, ok = pool.Borrow()
	assert.False(t, ok, "the recalled core is in use")
	giveBackOlder()
	_, _, ok = pool.Borrow()
	assert.True(t, ok)
}

func TestTimeLimit(t *testing.T) {
	for _, c := range []struct {
		asked  time.Duration
		caller auth.Kind
		want   time.Duration
		reason string
	}{
		{0, auth.Anonymous, 2 * time.Second, ""},
		{0, auth.Guest, 2 * time.Second, ""},
		{2 * time.Second, auth.Anonymous, 2 * time.Second, ""},
		{2*time.Second + 1, auth.Anonymous, 0, "TIME_LIMIT_NEEDS_TOKEN"},
		{time.Minute, auth.Guest, time.Minute, ""},
	} {
		got, err := TimeLimit(auth.NewContext(t.Context(), auth.Caller{Kind: c.caller}), durationpb.New(c.asked))
		assert.Equal(t, c.want, got, "%+v", c)
		assert.Equal(t, c.reason, refusal.Reason(err), "%+v", c)
	}
}
