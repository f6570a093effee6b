package match

import (
	"cmp"
	"context"
	"crypto/subtle"
	"slices"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// JoinRequest is any game's request to take a seat.
type JoinRequest interface {
	GameRequest
	GetInviteCode() string
	GetDisplayName() string
}

// seatsFor returns the seats that a create request asks for, in whichever way.
func (h *Host[R, B, V]) seatsFor(caller auth.Caller, req R) ([]Seat, error) {
	asked := req.GetMatch().GetSeats()
	switch bot := botOf(req); {
	case bot != nil && len(asked) > 0:
		return nil, refusal.Invalid("INVALID_SEATS", "bot is shorthand for match.seats; give only one of them")
	case bot.GetMovesFirst():
		asked = append(asked, BotSeat(bot.GetLevel()), Me())
	case bot != nil:
		asked = append(asked, Me(), BotSeat(bot.GetLevel()))
	case len(asked) == 0:
		asked = h.rules.DefaultSeats(req)
	}
	seats := make([]Seat, len(asked))
	for i, request := range asked {
		var err error
		if seats[i], err = seatFor(caller, request); err != nil {
			return nil, err
		}
	}
	if len(seats) == 1 && !seats[0].heldBy(caller.Player) {
		return nil, refusal.Invalid("INVALID_SEATS", "in a game with one seat, that seat must be the caller's")
	}
	return seats, nil
}

func seatFor(caller auth.Caller, request *matchv1.SeatRequest) (Seat, error) {
	seat := Seat{Name: request.GetDisplayName()}
	if err := auth.CheckDisplayName(seat.Name); err != nil {
		return seat, err
	}
	switch holder := request.GetHolder().(type) {
	case *matchv1.SeatRequest_Me:
		seat.Player = caller.Player
	case *matchv1.SeatRequest_PlayerId:
		seat.Player = holder.PlayerId
	case *matchv1.SeatRequest_User:
		if caller.Realm == auth.GuestRealm {
			return seat, refusal.Invalid("INVALID_SEATS", "guests have no user ids; invite one by player_id, or leave the seat open")
		}
		seat.Player, seat.User = auth.PlayerID(caller.Realm, holder.User), holder.User
	case *matchv1.SeatRequest_BotLevel:
		seat.Bot = cmp.Or(holder.BotLevel, matchv1.Level_LEVEL_MEDIUM)
	}
	switch {
	case seat.Player == caller.Player:
		seat.take(caller, seat.Name)
	case caller.Kind != auth.Backend && (request.GetJoined() || seat.Name != ""):
		return seat, refusal.Forbidden("BACKEND_REQUIRED", "only a backend may name or seat somebody else")
	case request.GetJoined() && seat.User == "":
		// A player id does not show its realm, so its player must join in person.
		return seat, refusal.Invalid("INVALID_SEATS", "joined needs the seat to be named by user")
	default:
		seat.Waiting = !seat.IsBot() && !request.GetJoined()
	}
	return seat, nil
}

func (s *Seat) take(caller auth.Caller, name string) {
	*s = Seat{Player: caller.Player, User: caller.User, Name: cmp.Or(name, caller.Name, s.Name)}
	if caller.Kind == auth.User {
		s.Since = caller.Term.Issued.UTC()
	}
}

func betweenTwoPeople(seats []Seat) bool {
	return len(seats) == 2 && !slices.ContainsFunc(seats, Seat.IsBot) && !seats[0].heldBy(seats[1].Player)
}

func (m *Match) invitation(player string) int {
	return slices.IndexFunc(m.Seats, func(seat Seat) bool { return seat.Waiting && seat.Player == player })
}

// Join seats the caller, by invitation or by invite code, and starts the game if that fills it.
func (h *Host[R, B, V]) Join(ctx context.Context, req JoinRequest) (V, error) {
	game, err := h.write(ctx, req, nil, func(game *record[B], caller auth.Caller) error {
		if err := auth.CheckDisplayName(req.GetDisplayName()); err != nil {
			return err
		}
		seat, err := game.seatToJoin(caller, req.GetInviteCode())
		if err == nil {
			h.join(game, seat, caller, req.GetDisplayName())
		}
		return err
	})
	return h.answer(ctx, game, err)
}

func (h *Host[R, B, V]) join(game *record[B], seat int, caller auth.Caller, name string) {
	game.Seats[seat].take(caller, name)
	if caller.Kind == auth.Backend {
		game.Seats[seat].Since = h.now()
	}
	game.advance(h.now())
	h.startIfSeated(game)
}

func (m *Match) seatToJoin(caller auth.Caller, code string) (int, error) {
	hasCode := caller.Realm == m.Realm && code != "" && subtle.ConstantTimeCompare([]byte(code), []byte(m.InviteCode)) == 1
	invited, open := m.invitation(caller.Player), slices.IndexFunc(m.Seats, Seat.isOpen)
	switch {
	case !hasCode && !m.visibleTo(caller):
		return Nobody, notFound(m.ID)
	case m.Finished():
		return Nobody, errGameOver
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
func (h *Host[R, B, V]) Decline(ctx context.Context, req GameRequest) (V, error) {
	game, err := h.write(ctx, req, nil, func(game *record[B], caller auth.Caller) error {
		now := h.now()
		if err := game.checkWrite(caller, req, now); err != nil {
			return err
		}
		if game.invitation(caller.Player) == Nobody {
			return refusal.NotNow("NOT_INVITED", "you have no invitation to this game")
		}
		game.advance(now)
		h.finish(game.Game, void(matchv1.Ending_ENDING_CANCELLED), now)
		return nil
	})
	return h.answer(ctx, game, err)
}
