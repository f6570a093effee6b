package host

import (
	"context"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
)

// Rematch returns the one game that follows a finished one. The first player to ask creates it,
// and the second joins it.
func (h *Host[R, B, V]) Rematch(ctx context.Context, req match.GameRequest) (view V, err error) {
	finished, err := h.games.write(ctx, auth.RequirePlayer, req, nil, func(game *record[B], caller auth.Caller) error {
		if err := game.CheckRematch(caller); err != nil || game.RematchID != "" {
			return err
		}
		settings, err := match.ParseSettings[R](game.Settings)
		if err != nil {
			return err
		}
		if game.next, err = h.newGame(ctx, caller, game.RematchSeats(caller), game.Options); err != nil {
			return err
		}
		game.LinkRematch(game.next.ID, h.games.now())
		return h.deal(ctx, game.next.Game, settings)
	})
	if err != nil {
		return view, err
	}
	if finished.next != nil {
		return h.answer(ctx, finished.next, nil)
	}
	caller := auth.FromContext(ctx)
	rematch, err := h.games.update(ctx, finished.RematchID, nil, func(game *record[B]) error {
		if !game.VisibleTo(caller) {
			return match.NotFound(game.ID)
		}
		if game.callPlaysBot = true; !game.AcceptRematch(caller, h.games.now()) {
			return errUnchanged
		}
		return nil
	})
	return h.answer(ctx, rematch, err)
}
