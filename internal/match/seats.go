package match

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Me is a seat for the creator.
func Me() *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_Me{Me: true}}
}

// OpenSeat is a seat for whoever brings the invite code.
func OpenSeat() *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_Open{Open: true}}
}

// Anyone is a seat for whoever seeks a game of the same settings.
func Anyone() *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_Anyone{Anyone: true}}
}

// BotSeat is a seat for a bot.
func BotSeat(level matchv1.Level) *matchv1.SeatRequest {
	return &matchv1.SeatRequest{Holder: &matchv1.SeatRequest_BotLevel{BotLevel: level}}
}

// SeatsFor returns the seats that a create request asks for, in whichever way, or else the usual ones.
// The caller may be a backend that acts for nobody, if the game is for its users.
func SeatsFor(caller auth.Caller, req CreateRequest, usual []*matchv1.SeatRequest) ([]Seat, error) {
	asked := req.GetMatch().GetSeats()
	switch bot := BotOf(req); {
	case bot != nil && len(asked) > 0:
		return nil, refusal.Invalid("INVALID_SEATS", "bot is shorthand for match.seats; give only one of them")
	case bot.GetMovesFirst():
		asked = append(asked, BotSeat(bot.GetLevel()), Me())
	case bot != nil:
		asked = append(asked, Me(), BotSeat(bot.GetLevel()))
	case len(asked) == 0:
		asked = usual
	}
	seats := make([]Seat, len(asked))
	for i, request := range asked {
		var err error
		if seats[i], err = seatFor(caller, request); err != nil {
			return nil, err
		}
	}
	seated := slices.ContainsFunc(seats, func(seat Seat) bool { return seat.heldBy(caller.Player) })
	named := slices.ContainsFunc(seats, func(seat Seat) bool { return seat.Player != "" })
	switch {
	case caller.Player == "" && (len(seats) == 1 || !named):
		return nil, errActForUser
	case len(seats) == 1 && !seated:
		return nil, refusal.Invalid("INVALID_SEATS", "in a game with one seat, that seat must be the caller's")
	case seeksAnyone(seats) && !seated:
		return nil, refusal.Invalid("INVALID_SEATS", "beside a seat for anyone, the other seat must be the caller's")
	}
	return seats, nil
}

var errActForUser = refusal.Forbidden("PLAYER_REQUIRED",
	"this game needs a player: name one of your users in the %s header, or give two seats and name your users there", auth.PlayerHeader)

func seatFor(caller auth.Caller, request *matchv1.SeatRequest) (Seat, error) {
	seat := Seat{Name: request.GetDisplayName()}
	if err := auth.CheckDisplayName(seat.Name); err != nil {
		return seat, err
	}
	switch holder := request.GetHolder().(type) {
	case *matchv1.SeatRequest_Me:
		if seat.Player = caller.Player; seat.Player == "" {
			return seat, errActForUser
		}
	case *matchv1.SeatRequest_Anyone:
		seat.forAnyone = true
	case *matchv1.SeatRequest_PlayerId:
		seat.Player = holder.PlayerId
	case *matchv1.SeatRequest_User:
		if caller.Realm == auth.GuestRealm {
			return seat, refusal.Invalid("INVALID_SEATS", "guests have no user ids; invite one by player_id, or leave the seat open")
		}
		if err := auth.CheckUser(holder.User); err != nil {
			return seat, err
		}
		seat.Player, seat.User = auth.PlayerID(caller.Realm, holder.User), holder.User
	case *matchv1.SeatRequest_BotLevel:
		seat.Bot = cmp.Or(holder.BotLevel, matchv1.Level_LEVEL_MEDIUM)
	}
	switch {
	case seat.Player != "" && seat.Player == caller.Player:
		seat = Seat{}
		seat.take(caller, request.GetDisplayName())
	case caller.Kind != auth.Backend && (request.GetJoined() || seat.Name != ""):
		return seat, refusal.Forbidden("BACKEND_REQUIRED", "only a backend may name or seat somebody else")
	case seat.forAnyone && seat.Name != "":
		return seat, refusal.Invalid("INVALID_SEATS", "a seat for anyone takes no display_name: its player brings their own")
	case request.GetJoined() && seat.User == "":
		// A player id does not show its realm, so its player must join in person.
		return seat, refusal.Invalid("INVALID_SEATS", "joined needs the seat to be named by user")
	default:
		seat.Waiting = !seat.IsBot() && !request.GetJoined()
	}
	if seat.Waiting {
		return seat, caller.Require(auth.ScopeInvite)
	}
	return seat, nil
}

func (s *Seat) take(caller auth.Caller, name string) {
	if name = caller.SeatName(name); name == "" && !caller.NameLocked {
		name = s.Name // as the backend's invitation gave it
	}
	*s = Seat{Player: caller.Player, User: caller.User, Name: name, Unknown: s.Unknown}
	if caller.Kind == auth.User {
		s.Since = caller.Term.Issued.UTC()
	}
}
