package match

import (
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// DailyRequest returns the request with which a reader asks for a day's puzzle.
func DailyRequest[R CreateRequest](day string) R {
	var none R
	message := none.ProtoReflect().Type().New()
	message.Set(message.Descriptor().Fields().ByName("daily"), protoreflect.ValueOfString(day))
	return message.Interface().(R)
}

// CheckDailySettings refuses an editor's settings that say who plays, or on which day.
func CheckDailySettings(settings CreateRequest) error {
	if settings.GetDaily() != "" || proto.Size(settings.GetMatch()) > 0 || BotOf(settings) != nil {
		return refusal.Invalid("NOT_FOR_DAILIES", "the settings of a daily puzzle take no daily, match or bot")
	}
	return nil
}

// Revealed returns the puzzle as a game that ended before its first move, whose view hides nothing.
func (p Puzzle[B]) Revealed(seats int) *Game[B] {
	outcome := void(matchv1.Ending_ENDING_CANCELLED)
	outcome.Standings = make([]Standing, seats)
	return &Game[B]{Match: Match{Seats: make([]Seat, seats), Setup: p.Setup, Outcome: &outcome}, Board: p.Board}
}

// IsTrial reports whether the game is an editor's try at a daily puzzle, of which nobody else hears.
func (m *Match) IsTrial() bool {
	return m.Daily != "" && !m.Ranked && m.Creator == auth.EditorsPlayer(m.Realm)
}
