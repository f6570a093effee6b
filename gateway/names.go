package gateway

import (
	"fmt"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

const (
	durationName  protoreflect.FullName = "google.protobuf.Duration"
	timestampName protoreflect.FullName = "google.protobuf.Timestamp"
)

// fieldByName finds a field as pageSize or as page_size.
func fieldByName(message protoreflect.MessageDescriptor, name string) protoreflect.FieldDescriptor {
	if field := message.Fields().ByJSONName(name); field != nil {
		return field
	}
	return message.Fields().ByTextName(name)
}

// listFields tells someone who misspelt a field what they could have meant.
func listFields(message protoreflect.MessageDescriptor) string {
	names := make([]string, message.Fields().Len())
	for i := range names {
		names[i] = message.Fields().Get(i).JSONName()
	}
	if len(names) == 0 {
		return "there are no fields here"
	}
	return "the fields are " + strings.Join(names, ", ")
}

// enumValue finds a value by its name, its short name or its number, in any case and with - or _:
// "most-parts" is STRATEGY_MOST_PARTS.
func enumValue(enum protoreflect.EnumDescriptor, where, given string) (protoreflect.EnumValueDescriptor, error) {
	values := enum.Values()
	prefix := strings.TrimSuffix(string(values.Get(0).Name()), "UNSPECIFIED")
	wanted := strings.ToUpper(strings.ReplaceAll(given, "-", "_"))
	var choices []string
	for i := range values.Len() {
		name, number := string(values.Get(i).Name()), int(values.Get(i).Number())
		if name == wanted || name == prefix+wanted || strconv.Itoa(number) == given {
			return values.Get(i), nil
		}
		if number != 0 {
			choices = append(choices, strings.ToLower(strings.TrimPrefix(name, prefix)))
		}
	}
	return nil, fmt.Errorf("%s cannot be %.64q; it is one of %s", where, given, strings.Join(choices, ", "))
}
