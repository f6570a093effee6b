package match

import (
	"context"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/slots"
)

// awaitsBot reports whether a call should wait for a bot's move. Nobody waits for two bots.
func (m *Match) awaitsBot() bool {
	return m.botToMove() && !m.Paced && !m.Seats[1-m.Turn].IsBot()
}

func (h *Host[R, B, V]) moveBot(ctx context.Context, game *Game[B]) error {
	return h.takeTurn(Turn[B]{Game: game, Seat: game.Turn, Now: h.now()}, func(turn Turn[B]) error {
		return h.rules.MoveBot(slots.ChargeTo(ctx, game.Realm, game.Creator), turn)
	})
}

// answer ends a write: it plays the bot's turns that follow, and returns the caller's view. The
// write is stored by now, so a bot that fails does not fail the call; its turn becomes due work.
func (h *Host[R, B, V]) answer(ctx context.Context, game *record[B], err error) (V, error) {
	if err != nil {
		var none V
		return none, err
	}
	if game.awaitsBot() {
		game = h.awaitBot(ctx, game)
	}
	view := h.view(game.Game, auth.FromContext(ctx))
	h.recent.keep(game)
	return view, nil
}

func (h *Host[R, B, V]) awaitBot(ctx context.Context, game *record[B]) *record[B] {
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	for game.awaitsBot() {
		next, err := h.update(ctx, game.ID, func(game *record[B]) error {
			if !game.awaitsBot() {
				return errUnchanged
			}
			game.attended = true
			return h.moveBot(ctx, game.Game)
		})
		if err != nil {
			h.warn(ctx, "a bot's move is put off", "game", game.ID, "error", err)
			h.postpone(ctx, game.ID, game.due, minRetry)
			break
		}
		game = next
	}
	return game
}
