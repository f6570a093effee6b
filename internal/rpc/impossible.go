package rpc

import (
	"fmt"
	"math"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// findImpossibleValue looks for a value that protobuf can carry but that no field of Parlor's takes, so
// that each proto need not forbid them: a number outside its enum, a NUL in text (which PostgreSQL
// cannot store), a NaN, or a malformed time. It returns the way to the first, as in .seats[1].user,
// and what is wrong with it, which is "" if there is none.
func findImpossibleValue(message protoreflect.Message) (path, problem string) {
	if wellKnown, ok := message.Interface().(interface{ CheckValid() error }); ok && wellKnown.CheckValid() != nil {
		return "", "is not a valid " + strings.ToLower(string(message.Descriptor().Name()))
	}
	message.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		check := checkValue
		if field.IsList() {
			check = checkItems
		}
		if path, problem = check(field, value); problem != "" {
			path = "." + string(field.Name()) + path
		}
		return problem == ""
	})
	return path, problem
}

func checkItems(field protoreflect.FieldDescriptor, list protoreflect.Value) (path, problem string) {
	if field.Kind() == protoreflect.Int32Kind {
		return "", "" // grids and codes are long, and any number is possible
	}
	for i := range list.List().Len() {
		if path, problem := checkValue(field, list.List().Get(i)); problem != "" {
			return fmt.Sprintf("[%d]%s", i, path), problem
		}
	}
	return "", ""
}

func checkValue(field protoreflect.FieldDescriptor, value protoreflect.Value) (path, problem string) {
	switch kind := field.Kind(); {
	case kind == protoreflect.StringKind && strings.Contains(value.String(), "\x00"):
		return "", "must not contain a NUL character"
	case (kind == protoreflect.FloatKind || kind == protoreflect.DoubleKind) && math.IsNaN(value.Float()):
		return "", "must be a number, but is NaN"
	case kind == protoreflect.EnumKind && field.Enum().Values().ByNumber(value.Enum()) == nil:
		return "", fmt.Sprintf("must be a known %s, but is %d", field.Enum().Name(), value.Enum())
	case kind == protoreflect.MessageKind && !field.IsMap():
		return findImpossibleValue(value.Message())
	}
	return "", ""
}
