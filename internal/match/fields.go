package match

import (
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// The games' requests share fields by name, and what their getters cannot tell is read here by that
// name. A missing field would read as an unset one, so the catalog's tests require them of every game.

// CreateRequest is any game's request to create. It also has the optional field seed, and may have bot.
type CreateRequest interface {
	Request
	GetDaily() string
	GetMatch() *matchv1.MatchOptions
}

// Request is any write that is safe to repeat under its request id.
type Request interface {
	proto.Message
	GetRequestId() string
}

// GameRequest is a write to one game. It may also have the optional field expected_version.
type GameRequest interface {
	Request
	GetId() string
}

// ChosenSeed returns the seed of a create request, or nil if it has none.
func ChosenSeed(req CreateRequest) *int64 {
	if seed, ok := optionalField(req, "seed"); ok {
		return &seed
	}
	return nil
}

// CheckDailyRequest refuses a request for a daily puzzle that sets anything but a label or hints.
func CheckDailyRequest(req CreateRequest) error {
	field := firstSetField(req, "request_id", "daily", "match")
	if field == "" {
		field = firstSetField(req.GetMatch(), "label", "hints_allowed")
	}
	if field != "" {
		return refusal.Invalid("DAILY_IS_FIXED", "a daily puzzle is the same for everyone, so it takes no %s", field)
	}
	return nil
}

// optionalField returns an optional integer field, and whether the request has it and has set it.
func optionalField(req proto.Message, name protoreflect.Name) (int64, bool) {
	message := req.ProtoReflect()
	field := message.Descriptor().Fields().ByName(name)
	if field == nil || !message.Has(field) {
		return 0, false
	}
	return message.Get(field).Int(), true
}

// BotOf returns the bot that a create request asks for in shorthand, or nil.
func BotOf(req CreateRequest) *matchv1.Bot {
	if req, ok := req.(interface{ GetBot() *matchv1.Bot }); ok {
		return req.GetBot()
	}
	return nil
}

// SettingsOf returns a copy of a create request with only the game's own fields.
func SettingsOf[R CreateRequest](req R) R {
	settings := proto.CloneOf(req)
	message := settings.ProtoReflect()
	for _, name := range []protoreflect.Name{"request_id", "seed", "daily", "match", "bot"} {
		if field := message.Descriptor().Fields().ByName(name); field != nil {
			message.Clear(field)
		}
	}
	return settings
}

// firstSetField returns the name of the first field that is set, other than those allowed, or "".
func firstSetField(m proto.Message, allowed ...protoreflect.Name) protoreflect.Name {
	message := m.ProtoReflect()
	fields := message.Descriptor().Fields()
	for i := range fields.Len() {
		if field := fields.Get(i); message.Has(field) && !slices.Contains(allowed, field.Name()) {
			return field.Name()
		}
	}
	return ""
}
