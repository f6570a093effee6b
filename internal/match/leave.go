package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Resign gives a game up, or cancels one that has not started.
func (g *Game[B]) Resign(caller auth.Caller, req GameRequest, now time.Time) error {
	if err := g.checkWrite(caller, req, now); err != nil {
		return err
	}
	if g.withdraw(caller.Player, now); !g.Finished() {
		return errNotSeated
	}
	return nil
}

// EndRequest is any game's request by which a backend ends a game.
type EndRequest interface {
	GameRequest
	GetCancel() bool
	GetLosingSeat() int32
}

// End is a backend's ending of a game of its realm: with no verdict, or as if one seat had resigned.
func (g *Game[B]) End(backend auth.Caller, req EndRequest, now time.Time) error {
	if !g.VisibleTo(backend) {
		return NotFound(g.ID)
	}
	switch err, loser := g.checkTimely(req, now), int(req.GetLosingSeat()); {
	case err != nil:
		return err
	case req.GetCancel():
		g.end(void(matchv1.Ending_ENDING_CANCELLED), now)
	case loser >= len(g.Seats):
		return refusal.Invalid("INVALID_SEATS", "the game has no seat %d", loser)
	case !g.Active():
		return errNotStarted
	default:
		g.end(g.forfeit(matchv1.Ending_ENDING_RESIGNED, loser), now)
	}
	return nil
}

// withdraw ends an unfinished game for one of its players. It goes on only if it is a game between
// others, which that player merely created.
func (g *Game[B]) withdraw(player string, now time.Time) {
	switch held := g.seatsOf(player); {
	case g.Finished():
	case g.overdue(now):
		g.end(g.forfeit(matchv1.Ending_ENDING_TIMED_OUT, g.Turn), now)
	case !g.Active():
		g.end(void(matchv1.Ending_ENDING_CANCELLED), now)
	case slices.Contains(held, g.Turn):
		g.end(g.forfeit(matchv1.Ending_ENDING_RESIGNED, g.Turn), now)
	case len(held) > 0:
		g.end(g.forfeit(matchv1.Ending_ENDING_RESIGNED, held[0]), now)
	case len(g.Players()) == 1: // the creator of a game between two bots
		g.end(void(matchv1.Ending_ENDING_CANCELLED), now)
	}
}

// Delete removes a game from the caller's view, and resigns it if it is unfinished. Once all its
// players have deleted it and its result is delivered, it is purged.
func (g *Game[B]) Delete(caller auth.Caller, now time.Time) error {
	if !g.VisibleTo(caller) {
		return NotFound(g.ID)
	}
	if !slices.Contains(g.Players(), caller.Player) {
		return errNotSeated
	}
	g.withdraw(caller.Player, now)
	g.DeletedBy = append(g.DeletedBy, caller.Player)
	return nil
}

// Erase removes a deleted player, and reports whether the game had them. An opponent keeps the game,
// with a seat that names nobody. A game entered after upTo belongs to a backend's user who has come
// back under the same id, and stays as it is.
func (g *Game[B]) Erase(player string, upTo, now time.Time) bool {
	if !slices.Contains(g.Players(), player) || g.entered(player).After(upTo) {
		return false
	}
	g.withdraw(player, now)
	for i, seat := range g.Seats {
		if seat.Player == player {
			g.Seats[i] = Seat{Erased: true, Hints: seat.Hints} // unknown members go too, as they may be personal
		}
	}
	if g.Creator == player {
		g.Creator = ""
	}
	g.DeletedBy = slices.DeleteFunc(g.DeletedBy, func(deleter string) bool { return deleter == player })
	g.advance(now)
	return true
}

// entered returns the time as of which a player is in the game.
func (m *Match) entered(player string) time.Time {
	for _, seat := range m.Seats {
		if seat.Player == player {
			return cmp.Or(seat.Since, m.Created)
		}
	}
	return m.Created
}
