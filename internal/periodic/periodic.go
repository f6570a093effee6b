// Package periodic paces work that repeats: a background task whose failures pass by themselves, such
// as following a log, or the tries of a call.
package periodic

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// quietFailures in a row are usual while processes start, and get no warning.
const quietFailures = 4

// An Alarm ends a sleep, or starts a task's next run, early. The nil Alarm never rings.
type Alarm chan struct{}

// NewAlarm returns an alarm for one task.
func NewAlarm() Alarm { return make(Alarm, 1) }

// Ring never waits. Rings during one run of the task lead to one more run.
func (a Alarm) Ring() {
	select {
	case a <- struct{}{}:
	default:
	}
}

// Sleep waits until the alarm rings or the time is up, and reports false if ctx ends first.
func (a Alarm) Sleep(ctx context.Context, longest time.Duration) bool {
	select {
	case <-time.After(longest):
	case <-a:
	case <-ctx.Done():
		return false
	}
	return true
}

// Sleep waits for a time, and reports false if ctx ends first.
func Sleep(ctx context.Context, span time.Duration) bool { return Alarm(nil).Sleep(ctx, span) }

// Run does a task at once and then at intervals, until ctx ends. It warns once for each outage, that it
// "cannot" do what.
func Run(ctx context.Context, logger *slog.Logger, what string, interval time.Duration, alarm Alarm, task func(context.Context) error) {
	ticks := time.NewTicker(interval)
	defer ticks.Stop()
	for failures := 0; ; {
		if err := task(ctx); err == nil {
			failures = 0
		} else if failures++; failures == quietFailures+1 && ctx.Err() == nil {
			logger.Warn("cannot "+what+"; still trying", "error", err)
		}
		select {
		case <-ticks.C:
		case <-alarm:
		case <-ctx.Done():
			return
		}
	}
}

// InBackground starts jobs, and returns the function that ends their context and waits for them.
func InBackground(jobs ...func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for _, job := range jobs {
		running.Go(func() { job(ctx) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}
