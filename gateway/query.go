package gateway

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// fillFromQuery sets the fields that a query names. An empty parameter, as a form sends for a box left
// blank, sets nothing.
func fillFromQuery(request proto.Message, route *route, query string) error {
	var set []protoreflect.FieldDescriptor
	for parameter := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		name, value, _ := strings.Cut(parameter, "=")
		name, badName := url.QueryUnescape(name)
		value, badValue := url.QueryUnescape(value)
		if badName != nil || badValue != nil || strings.Contains(parameter, ";") {
			return fmt.Errorf("the query cannot be read at %.64q; write %% as %%25, and ; as %%3B", parameter)
		}
		field, err := queryField(route, name)
		switch rival := inSameOneof(set, field); {
		case err != nil || value == "":
		case slices.Contains(set, field):
			err = fmt.Errorf("query parameter %q is given more than once", name)
		case rival != nil:
			err = fmt.Errorf("query parameter %q cannot be given together with %s", name, rival.JSONName())
		case !utf8.ValidString(value):
			err = fmt.Errorf("query parameter %q is not valid UTF-8", name)
		case field.IsList():
			err = setField(request, field, name, value)
		default:
			set, err = append(set, field), setField(request, field, name, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// queryField finds the field that a parameter such as pageSize or bot.level stands for.
func queryField(route *route, name string) (field protoreflect.FieldDescriptor, err error) {
	if route.body == "*" {
		return nil, fmt.Errorf("unknown query parameter %.64q; %s reads its fields from the body", name, route)
	}
	message := route.method.Input()
	for part := range strings.SplitSeq(name, ".") {
		if message == nil || field != nil && field.IsList() {
			return nil, fmt.Errorf("unknown query parameter %.64q", name)
		}
		if field = fieldByName(message, part); field == nil {
			return nil, fmt.Errorf("unknown query parameter %.64q; %s", name, listFields(message))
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
func setField(request proto.Message, field protoreflect.FieldDescriptor, name, typed string) (err error) {
	value := typed
	switch {
	case field.Enum() != nil:
		if value, err = enumName(field.Enum(), name, typed); err != nil {
			return err
		}
	case field.Message() != nil && field.Message().FullName() == timestampName:
		// The + of a time zone arrives as a space unless it was escaped.
		value = strings.ReplaceAll(typed, " ", "+")
	}
	if runtime.PopulateFieldFromPath(request, name, value) != nil {
		return fmt.Errorf("parameter %q must be %s, but is %.64q", name, describeType(field), typed)
	}
	return nil
}

var protoFieldName = regexp.MustCompile(`\b[a-z0-9]+(_[a-z0-9]+)+\b`)

// useTypedNames rewords a service's sentence, which knows a field only as page_size, for a query that
// called it pageSize.
func useTypedNames(sentence string, query url.Values) string {
	return protoFieldName.ReplaceAllStringFunc(sentence, func(name string) string {
		for typed := range query {
			if strings.EqualFold(typed, strings.ReplaceAll(name, "_", "")) {
				return typed
			}
		}
		return name
	})
}
