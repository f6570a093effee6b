package host

import (
	"context"
	"errors"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/periodic"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Observe returns the caller's view of a game, and the same in text.
func (h *Host[R, B, V]) Observe(ctx context.Context, id string) (view V, _ *matchv1.Observation, err error) {
	game, err := h.games.loadVisible(ctx, id)
	if err != nil {
		return view, nil, err
	}
	h.games.noteSeeker(ctx, game, 0)
	viewer := game.ViewerFor(auth.FromContext(ctx), h.games.now())
	return h.rules.View(game, viewer), game.Observe(viewer), nil
}

// Play is Move for a move in text. A model cannot time its calls, so a move that comes too early is
// made when it may be.
func (h *Host[R, B, V]) Play(ctx context.Context, req match.GameRequest, move string) (view V, _ *matchv1.Observation, err error) {
	read := func(board B) (referee.Move, error) { return referee.Read(board, move) }
	game, err := h.games.writeMove(ctx, req, nil, read, func(B) {})
	if early, ok := errors.AsType[*refusal.Error](err); ok && early.Kind == refusal.KindNotNow && early.RetryAfter > 0 {
		periodic.Sleep(ctx, early.RetryAfter)
		game, err = h.games.writeMove(ctx, req, nil, read, func(B) {})
	}
	if err != nil {
		return view, nil, err
	}
	if game.AwaitsBot() {
		game = h.chores.playBotTurns(ctx, game)
	}
	// The text is as of the move, so that it tells the cards turned however late the reply is.
	observation := game.Observe(game.ViewerFor(auth.FromContext(ctx), game.Updated))
	view = h.view(ctx, game.Game)
	h.games.recent.keep(game)
	return view, observation, nil
}
