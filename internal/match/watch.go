package match

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/rpc"
)

// A replica can die between a commit and its notice, so watchers also read again unprompted, after
// between one and two times rereadInterval.
const rereadInterval = 10 * time.Second

func nextReread() time.Duration { return rereadInterval + rand.N(rereadInterval) }

// Watch sends the caller's view of a game, and each newer one, up to the finished one.
func (h *Host[R, B, V]) Watch(ctx context.Context, id string, send func(V) error) error {
	changes := h.hub.subscribe(id)
	defer h.hub.unsubscribe(changes)
	h.metrics.watchers.Inc()
	defer h.metrics.watchers.Dec()

	sent, finished := int32(0), false
	sendNewer := func() error {
		game, err := h.loadVisible(ctx, id)
		if err != nil || game.Version <= sent {
			return err
		}
		sent, finished = game.Version, game.Finished()
		return send(h.view(game, auth.FromContext(ctx)))
	}
	for {
		if err := rpc.OnFreshStack(sendNewer); err != nil || finished {
			return err
		}
		select {
		case <-changes.wake:
		case <-time.After(nextReread()):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
