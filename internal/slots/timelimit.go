package slots

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/pause"
	"github.com/parlor/parlor/internal/refusal"
)

// DefaultTime is the search time of a call that names none, and the most without a token.
const DefaultTime = 2 * time.Second

// GameTime limits a game's search that is bounded by work. Only a stalled machine reaches it.
const GameTime = 30 * time.Second

// TimeLimit returns the search time for a call. The protos have kept what it requested within a minute.
func TimeLimit(ctx context.Context, requested *durationpb.Duration) (time.Duration, error) {
	limit := cmp.Or(requested.AsDuration(), DefaultTime)
	if limit > DefaultTime && auth.FromContext(ctx).Kind == auth.Anonymous {
		return 0, refusal.Invalid("TIME_LIMIT_NEEDS_TOKEN",
			"a time limit above %gs needs a token, and this call asked for %gs", DefaultTime.Seconds(), limit.Seconds())
	}
	return limit, nil
}

// Run waits for a core, and then calls work with a context that ends at the limit. While other
// searches have the cores, work is held at its pause points, and its time runs on. If ctx itself has
// ended, that is the error, whatever work made of it.
func (p *Pool) Run(ctx context.Context, priority Priority, limit time.Duration, work func(context.Context) error) error {
	slot, err := p.Acquire(ctx, priority)
	if err != nil {
		return err
	}
	defer slot.Release()
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err = work(pause.With(limited, slot.pausePoint(limited.Done())))
	return cmp.Or(ctx.Err(), err)
}

// yieldEvery is how often a search lets other goroutines run. Go would stop it only every 10 ms, and a
// game's call passes through a dozen goroutines, each of which would wait that long.
const yieldEvery = time.Millisecond

// pausePoint returns what the search does at each of its pause points, on any of its goroutines.
func (s *Slot) pausePoint(over <-chan struct{}) func(context.Context) {
	start := time.Now()
	var yielded atomic.Int64 // the search's age when it last did, in units of yieldEvery
	return func(part context.Context) {
		if gate := s.gate.Load(); gate != nil {
			select {
			case <-*gate:
			case <-part.Done():
			case <-over:
			}
		} else if age := int64(time.Since(start) / yieldEvery); age > yielded.Load() {
			yielded.Store(age)
			runtime.Gosched()
		}
	}
}
