package host

import (
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/parlor/parlor/internal/match"
)

// These bound the games that a replica remembers, by the size of their rows and the time since their last move.
const (
	recentBytes = 4 << 20
	recentFor   = time.Minute
)

// recentGames are the games in play as this replica last stored them, which spare a move its read.
// One may be out of date, so it is only ever the basis of a save, whose guards then fail.
type recentGames[B match.Board] struct {
	*otter.Cache[string, *record[B]]
}

func newRecentGames[B match.Board]() recentGames[B] {
	return recentGames[B]{otter.Must(&otter.Options[string, *record[B]]{
		MaximumWeight:    recentBytes,
		ExpiryCalculator: otter.ExpiryWriting[string, *record[B]](recentFor),
		Weigher:          func(_ string, game *record[B]) uint32 { return uint32(game.size) },
	})}
}

// keep takes over a game that this replica has just saved. Its caller must not touch it again. A game
// that was only loaded is not kept: an older release may have counted its revision, which can recur.
func (r recentGames[B]) keep(game *record[B]) {
	if game.Active() && !game.due.IsZero() {
		r.Set(game.ID, &record[B]{Game: game.Game, revision: game.revision, listed: game.listed, size: game.size})
	}
}

// take removes a game and returns it, so that no two writes share one. It takes the request for a
// new one; if it is a repeat, storing its receipt fails.
func (r recentGames[B]) take(id string, receiptKey []byte) (*record[B], bool) {
	game, ok := r.Invalidate(id)
	if ok {
		game.receipt.Key = receiptKey
	}
	return game, ok
}
