package match

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
)

// CheckRematch refuses a caller who may not ask for the game that follows this one.
func (m *Match) CheckRematch(caller auth.Caller) error {
	switch {
	case !m.VisibleTo(caller):
		return NotFound(m.ID)
	case len(m.seatsOf(caller.Player)) == 0:
		return errNotSeated
	case !m.Finished():
		return ErrNotOver
	case m.Daily != "":
		return refusal.NotNow("NO_REMATCH", "a daily puzzle is played once")
	case m.Started.IsZero():
		return refusal.NotNow("NO_REMATCH", "the game never started; create a new one")
	case slices.ContainsFunc(m.Seats, func(seat Seat) bool { return seat.Erased }):
		return refusal.NotNow("NO_REMATCH", "your opponent has been deleted")
	}
	return nil
}

// RematchSeats returns the seats swapped, with the caller's opponent only invited.
func (m *Match) RematchSeats(caller auth.Caller) (seats []Seat) {
	for _, seat := range slices.Backward(m.Seats) {
		seat.Hints, seat.LastHint, seat.Unknown, seat.Since = 0, nil, nil, m.entered(seat.Player)
		seat.Waiting = !seat.IsBot() && seat.Player != caller.Player
		seats = append(seats, seat)
	}
	return seats
}

// LinkRematch names the game that follows this one.
func (m *Match) LinkRematch(id string, now time.Time) {
	m.RematchID = id
	m.advance(now)
}

// AcceptRematch seats the caller in a rematch, and reports whether an invitation was waiting there.
func (g *Game[B]) AcceptRematch(caller auth.Caller, now time.Time) bool {
	seat := g.invitation(caller.Player)
	if seat == Nobody || g.Finished() || g.waitedOut(now) {
		return false
	}
	g.sit(seat, caller, g.Seats[seat].Name, now)
	return true
}
