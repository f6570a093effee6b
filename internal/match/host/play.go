package host

import (
	"context"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
)

// Move makes the caller's move, and waits for a bot's answer.
func (h *Host[R, B, V]) Move(ctx context.Context, req match.GameRequest, move referee.Move) (V, error) {
	return h.MoveWithReply(ctx, req, move, nil, func(B) {})
}

// MoveWithReply is Move for a call whose reply tells more than the view does. note fills reply in from
// the board just after the move, and a repeated request gets the same.
func (h *Host[R, B, V]) MoveWithReply(ctx context.Context, req match.GameRequest, move referee.Move, reply proto.Message, note func(B)) (V, error) {
	game, err := h.games.writeMove(ctx, req, reply, func(B) (referee.Move, error) { return move, nil }, note)
	return h.answer(ctx, game, err)
}

// writeMove stores the caller's move. It asks read for the move only once it knows that the caller may make one.
func (r *records[B]) writeMove(
	ctx context.Context, req match.GameRequest, reply proto.Message, read func(B) (referee.Move, error), note func(B),
) (*record[B], error) {
	return r.write(ctx, auth.RequirePlayer, req, reply, func(game *record[B], caller auth.Caller) error {
		now := r.now()
		if err := game.CheckMove(caller, req, now); err != nil {
			return err
		}
		move, err := read(game.Board)
		if err != nil {
			return err
		}
		if err := game.Move(move, now); err != nil {
			return err
		}
		note(game.Board)
		return nil
	})
}

// Hint is FurtherHint for a game whose position has only one hint. It keeps the reply, so that asking again costs nothing.
func (h *Host[R, B, V]) Hint(ctx context.Context, req match.GameRequest, reply proto.Message, give func(*match.Game[B]) error) (V, error) {
	return h.FurtherHint(ctx, req, reply, func(game *match.Game[B]) error {
		if err := give(game); err != nil {
			return err
		}
		return game.KeepHint(reply)
	})
}

// FurtherHint calls give on the caller's turn, to fill in reply, and counts a hint unless it fails. If
// a hint has been kept for this position, that is the reply.
func (h *Host[R, B, V]) FurtherHint(ctx context.Context, req match.GameRequest, reply proto.Message, give func(*match.Game[B]) error) (V, error) {
	game, err := h.games.write(ctx, auth.RequirePlayer, req, reply, func(game *record[B], caller auth.Caller) error {
		if err := game.CheckHint(caller, req, h.games.now()); err != nil {
			return err
		}
		if held := game.HeldHint(); held != nil {
			return proto.Unmarshal(held.Reply, reply)
		}
		if err := give(game.Game); err != nil {
			return err
		}
		game.CountHint(h.games.now()) // a search may have taken a while
		return nil
	})
	return h.answer(ctx, game, err)
}

// Join seats the caller, by invitation or by invite code.
func (h *Host[R, B, V]) Join(ctx context.Context, req match.GameRequest, inviteCode, displayName string) (V, error) {
	game, err := h.games.write(ctx, auth.RequirePlayer, req, nil, func(game *record[B], caller auth.Caller) error {
		return game.Join(caller, inviteCode, displayName, h.games.now())
	})
	return h.answer(ctx, game, err)
}

// Decline turns the caller's invitation down.
func (h *Host[R, B, V]) Decline(ctx context.Context, req match.GameRequest) (V, error) {
	game, err := h.games.write(ctx, auth.RequirePlayer, req, nil, func(game *record[B], caller auth.Caller) error {
		return game.Decline(caller, req, h.games.now())
	})
	return h.answer(ctx, game, err)
}

// Resign gives a game up.
func (h *Host[R, B, V]) Resign(ctx context.Context, req match.GameRequest) (V, error) {
	game, err := h.games.write(ctx, auth.RequirePlayer, req, nil, func(game *record[B], caller auth.Caller) error {
		return game.Resign(caller, req, h.games.now())
	})
	return h.answer(ctx, game, err)
}

// End ends a game for the backend of its realm.
func (h *Host[R, B, V]) End(ctx context.Context, req match.EndRequest) (V, error) {
	game, err := h.games.write(ctx, auth.RequireBackendItself, req, nil, func(game *record[B], backend auth.Caller) error {
		return game.End(backend, req, h.games.now())
	})
	return h.answer(ctx, game, err)
}

// Delete removes a game from the caller's view.
func (h *Host[R, B, V]) Delete(ctx context.Context, req match.GameRequest) error {
	_, err := h.games.write(ctx, auth.RequirePlayer, req, nil, func(game *record[B], caller auth.Caller) error {
		game.callPlaysBot = false
		return game.Delete(caller, h.games.now())
	})
	return err
}

// answer ends a write: it plays the bot's turns that follow, and returns the caller's view.
func (h *Host[R, B, V]) answer(ctx context.Context, game *record[B], err error) (view V, _ error) {
	if err != nil {
		return view, err
	}
	if game.AwaitsBot() {
		game = h.chores.playBotTurns(ctx, game)
	}
	view = h.view(ctx, game.Game)
	h.games.recent.keep(game)
	return view, nil
}
