package match

import (
	"context"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
)

// MaxMoves is the most moves and hints that one game takes.
const MaxMoves = 5000

var (
	errGameOver   = refusal.NotNow("GAME_OVER", "the game is over")
	errNotStarted = refusal.NotNow("GAME_NOT_STARTED", "the game has not started: a seat is still waiting for its player")
	errNotSeated  = refusal.Forbidden("NOT_SEATED", "you hold no seat in this game")
)

// Move calls play on the caller's turn, stores the board that it leaves, and waits for a bot's
// answer. play may note an outcome in reply, which can be nil: a repeated request gets the same.
func (h *Host[R, B, V]) Move(ctx context.Context, req GameRequest, reply proto.Message, play func(Turn[B]) error) (V, error) {
	game, err := h.writeQuickly(ctx, req, reply, func(game *record[B], caller auth.Caller) error {
		turn, err := h.callersTurn(game.Game, caller, req)
		if err != nil {
			return err
		}
		game.attended = true
		return h.takeTurn(turn, play)
	})
	return h.answer(ctx, game, err)
}

// Hint is like Move, but counts a hint, and the turn and its deadline stand.
func (h *Host[R, B, V]) Hint(ctx context.Context, req GameRequest, reply proto.Message, give func(Turn[B]) error) (V, error) {
	game, err := h.write(ctx, req, reply, func(game *record[B], caller auth.Caller) error {
		turn, err := h.callersTurn(game.Game, caller, req)
		if err != nil {
			return err
		}
		if !game.Hints {
			return refusal.NotNow("HINTS_OFF", "this game allows no hints")
		}
		if err := give(turn); err != nil {
			return err
		}
		game.Seats[turn.Seat].Hints++
		game.advance(h.now())
		return nil
	})
	return h.answer(ctx, game, err)
}

func (h *Host[R, B, V]) callersTurn(game *Game[B], caller auth.Caller, req GameRequest) (Turn[B], error) {
	turn := Turn[B]{Game: game, Seat: game.Turn, Now: h.now()}
	if err := game.checkWrite(caller, req, turn.Now); err != nil {
		return turn, err
	}
	held, spent := game.seatsOf(caller.Player), game.Moves
	for _, seat := range game.Seats {
		spent += seat.Hints
	}
	switch {
	case !game.Active():
		return turn, errNotStarted
	case len(held) == 0:
		return turn, errNotSeated
	case !slices.Contains(held, game.Turn):
		return turn, refusal.NotNow("NOT_YOUR_TURN", "it is seat %d's turn, and you hold seat %d", game.Turn, held[0])
	case spent >= MaxMoves:
		return turn, refusal.Limit("TOO_MANY_MOVES", "the game has reached the limit of %d moves and hints; it can only be resigned", MaxMoves)
	}
	return turn, nil
}

// checkWrite refuses a write that is a stranger's, stale, or too late.
func (m *Match) checkWrite(caller auth.Caller, req GameRequest, now time.Time) error {
	expected, expecting := optionalField(req, "expected_version")
	switch {
	case !m.visibleTo(caller):
		return notFound(m.ID)
	case !slices.Contains(m.players(), caller.Player):
		return errNotSeated
	case expecting && expected != int64(m.Version):
		return refusal.Stale("VERSION_MISMATCH", "the game is at version %d, not %d; read it again", m.Version, expected)
	case m.Finished():
		return errGameOver
	case m.overdue(now):
		return refusal.NotNow("GAME_OVER", "the game is over: seat %d ran out of time", m.Turn)
	}
	return nil
}

// takeTurn is the one way in which a move, a person's or a bot's, reaches the board.
func (h *Host[R, B, V]) takeTurn(turn Turn[B], play func(Turn[B]) error) error {
	if err := play(turn); err != nil {
		return err
	}
	now := h.now() // a search may have taken a while
	turn.Moves++
	turn.advance(now)
	h.passTurn(turn.Game, now)
	return nil
}

// passTurn asks the rules what follows: the next turn, or the end.
func (h *Host[R, B, V]) passTurn(game *Game[B], now time.Time) {
	status := h.rules.Status(game)
	if status.Over {
		h.finish(game, played(status.Winner), now)
		return
	}
	game.Turn, game.TurnStart = status.Turn, now
	if status.NotBefore.After(now) {
		game.TurnStart = status.NotBefore
	}
}
