package match

import (
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// The four games' requests share fields by name. What their getters cannot tell is read here.

// optionalField returns an optional integer field, and whether the request has it and has set it.
func optionalField(req proto.Message, name protoreflect.Name) (int64, bool) {
	message := req.ProtoReflect()
	field := message.Descriptor().Fields().ByName(name)
	if field == nil || !message.Has(field) {
		return 0, false
	}
	return message.Get(field).Int(), true
}

func botOf(req CreateRequest) *matchv1.Bot {
	if req, ok := req.(interface{ GetBot() *matchv1.Bot }); ok {
		return req.GetBot()
	}
	return nil
}

// settingsOf returns a copy of a create request with only the game's own fields.
func settingsOf[R CreateRequest](req R) R {
	settings := proto.CloneOf(req)
	message := settings.ProtoReflect()
	for _, name := range []protoreflect.Name{"request_id", "seed", "daily", "match", "bot"} {
		if field := message.Descriptor().Fields().ByName(name); field != nil {
			message.Clear(field)
		}
	}
	return settings
}

// parseSettings reads what was stored of settingsOf.
func parseSettings[R CreateRequest](stored []byte) (R, error) {
	var none R
	settings := none.ProtoReflect().Type().New().Interface().(R)
	return settings, proto.Unmarshal(stored, settings)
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
