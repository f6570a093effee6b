package match

import (
	"bytes"
	"crypto/sha256"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
)

// KeptHint is a hint that a seat has paid for, and gets again at no cost in the same position.
type KeptHint struct {
	// Reply is the call's reply, less its view of the game.
	Reply []byte `json:"reply"`
	// Position is a digest of the board as the seat saw it then.
	Position []byte `json:"position"`
	// Stale says that the board is now otherwise. An undo can bring it back.
	Stale   bool    `json:"stale,omitzero"`
	Unknown Unknown `json:",embed"`
}

// CheckHint refuses a caller who may not have a hint now.
func (m *Match) CheckHint(caller auth.Caller, req GameRequest, now time.Time) error {
	err := m.CheckMove(caller, req, now)
	if err == nil && !m.Hints {
		return refusal.NotNow("HINTS_OFF", "this game allows no hints")
	}
	return err
}

// CountHint charges the seat to move for a hint. The turn and its deadline stand.
func (m *Match) CountHint(now time.Time) {
	m.Seats[m.Turn].Hints++
	m.advance(now)
}

// KeepHint remembers the hint that the seat to move has just been given.
func (g *Game[B]) KeepHint(reply proto.Message) error {
	stored, err := proto.Marshal(reply)
	g.Seats[g.Turn].LastHint = &KeptHint{Reply: stored, Position: g.positionFor(g.Turn)}
	return err
}

// HeldHint returns the hint that the seat to move has had for this position, or nil.
func (m *Match) HeldHint() *KeptHint {
	if hint := m.Seats[m.Turn].LastHint; hint != nil && !hint.Stale {
		return hint
	}
	return nil
}

// reviewHints notes, after a move, whether each seat's last hint is for the board as it now is.
func (g *Game[B]) reviewHints() {
	for i, seat := range g.Seats {
		if seat.LastHint != nil {
			seat.LastHint.Stale = !bytes.Equal(seat.LastHint.Position, g.positionFor(i))
		}
	}
}

func (g *Game[B]) positionFor(seat int) []byte {
	digest := sha256.Sum256([]byte(g.Board.Text(seat)))
	return digest[:16]
}
