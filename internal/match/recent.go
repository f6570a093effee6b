package match

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/parlor/parlor/internal/store"
)

// These bound the games that a replica remembers, by the size of their rows and the time since their last move.
const (
	recentBytes = 4 << 20
	recentFor   = time.Minute
)

// recentGames are the games in play as this replica last stored them, which spare a move its read.
// One may be out of date, so it is only ever the basis of a save, whose guards then fail. A move
// takes its game out, so no two ever share one.
type recentGames[B any] struct {
	*otter.Cache[string, *record[B]]
}

func newRecentGames[B any]() recentGames[B] {
	return recentGames[B]{otter.Must(&otter.Options[string, *record[B]]{
		MaximumWeight:    recentBytes,
		ExpiryCalculator: otter.ExpiryWriting[string, *record[B]](recentFor),
		Weigher:          func(_ string, game *record[B]) uint32 { return uint32(game.size) },
	})}
}

// keep takes over a game that is as it is stored. Its caller must not touch it again.
func (r recentGames[B]) keep(game *record[B]) {
	if game.Active() {
		r.Set(game.ID, &record[B]{Game: game.Game, revision: game.revision, listed: game.listed, size: game.size})
	}
}

// hear forgets a game that has changed.
func (r recentGames[B]) hear(notice string) {
	id, _, _ := strings.Cut(notice, "\t")
	r.Invalidate(id)
}

// updateRecent tries a change on the remembered game, as a request that is no repeat. It returns nil
// unless that was stored: a refusal proves nothing about the game as it really is.
func (h *Host[R, B, V]) updateRecent(ctx context.Context, id string, receiptKey []byte, change func(*record[B]) error) (*record[B], error) {
	game, ok := h.recent.Invalidate(id)
	if !ok {
		return nil, nil
	}
	game.found = receipt{key: receiptKey}
	if change(game) != nil {
		return nil, nil
	}
	if err := h.save(ctx, game); !errors.Is(err, store.ErrRaced) {
		return game, err
	}
	return nil, nil
}
