package loaddev

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
)

// A trial is one kind of call, and what has been measured of it.
type trial struct {
	name string
	// call is given the number of its caller, who makes one call at a time.
	call  func(ctx context.Context, caller int) error
	rates []float64
	took  []time.Duration
}

// race gives each trial a round to warm up, and then runs them by turns, so that a machine whose
// speed drifts treats them alike.
func race(ctx context.Context, o *options, trials ...*trial) error {
	for round := range o.rounds + 1 {
		for _, t := range trials {
			if err := t.round(ctx, o.callers, o.duration); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			if round == 0 {
				t.rates, t.took = nil, nil
			}
		}
	}
	return nil
}

func (t *trial) round(ctx context.Context, callers int, duration time.Duration) error {
	took := make([][]time.Duration, callers)
	group, ctx := errgroup.WithContext(ctx)
	start := time.Now()
	for caller := range callers {
		group.Go(func() error {
			for began := time.Now(); took[caller] == nil || began.Sub(start) < duration; began = time.Now() {
				if err := t.call(ctx, caller); err != nil {
					return err
				}
				took[caller] = append(took[caller], time.Since(began))
			}
			return nil
		})
	}
	err := group.Wait()
	all := slices.Concat(took...)
	t.rates = append(t.rates, float64(len(all))/time.Since(start).Seconds())
	t.took = append(t.took, all...)
	return err
}

// rate is the calls a second of the median round.
func (t *trial) rate() float64 { return slices.Sorted(slices.Values(t.rates))[len(t.rates)/2] }

// String gives the name, the rate, the p50 and the p99, as four cells of a table.
func (t *trial) String() string {
	return fmt.Sprintf("%s\t%.0f\t%s", t.name, t.rate(), percentiles(t.took))
}

// percentiles words the p50 and p99 of some times as two cells of a table.
func percentiles(took timing.Samples) string {
	return fmt.Sprintf("%.2f ms\t%.2f ms", took.At(50).Seconds()*1000, took.At(99).Seconds()*1000)
}

// each does count things, some at a time.
func each(ctx context.Context, count, atOnce int, do func(ctx context.Context, i int) error) error {
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := 0; i < count && working.Err() == nil; i++ {
		group.Go(func() error { return do(working, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
