package host

import (
	"context"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
)

// TryDaily starts a game of a day's puzzle for the realm's editors. It leaves the day open to change.
func (h *Host[R, B, V]) TryDaily(ctx context.Context, req match.Request, date string) (view V, err error) {
	editor, day, err := h.atDesk(ctx, date)
	if err != nil {
		return view, err
	}
	// All editors share one player, who therefore gets a backend's limit of unfinished games.
	editors := auth.Caller{Kind: auth.Backend, Realm: editor.Realm, Player: auth.EditorsPlayer(editor.Realm)}
	game, err := h.games.createOnce(ctx, editors, req, func(receipt gamestore.Receipt) (*record[B], error) {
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
	})
	return h.answer(auth.NewContext(ctx, editors), game, err)
}
