package match

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/auth"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Resign gives a game up, or cancels one that has not started.
func (h *Host[R, B, V]) Resign(ctx context.Context, req GameRequest) (V, error) {
	game, err := h.write(ctx, req, nil, func(game *record[B], caller auth.Caller) error {
		if err := game.checkWrite(caller, req, h.now()); err != nil {
			return err
		}
		if h.withdraw(game.Game, caller.Player); !game.Finished() {
			return errNotSeated
		}
		return nil
	})
	return h.answer(ctx, game, err)
}

// withdraw ends an unfinished game for one of its players. It goes on only if it is a game between
// others, which that player merely created.
func (h *Host[R, B, V]) withdraw(game *Game[B], player string) {
	now, held := h.now(), game.seatsOf(player)
	var outcome Outcome
	switch {
	case game.Finished():
		return
	case game.overdue(now):
		outcome = game.forfeit(matchv1.Ending_ENDING_TIMED_OUT, game.Turn)
	case !game.Active():
		outcome = void(matchv1.Ending_ENDING_CANCELLED)
	case slices.Contains(held, game.Turn):
		outcome = game.forfeit(matchv1.Ending_ENDING_RESIGNED, game.Turn)
	case len(held) > 0:
		outcome = game.forfeit(matchv1.Ending_ENDING_RESIGNED, held[0])
	case len(game.players()) == 1:
		outcome = void(matchv1.Ending_ENDING_CANCELLED) // two bots
	default:
		return
	}
	game.advance(now)
	h.finish(game, outcome, now)
}

// Delete removes a game from the caller's view, and resigns it if it is unfinished. Once all its
// players have deleted it and its result is delivered, it is purged.
func (h *Host[R, B, V]) Delete(ctx context.Context, req GameRequest) error {
	_, err := h.write(ctx, req, nil, func(game *record[B], caller auth.Caller) error {
		if !game.visibleTo(caller) {
			return notFound(game.ID)
		}
		if !slices.Contains(game.players(), caller.Player) {
			return errNotSeated
		}
		h.withdraw(game.Game, caller.Player)
		game.DeletedBy = append(game.DeletedBy, caller.Player)
		return nil
	})
	return err
}
