package slots

import (
	"cmp"
	"context"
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
	err = work(pause.With(limited, func(part context.Context) {
		if gate := slot.gate.Load(); gate != nil {
			select {
			case <-*gate:
			case <-part.Done():
			case <-limited.Done():
			}
		}
	}))
	return cmp.Or(ctx.Err(), err)
}
