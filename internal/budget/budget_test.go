package budget

import (
	"context"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const patience = 2 * time.Second

var ann, bob, eve = netip.MustParsePrefix("192.0.2.1/32"), netip.MustParsePrefix("192.0.2.2/32"), netip.MustParsePrefix("192.0.2.3/32")

// stall claims a byte and never sends it. The channel tells how that ended.
func stall(ctx context.Context, b *Budget, caller netip.Prefix) <-chan error {
	ended := make(chan error, 1)
	go func() {
		reading, interrupt := context.WithCancel(ctx)
		defer interrupt()
		claim, err := b.Claim(ctx, caller, 1, interrupt)
		if err == nil {
			<-reading.Done()
			err = claim.Arrived()
			claim.Release()
		}
		ended <- err
	}()
	synctest.Wait()
	return ended
}

// arrive claims a byte for a request that comes at once, and says how long it had to wait.
func arrive(t *testing.T, b *Budget, caller netip.Prefix) (*Claim, time.Duration) {
	start := time.Now()
	claim, err := b.Claim(t.Context(), caller, 1, func() { t.Error("a prompt request was interrupted") })
	require.NoError(t, err)
	require.NoError(t, claim.Arrived())
	return claim, time.Since(start)
}

func TestOneSlowCallerDelaysNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(4, patience)
		honest := stall(t.Context(), b, bob)
		for range 100 {
			stall(t.Context(), b, eve)
		}
		for range 20 {
			claim, waited := arrive(t, b, ann)
			assert.Zero(t, waited)
			claim.Release()
			time.Sleep(time.Second)
		}
		assert.Empty(t, honest, "a slow request may take its time while there is room")
	})
}

func TestManySlowCallersDelayARequestOnlyByThePatience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(4, patience)
		first := stall(t.Context(), b, eve)
		for range 50 {
			stall(t.Context(), b, eve)
			stall(t.Context(), b, bob)
		}
		_, waited := arrive(t, b, ann)
		assert.Equal(t, patience, waited)
		assert.Equal(t, errTooSlow, <-first)
	})
}

func TestAFullBudgetRefusesAndIsWholeAfterwards(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(2, patience)
		anns, _ := arrive(t, b, ann)
		bobs, _ := arrive(t, b, bob)
		start := time.Now()
		assert.Equal(t, ErrFull, <-stall(t.Context(), b, eve))
		assert.Equal(t, maxWait, time.Since(start))

		ctx, hangUp := context.WithCancel(t.Context())
		oldest, second := stall(ctx, b, eve), stall(ctx, b, eve)
		for range maxWaiting - 1 {
			stall(ctx, b, eve)
		}
		assert.Equal(t, ErrFull, <-oldest)
		hangUp()
		assert.Equal(t, context.Canceled, <-second)

		anns.Release()
		bobs.Release()
		synctest.Wait()
		assert.Zero(t, b.held+len(b.heldBy)+len(b.waiting)+len(b.arriving))
	})
}
