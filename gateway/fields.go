package gateway

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

const (
	durationName  = "google.protobuf.Duration"
	timestampName = "google.protobuf.Timestamp"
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

// enumName finds a value's full name from that, its short name or its number, in any case and with - or _:
// "most-parts" is STRATEGY_MOST_PARTS.
func enumName(enum protoreflect.EnumDescriptor, where, given string) (string, error) {
	values := enum.Values()
	prefix := strings.TrimSuffix(string(values.Get(0).Name()), "UNSPECIFIED")
	wanted := strings.ToUpper(strings.ReplaceAll(given, "-", "_"))
	var choices []string
	for i := range values.Len() {
		name, number := string(values.Get(i).Name()), int(values.Get(i).Number())
		if name == wanted || name == prefix+wanted || strconv.Itoa(number) == given {
			return name, nil
		}
		if number != 0 {
			choices = append(choices, strings.ToLower(strings.TrimPrefix(name, prefix)))
		}
	}
	return "", fmt.Errorf("%s cannot be %.64q; it is one of %s", where, given, strings.Join(choices, ", "))
}

// describeType says what a field takes, to follow "must be".
func describeType(field protoreflect.FieldDescriptor) string {
	name := field.Kind().String()
	if field.Message() != nil {
		name = string(field.Message().FullName())
	}
	return cmp.Or(typeDescriptions[name], "a "+field.Kind().String())
}

var typeDescriptions = map[string]string{
	"bool":        "true or false",
	"int32":       "a whole number of 32 bits",
	"int64":       "a whole number of 64 bits",
	"double":      "a number",
	durationName:  `a number of seconds such as "1.5s"`,
	timestampName: `a time such as "2026-12-25T09:30:00Z"`,
}
