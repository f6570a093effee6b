package match

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// usualTurnLimit is for a game with a stranger or with ratings at stake, where a player who is losing
// might otherwise just stay away.
const usualTurnLimit = 2 * time.Minute

// RatedSuffix ends the stored Mode of a rated game. A replica of the first release may be the one
// to report the result, and the mode is all that it would tell the players service of the fact.
const RatedSuffix = " rated"

// OptionsFor returns the options of a new game with these seats.
func OptionsFor(asked *matchv1.MatchOptions, seats []Seat) Options {
	options := Options{
		Label:      asked.GetLabel(),
		Hints:      !betweenTwoPeople(seats),
		Spectators: asked.GetSpectatorsAllowed(),
		TurnLimit:  asked.GetTurnLimit().AsDuration(),
		Rated:      asked.GetRated(),
	}
	if asked != nil && asked.HintsAllowed != nil {
		options.Hints = asked.GetHintsAllowed()
	}
	if options.TurnLimit == 0 && (options.Rated || seeksAnyone(seats)) {
		options.TurnLimit = usualTurnLimit
	}
	if !seeksAnyone(seats) {
		options.WaitLimit = asked.GetWaitLimit().AsDuration()
	}
	return options
}

func betweenTwoPeople(seats []Seat) bool {
	return len(seats) == 2 && !slices.ContainsFunc(seats, Seat.IsBot) && !seats[0].heldBy(seats[1].Player)
}

// SettleRated refuses a newly dealt game that asks to be rated but could be won unfairly, and marks one that is rated.
func (m *Match) SettleRated() error {
	var flaw string
	switch {
	case !m.Rated:
		return nil
	case !betweenTwoPeople(m.Seats) || m.Seats[0].Player != "" && m.Seats[0].Player == m.Seats[1].Player:
		flaw = "is between two people: invite somebody, or give a seat to anyone"
	case m.Hints:
		flaw = "allows no hints"
	case m.ChosenSeed != nil:
		flaw = "takes no seed"
	case m.Custom:
		flaw = "cannot start from a set position"
	default:
		m.Mode += RatedSuffix
		return nil
	}
	return refusal.Invalid("CANNOT_BE_RATED", "a rated game %s", flaw)
}

// StoreSettings keeps a copy of SettingsOf with the game, and in it the options that the first release
// does not know. Its replicas would drop those from the game's JSON, but they leave the settings as they
// are, and even pass them on to a rematch.
func (m *Match) StoreSettings(settings CreateRequest) (err error) {
	if m.Rated || m.WaitLimit > 0 {
		options := &matchv1.MatchOptions{Rated: m.Rated, WaitLimit: durationpb.New(m.WaitLimit)}
		settings = proto.CloneOf(settings)
		message := settings.ProtoReflect()
		message.Set(message.Descriptor().Fields().ByName("match"), protoreflect.ValueOfMessage(options.ProtoReflect()))
	}
	m.Settings, err = proto.Marshal(settings)
	return err
}

// ParseSettings reads what StoreSettings has kept.
func ParseSettings[R CreateRequest](stored []byte) (R, error) {
	var none R
	settings := none.ProtoReflect().Type().New().Interface().(R)
	return settings, proto.Unmarshal(stored, settings)
}

// RestoreOptions gives a game that has just been decoded the options that are in its settings.
func RestoreOptions[R CreateRequest](m *Match) error {
	if len(m.Settings) == 0 {
		return nil
	}
	settings, err := ParseSettings[R](m.Settings)
	if err != nil {
		return damaged("the stored game "+m.ID, err)
	}
	m.Rated, m.WaitLimit = settings.GetMatch().GetRated(), settings.GetMatch().GetWaitLimit().AsDuration()
	return nil
}
