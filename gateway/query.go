package gateway

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

func fillFromQuery(request proto.Message, route *route, rawQuery string) error {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return fmt.Errorf("the query cannot be read: %w", err)
	}
	given := make(map[protoreflect.FieldDescriptor]bool)
	for _, name := range slices.Sorted(maps.Keys(query)) {
		field, err := queryField(route, name)
		if err != nil {
			return err
		}
		for _, value := range query[name] {
			if given[field] && !field.IsList() {
				return fmt.Errorf("query parameter %q is given more than once", name)
			}
			given[field] = true
			if !utf8.ValidString(value) {
				return fmt.Errorf("query parameter %q is not valid UTF-8", name)
			}
			if err := setField(request, field, name, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// queryField finds the field that a parameter such as pageSize or bot.level stands for.
func queryField(route *route, name string) (field protoreflect.FieldDescriptor, err error) {
	if route.body == "*" {
		return nil, fmt.Errorf("unknown query parameter %q; %s reads its fields from the body", name, route)
	}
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

// setField sets a field, or adds to a list, from the text of a URL. name leads from request to field.
func setField(request proto.Message, field protoreflect.FieldDescriptor, name, value string) (err error) {
	switch {
	case field.Enum() != nil:
		if value, err = enumName(field.Enum(), name, value); err != nil {
			return err
		}
	case field.Message() != nil && field.Message().FullName() == timestampName:
		// The + of a time zone arrives as a space unless it was escaped.
		value = strings.ReplaceAll(value, " ", "+")
	}
	return runtime.PopulateFieldFromPath(request, name, value)
}
