package match

import (
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/auth"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Viewer is somebody looking at a game at one moment.
type Viewer struct {
	// Seats are those that the viewer holds: none for a spectator.
	Seats []int
	Now   time.Time
	// Match is the shared part of the view, ready to use.
	Match *matchv1.Match
}

// VisibleTo reports whether the caller may see the game at all.
func (m *Match) VisibleTo(caller auth.Caller) bool {
	switch {
	case caller.Realm != m.Realm || m.Discarded() || slices.Contains(m.DeletedBy, caller.Player):
		return false
	case caller.Kind == auth.Backend && caller.Player == "":
		return true
	default:
		return m.Spectators || slices.Contains(m.Players(), caller.Player)
	}
}

// ViewerFor returns a caller as a viewer of the game.
func (m *Match) ViewerFor(caller auth.Caller, now time.Time) Viewer {
	held := m.seatsOf(caller.Player)
	var yours []int32
	for _, seat := range held {
		yours = append(yours, int32(seat))
	}
	view := &matchv1.Match{
		Seats:             m.seatViews(caller.Kind == auth.Backend),
		YourSeats:         yours,
		TurnDeadline:      Timestamp(m.deadline()),
		Outcome:           m.Outcome.proto(),
		Label:             m.Label,
		HintsAllowed:      m.Hints,
		SpectatorsAllowed: m.Spectators,
		Seeded:            m.ChosenSeed != nil,
		GeneratorVersion:  m.GeneratorVersion,
		Daily:             m.Daily,
		Ranked:            m.Ranked,
		Rated:             m.Rated,
		ExpireTime:        Timestamp(m.waitDeadline()),
		CreateTime:        Timestamp(m.Created),
		StartTime:         Timestamp(m.Started),
		UpdateTime:        Timestamp(m.Updated),
	}
	if m.Started.IsZero() {
		view.PairedGameId = m.RematchID
	} else {
		view.RematchId = m.RematchID
	}
	if m.TurnLimit > 0 {
		view.TurnLimit = durationpb.New(m.TurnLimit)
	}
	switch m.State() {
	case matchv1.State_STATE_WAITING:
		mayInvite := len(held) > 0 || caller.Player == m.Creator || caller.Player == ""
		if mayInvite && slices.ContainsFunc(m.Seats, Seat.isOpen) {
			view.InviteCode = m.InviteCode
		}
	case matchv1.State_STATE_ACTIVE:
		view.TurnSeat = OptionalSeat(m.Turn)
		view.HintHeld = slices.Contains(held, m.Turn) && m.HeldHint() != nil
	default:
		view.Seed, view.EndTime = m.ChosenSeed, Timestamp(m.Outcome.Time)
	}
	return Viewer{Seats: held, Now: now, Match: view}
}

func (m *Match) seatViews(withUsers bool) []*matchv1.Seat {
	views := make([]*matchv1.Seat, len(m.Seats))
	for i, seat := range m.Seats {
		views[i] = &matchv1.Seat{
			PlayerId:    seat.Player,
			DisplayName: seat.Name,
			BotLevel:    seat.Bot,
			Waiting:     seat.Waiting,
			Deleted:     seat.Erased,
			HintCount:   int32(seat.Hints),
			Anyone:      seat.isOpen() && m.InviteCode == "",
		}
		if withUsers {
			views[i].User = seat.User
		}
	}
	return views
}

// Timestamp returns t for a view, where the zero time is unset.
func Timestamp(t time.Time) *timestamppb.Timestamp {
	if t.IsZero() {
		return nil
	}
	return timestamppb.New(t)
}

// OptionalSeat returns a seat's number for a view, where Nobody is unset.
func OptionalSeat(seat int) *int32 {
	if seat == Nobody {
		return nil
	}
	return new(int32(seat))
}
