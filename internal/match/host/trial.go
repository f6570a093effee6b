package host

import (
	"context"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
)

// TryRequest is any game's request to try a day's puzzle.
type TryRequest interface {
	match.Request
	GetDate() string
}

// TryDaily starts a game of a day's puzzle for the realm's editors. It leaves the day open to change.
func (h *Host[R, B, V]) TryDaily(ctx context.Context, req TryRequest) (view V, err error) {
	editor, day, err := h.atDesk(ctx, req.GetDate())
	if err != nil {
		return view, err
	}
	// All editors share one player, who therefore gets a backend's limit of unfinished games.
	editors := auth.Caller{Kind: auth.Backend, Realm: editor.Realm, Player: auth.EditorsPlayer(editor.Realm)}
	var game *record[B]
	err = untilStored(ctx, func() (err error) {
		game, err = h.createTrial(ctx, editors, day, req)
		return err
	})
	return h.answer(auth.NewContext(ctx, editors), game, err)
}

func (h *Host[R, B, V]) createTrial(ctx context.Context, editors auth.Caller, day string, req TryRequest) (*record[B], error) {
	receipt, err := h.games.FindReceipt(ctx, requestKey(editors, req))
	if err == nil {
		err = claim(&receipt, req)
	}
	if err != nil {
		return nil, err
	}
	if receipt.Stored {
		return h.games.load(ctx, receipt.GameID, nil)
	}
	game, err := h.seatedGame(ctx, editors, match.DailyRequest[R](day))
	if err != nil {
		return nil, err
	}
	row, err := h.daily(ctx, editors.Realm, day)
	if err != nil {
		return nil, err
	}
	if err := game.startDaily(row, h.games.now()); err != nil {
		return nil, err
	}
	game.attach(editors.Player, receipt)
	return game, h.games.save(ctx, game)
}
