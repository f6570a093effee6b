package match

import (
	"context"
	"errors"
	"strings"

	"github.com/maypok86/otter/v2"

	"github.com/parlor/parlor/internal/store"
)

// recentBytes bounds the rows that a replica remembers.
const recentBytes = 8 << 20

// recentRows are the games in play as this replica last stored them, which spare a move its read.
// One may be out of date, so it is only ever the basis of a save, whose guards then fail.
type recentRows struct {
	*otter.Cache[string, storedRow]
}

type storedRow struct {
	revision int64
	data     []byte
}

func newRecentRows() recentRows {
	return recentRows{otter.Must(&otter.Options[string, storedRow]{
		MaximumWeight: recentBytes,
		Weigher:       func(_ string, row storedRow) uint32 { return uint32(len(row.data)) },
	})}
}

// hear forgets a game that another replica has changed.
func (r recentRows) hear(notice string) {
	id, _, _ := strings.Cut(notice, "\t")
	r.Invalidate(id)
}

// updateRecent tries a change on the remembered row, as a request that is no repeat. It returns nil
// unless that was stored: a refusal proves nothing about the game as it really is.
func (h *Host[R, B, V]) updateRecent(ctx context.Context, id string, receiptKey []byte, change func(*record[B]) error) (*record[B], error) {
	row, ok := h.recent.GetIfPresent(id)
	if !ok {
		return nil, nil
	}
	stored, err := decode[B](id, row.data)
	if err != nil {
		return nil, err
	}
	game := &record[B]{Game: stored, revision: row.revision, listed: stored.listing(), found: receipt{key: receiptKey}}
	if change(game) != nil {
		return nil, nil
	}
	if err := h.save(ctx, game); !errors.Is(err, store.ErrRaced) {
		return game, err
	}
	h.recent.Invalidate(id)
	return nil, nil
}
