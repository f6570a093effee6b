package host

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/glicko"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/store"
)

// Pairing rests on two guards. To join a seeker is to write their game, which only one write can do
// from a revision; and to wait is to take the pool's next ticket, which only one seeker can get.

const (
	// ratingTimeout is how long a seeker waits for the players service.
	ratingTimeout = time.Second
	// watcherGrace is how long a seeker who watches their game stays present once the stream has closed.
	watcherGrace = 6 * time.Second
)

// poolLocks line up one replica's seekers by the first byte of their pool's digest. The guards alone
// would pair them rightly, but all of a crowd would reach for the same opponent, time after time.
type poolLocks [256]sync.Mutex

// strengthOfCaller takes the caller for a newcomer if they have no rating, or if players does not answer.
func (h *Host[R, B, V]) strengthOfCaller(ctx context.Context) match.Strength {
	newcomer := match.Strength{Rating: int(glicko.Newcomer.Rating), Doubt: int(glicko.Newcomer.Deviation)}
	if h.config.Rating == nil {
		return newcomer
	}
	ctx, cancel := context.WithTimeout(ctx, ratingTimeout)
	defer cancel()
	switch rating, err := h.config.Rating(ctx, auth.FromContext(ctx).Player); {
	case err != nil:
		h.games.warn(ctx, "a seeker is paired without their rating", "error", err)
	case rating.GetProvisional():
		return match.Strength{Rating: int(rating.GetRating()), Doubt: int(rating.GetDeviation())}
	case rating != nil:
		return match.Strength{Rating: int(rating.GetRating())}
	}
	return newcomer
}

// seek ends a create with a seat for anyone. It returns the game in which the caller waits already, or
// one that they have joined, or else fresh, which is stored only then.
func (h *Host[R, B, V]) seek(ctx context.Context, fresh *record[B], receipt gamestore.Receipt, own match.Seek) (*record[B], error) {
	lock := &h.pools[own.Pool[0]]
	lock.Lock()
	defer lock.Unlock()
	pool, err := h.games.Pool(ctx, own.Pool)
	if err != nil {
		return nil, err
	}
	game, now := fresh, h.games.now()
	if earlier := slices.IndexFunc(pool.Seeks, func(seek match.Seek) bool { return seek.Player == own.Player }); earlier >= 0 {
		if game, err = h.games.loadSeeking(ctx, pool.Seeks[earlier]); err != nil {
			return nil, err
		}
		h.games.noteSeeker(ctx, game.Game, 0)
	} else if opponent, found := own.Opponent(pool.Seeks, now); found {
		if game, err = h.games.loadSeeking(ctx, opponent); err != nil {
			return nil, err
		}
		game.Pair(&fresh.Match, now)
	} else {
		game.alongside.AddSeek(pool, own, now)
	}
	game.attach(own.Player, receipt)
	return game, h.games.save(ctx, game)
}

// seekAgain attends to a waiting seeker, who may have gone, or may by now be allowed to meet one who came
// earlier. Only the later of two ever moves, so they cannot pass each other.
func (r *records[B]) seekAgain(ctx context.Context, game *record[B]) error {
	pool, err := r.PoolOf(ctx, game.ID)
	if err != nil {
		return err
	}
	now := r.now()
	place := slices.IndexFunc(pool.Seeks, func(seek match.Seek) bool { return seek.GameID == game.ID })
	if place < 0 || !now.Before(pool.Seeks[place].Gone) {
		game.Abandon(now)
		return nil
	}
	opponent, found := pool.Seeks[place].Opponent(pool.Seeks[:place], now)
	if !found {
		return nil
	}
	if _, err := r.loadSeeking(ctx, pool.Seeks[place]); err != nil {
		return err // this seeker may have been banned meanwhile
	}
	if game.next, err = r.loadSeeking(ctx, opponent); err == nil {
		game.MoveTo(game.next.Game, now)
	}
	return err
}

// loadSeeking returns the game of a seek. If that can no longer be joined, it drops the seek and reports
// a lost race: a ban does not reach the pool, and neither does what a replica of the first release does.
func (r *records[B]) loadSeeking(ctx context.Context, seek match.Seek) (*record[B], error) {
	game, err := r.load(ctx, seek.GameID, nil)
	switch {
	case err != nil && !isNotFound(err) && !errors.Is(err, match.ErrDamaged):
		return nil, err
	case err == nil && game.Seeking():
		if banned, _, err := r.Restriction(ctx, game.Realm, seek.Player); err != nil || !banned {
			return game, err
		}
	}
	var change gamestore.Change
	change.DropSeek(seek.GameID)
	if err := r.Apply(ctx, change); err != nil {
		return nil, err
	}
	return nil, store.ErrRaced
}

// noteSeeker takes a read of a game as a sign of life, and reports whether it came from a waiting seeker.
// The read succeeds even if the database takes no writes.
func (r *records[B]) noteSeeker(ctx context.Context, game *match.Game[B], lasting time.Duration) bool {
	if !game.Seeking() || game.Creator != auth.FromContext(ctx).Player {
		return false
	}
	if err := r.RenewSeek(ctx, game.ID, r.now(), lasting); err != nil {
		r.warn(ctx, "a seeker's presence is not noted", "game", game.ID, "error", err)
	}
	return true
}
