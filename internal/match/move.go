package match

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/refusal"
)

// MaxMoves is the most moves and hints that one game takes.
const MaxMoves = 5000

var (
	// ErrNotOver refuses what can only be done with a finished game.
	ErrNotOver = refusal.NotNow("GAME_NOT_OVER", "the game is not over yet; finish or resign it first")

	errNotStarted = refusal.NotNow("GAME_NOT_STARTED", "the game has not started: a seat is still waiting for its player")
	errNotSeated  = refusal.Forbidden("NOT_SEATED", "you hold no seat in this game")
)

// NotFound refuses a game that does not exist, and in the same words one that the caller may not see.
func NotFound(id string) error {
	return refusal.NotFound("GAME_NOT_FOUND", "there is no game %q that you may see", id)
}

// CheckMove refuses a caller who may not move now.
func (m *Match) CheckMove(caller auth.Caller, req GameRequest, now time.Time) error {
	if err := m.checkWrite(caller, req, now); err != nil {
		return err
	}
	held, spent := m.seatsOf(caller.Player), m.Moves
	for _, seat := range m.Seats {
		spent += seat.Hints
	}
	switch {
	case !m.Active():
		return errNotStarted
	case len(held) == 0:
		return errNotSeated
	case !slices.Contains(held, m.Turn):
		return refusal.NotNow("NOT_YOUR_TURN", "it is seat %d's turn, and you hold seat %d", m.Turn, held[0])
	case spent >= MaxMoves:
		return refusal.Limit("TOO_MANY_MOVES", "the game has reached the limit of %d moves and hints; it can only be resigned", MaxMoves)
	}
	return nil
}

// checkWrite refuses a write that is a stranger's, stale, or too late.
func (m *Match) checkWrite(caller auth.Caller, req GameRequest, now time.Time) error {
	switch {
	case !m.VisibleTo(caller):
		return NotFound(m.ID)
	case !slices.Contains(m.Players(), caller.Player):
		return errNotSeated
	}
	return m.checkTimely(req, now)
}

// checkTimely refuses a write that is stale, or too late.
func (m *Match) checkTimely(req GameRequest, now time.Time) error {
	switch expected, expecting := optionalField(req, "expected_version"); {
	case expecting && expected != int64(m.Version):
		return refusal.Stale("VERSION_MISMATCH", "the game is at version %d, not %d; read it again", m.Version, expected)
	case m.Finished():
		return referee.ErrOver
	case m.overdue(now):
		return refusal.NotNow("GAME_OVER", "the game is over: seat %d ran out of time", m.Turn)
	}
	return nil
}

// Move is the one way in which a move, a person's or a bot's, reaches the board.
func (g *Game[B]) Move(move referee.Move, now time.Time) (err error) {
	if paced, ok := any(g.Board).(Paced); ok {
		err = paced.ApplyAt(move, now)
	} else {
		err = g.Board.Apply(move)
	}
	if err != nil {
		return err
	}
	g.Moves++
	g.reviewHints()
	g.advance(now)
	g.passTurn(now)
	return nil
}

// passTurn asks the board what follows: the next turn, or the end.
func (g *Game[B]) passTurn(now time.Time) {
	status := g.Board.Status()
	if status.Over {
		g.finish(played(status.Winner), now)
		return
	}
	g.Turn, g.TurnStart = status.Turn, now
	if paced, ok := any(g.Board).(Paced); ok {
		g.TurnStart = Later(now, paced.NotBefore(g.BotToMove()))
	}
}
