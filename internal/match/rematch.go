package match

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
)

// Rematch returns the one game that follows a finished one. The first player to ask creates it,
// and the second joins it.
func (h *Host[R, B, V]) Rematch(ctx context.Context, req GameRequest) (view V, err error) {
	finished, err := h.write(ctx, req, nil, func(game *record[B], caller auth.Caller) error {
		if err := game.checkRematch(caller); err != nil || game.RematchID != "" {
			return err
		}
		rematch, err := h.newRematch(ctx, caller, &game.Match)
		if err != nil {
			return err
		}
		game.rematch, game.RematchID = rematch, rematch.ID
		game.advance(h.now())
		return nil
	})
	if err != nil {
		return view, err
	}
	if finished.rematch != nil {
		return h.answer(ctx, finished.rematch, nil)
	}
	caller := auth.FromContext(ctx)
	rematch, err := h.update(ctx, finished.RematchID, func(game *record[B]) error {
		seat := game.invitation(caller.Player)
		switch {
		case !game.visibleTo(caller):
			return notFound(game.ID)
		case seat == Nobody || game.Finished():
			return errUnchanged
		}
		h.join(game, seat, caller, game.Seats[seat].Name)
		return nil
	})
	return h.answer(ctx, rematch, err)
}

func (m *Match) checkRematch(caller auth.Caller) error {
	switch {
	case !m.visibleTo(caller):
		return notFound(m.ID)
	case len(m.seatsOf(caller.Player)) == 0:
		return errNotSeated
	case !m.Finished():
		return errNotOver
	case m.Daily != "":
		return refusal.NotNow("NO_REMATCH", "a daily puzzle is played once")
	case m.Started.IsZero():
		return refusal.NotNow("NO_REMATCH", "the game never started; create a new one")
	case slices.ContainsFunc(m.Seats, func(seat Seat) bool { return seat.Erased }):
		return refusal.NotNow("NO_REMATCH", "your opponent has been deleted")
	}
	return nil
}

func (h *Host[R, B, V]) newRematch(ctx context.Context, caller auth.Caller, finished *Match) (*record[B], error) {
	var seats []Seat
	for _, seat := range slices.Backward(finished.Seats) {
		seat.Hints, seat.Waiting = 0, !seat.IsBot() && seat.Player != caller.Player
		seat.Since = finished.entered(seat.Player)
		seats = append(seats, seat)
	}
	game, err := h.newGame(ctx, caller, seats, finished.Options)
	if err != nil {
		return nil, err
	}
	settings, err := parseSettings[R](finished.Settings)
	if err != nil {
		return nil, err
	}
	if err := h.deal(ctx, game.Game, settings); err != nil {
		return nil, err
	}
	h.startIfSeated(game)
	return game, nil
}
