package match

import (
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// New returns a game with its seats, but no board yet.
func New[B Board](id string, caller auth.Caller, seats []Seat, options Options, now time.Time) *Game[B] {
	m := Match{ID: id, Realm: caller.Realm, Creator: caller.Player, Seats: seats, Options: options, Created: now}
	m.advance(now)
	if slices.ContainsFunc(seats, Seat.isOpen) && !seeksAnyone(seats) {
		m.InviteCode = rand.Text()
	}
	return &Game[B]{Match: m}
}

// StartIfSeated starts the clock of a game that has its board, unless a seat is still waiting.
func (g *Game[B]) StartIfSeated(now time.Time) {
	if !slices.ContainsFunc(g.Seats, func(seat Seat) bool { return seat.Waiting }) {
		g.Started, g.Updated = now, now
		g.passTurn(now)
	}
}

// Join seats the caller, by invitation or by invite code, and starts the game if that fills it.
func (g *Game[B]) Join(caller auth.Caller, code, name string, now time.Time) error {
	if err := auth.CheckDisplayName(name); err != nil {
		return err
	}
	seat, err := g.seatToJoin(caller, code, now)
	if err == nil {
		g.sit(seat, caller, name, now)
	}
	return err
}

func (g *Game[B]) sit(seat int, caller auth.Caller, name string, now time.Time) {
	g.Seats[seat].take(caller, name)
	if caller.Kind == auth.Backend {
		g.Seats[seat].Since = now
	}
	g.advance(now)
	g.StartIfSeated(now)
}

func (m *Match) invitation(player string) int {
	return slices.IndexFunc(m.Seats, func(seat Seat) bool { return seat.Waiting && seat.Player == player })
}

func (m *Match) seatToJoin(caller auth.Caller, code string, now time.Time) (int, error) {
	hasCode := caller.Realm == m.Realm && code != "" && subtle.ConstantTimeCompare([]byte(code), []byte(m.InviteCode)) == 1
	invited, open := m.invitation(caller.Player), slices.IndexFunc(m.Seats, Seat.isOpen)
	switch {
	case !hasCode && !m.VisibleTo(caller):
		return Nobody, NotFound(m.ID)
	case m.Finished():
		return Nobody, referee.ErrOver
	case m.waitedOut(now):
		return Nobody, refusal.NotNow("GAME_OVER", "the game is over: its invitation has expired")
	case invited != Nobody:
		return invited, nil
	case len(m.seatsOf(caller.Player)) > 0:
		return Nobody, refusal.NotNow("ALREADY_SEATED", "you already hold a seat in this game")
	case open == Nobody:
		return Nobody, refusal.NotNow("SEAT_TAKEN", "no seat in this game is open any more")
	case !hasCode:
		return Nobody, refusal.Forbidden("WRONG_INVITE_CODE", "the open seat needs this game's invite code")
	}
	return open, nil
}

// Decline turns the caller's invitation down, which cancels the game.
func (g *Game[B]) Decline(caller auth.Caller, req GameRequest, now time.Time) error {
	if err := g.checkWrite(caller, req, now); err != nil {
		return err
	}
	if g.invitation(caller.Player) == Nobody {
		return refusal.NotNow("NOT_INVITED", "you have no invitation to this game")
	}
	g.end(void(matchv1.Ending_ENDING_CANCELLED), now)
	return nil
}
