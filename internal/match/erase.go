package match

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
)

// erasePlayer is a deletion.Eraser. An opponent keeps the game, with a seat that names nobody.
func (h *Host[R, B, V]) erasePlayer(ctx context.Context, realm, player string, upTo time.Time) error {
	ids, err := store.All(ctx, h.db, store.Column[string],
		"SELECT g.id FROM listings l JOIN games g ON g.number = l.game WHERE l.audience IN ($1, $2)",
		playerAudience(realm, player), deleterAudience(realm, player))
	if err != nil {
		return err
	}
	for _, id := range ids {
		_, err := h.update(ctx, id, func(game *record[B]) error {
			if !slices.Contains(game.players(), player) {
				return errUnchanged // another replica came first
			}
			if game.entered(player).After(upTo) {
				return errUnchanged // a backend's user has come back under the same id
			}
			h.erase(game, player)
			return nil
		})
		if err != nil && refusal.Reason(err) != "GAME_NOT_FOUND" {
			return err
		}
	}
	return nil
}

func (h *Host[R, B, V]) erase(game *record[B], player string) {
	h.withdraw(game.Game, player)
	for i, seat := range game.Seats {
		if seat.Player == player {
			game.Seats[i] = Seat{Erased: true, Hints: seat.Hints}
		}
	}
	if game.Creator == player {
		game.Creator = ""
	}
	game.DeletedBy = slices.DeleteFunc(game.DeletedBy, func(deleter string) bool { return deleter == player })
	game.dropReceipts(player)
	game.advance(h.now())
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
