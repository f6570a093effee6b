package host

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
)

// A replica can die between a commit and its notice, so watchers also read again unprompted, after
// between one and two times rereadInterval.
const rereadInterval = 10 * time.Second

func nextReread() time.Duration { return rereadInterval + rand.N(rereadInterval) }

// sentView is what a stream remembers of the last view that it sent of a game.
type sentView struct {
	version  int32
	updated  time.Time
	finished bool
}

func sentViewOf(m *match.Match) sentView { return sentView{m.Version, m.Updated, m.Finished()} }

// isNews reports whether a game is newer than the view. It fails if the store has lost that view, as
// a failover to a standby that was behind does: the game then has a lower version, or the same one
// made at another time. The stream cannot go on, because its versions only ever rise.
func (s sentView) isNews(m *match.Match) (bool, error) {
	if m.Version < s.version || m.Version == s.version && !m.Updated.Equal(s.updated) {
		return false, wentBack(m.ID, s.version)
	}
	return m.Version > s.version, nil
}

func wentBack(id string, lost int32) error {
	return refusal.Stale("GAME_WENT_BACK", "the database has lost version %d of the game %s; read the game again, and watch afresh", lost, id)
}

// Watch sends the caller's view of a game, and each newer one, up to the finished one.
func (h *Host[R, B, V]) Watch(ctx context.Context, id string, send func(V) error) error {
	changes := h.games.hub.subscribe(id)
	defer h.games.hub.unsubscribe(changes)
	h.games.metrics.watchers.Inc()
	defer h.games.metrics.watchers.Dec()

	var sent sentView
	var reread time.Duration
	sendNewer := func() error {
		game, err := h.games.loadVisible(ctx, id)
		if err != nil {
			return err
		}
		if reread = nextReread(); h.games.noteSeeker(ctx, game, watcherGrace) {
			reread = watcherGrace / 3
		}
		if news, err := sent.isNews(&game.Match); !news {
			return err
		}
		sent = sentViewOf(&game.Match)
		return send(h.view(ctx, game))
	}
	for ctx.Err() == nil {
		if err := rpc.OnFreshStack(sendNewer); err != nil || sent.finished {
			return err
		}
		changes.wake.Sleep(ctx, reread)
	}
	return ctx.Err()
}
