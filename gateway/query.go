package gateway

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// normalizeQuery refuses a parameter that the route does not read, and spells out short enum names.
func normalizeQuery(address *url.URL, route *route) error {
	if address.RawQuery == "" || route.ignoresQuery {
		address.RawQuery = ""
		return nil
	}
	query, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return malformed("the query cannot be read: %v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		field, err := queryField(route, name)
		if err == nil {
			err = normalizeParameter(field, name, query[name])
		}
		if err != nil {
			return malformed("%v", err)
		}
	}
	address.RawQuery = query.Encode()
	return nil
}

func queryField(route *route, name string) (protoreflect.FieldDescriptor, error) {
	if route.body == "*" {
		return nil, fmt.Errorf("unknown query parameter %q; %s reads its fields from the body", name, route)
	}
	var field protoreflect.FieldDescriptor
	message := route.method.Input()
	for part := range strings.SplitSeq(name, ".") {
		if message == nil {
			return nil, fmt.Errorf("unknown query parameter %q", name)
		}
		if field = fieldByName(message, part); field == nil {
			return nil, fmt.Errorf("unknown query parameter %q; %s", name, listFields(message))
		}
		isTop := message == route.method.Input()
		if isTop && (strings.Contains(route.template, "{"+field.TextName()+"}") || field.TextName() == route.body) {
			return nil, fmt.Errorf("%q cannot be a query parameter of %s", name, route)
		}
		message = field.Message()
	}
	return field, nil
}

func normalizeParameter(field protoreflect.FieldDescriptor, name string, values []string) error {
	if len(values) > 1 && !field.IsList() {
		return fmt.Errorf("query parameter %q is given more than once", name)
	}
	for i, value := range values {
		switch {
		case !utf8.ValidString(value):
			return fmt.Errorf("query parameter %q is not valid UTF-8", name)
		case field.Enum() != nil:
			named, err := enumValue(field.Enum(), name, value)
			if err != nil {
				return err
			}
			values[i] = string(named.Name())
		case field.Message() != nil && field.Message().FullName() == timestampName:
			// The + of a time zone arrives as a space unless it was escaped.
			values[i] = strings.ReplaceAll(value, " ", "+")
		}
	}
	return nil
}
