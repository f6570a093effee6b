package rpc

import (
	"fmt"
	"math"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// findSenseless looks for values that protobuf can carry but no field of Parlor's can mean, so that
// each proto need not forbid them: a number outside its enum, a NUL in text (which PostgreSQL cannot
// store), a NaN, or a malformed time.
func findSenseless(message protoreflect.Message) (found *errdetails.BadRequest_FieldViolation) {
	if wellKnown, ok := message.Interface().(interface{ CheckValid() error }); ok && wellKnown.CheckValid() != nil {
		return &errdetails.BadRequest_FieldViolation{Description: "is not a valid " + strings.ToLower(string(message.Descriptor().Name()))}
	}
	message.Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		switch {
		case field.IsMap():
			found = senselessEntry(field, value.Map())
		case field.IsList():
			found = senselessItem(field, value.List())
		default:
			found = senselessValue(field, value)
		}
		if found != nil {
			found.Field = string(field.Name()) + found.GetField()
		}
		return found == nil
	})
	return found
}

func senselessEntry(field protoreflect.FieldDescriptor, entries protoreflect.Map) (found *errdetails.BadRequest_FieldViolation) {
	entries.Range(func(key protoreflect.MapKey, value protoreflect.Value) bool {
		if found = senselessValue(field.MapKey(), key.Value()); found == nil {
			found = senselessValue(field.MapValue(), value)
		}
		return found == nil
	})
	return found
}

func senselessItem(field protoreflect.FieldDescriptor, items protoreflect.List) *errdetails.BadRequest_FieldViolation {
	if field.Kind() == protoreflect.Int32Kind {
		return nil // grids and codes: long, and any number is possible
	}
	for i := range items.Len() {
		if found := senselessValue(field, items.Get(i)); found != nil {
			found.Field = fmt.Sprintf("[%d]%s", i, found.GetField())
			return found
		}
	}
	return nil
}

func senselessValue(field protoreflect.FieldDescriptor, value protoreflect.Value) *errdetails.BadRequest_FieldViolation {
	switch field.Kind() {
	case protoreflect.StringKind:
		if strings.IndexByte(value.String(), 0) >= 0 {
			return &errdetails.BadRequest_FieldViolation{Description: "must not contain a NUL character"}
		}
	case protoreflect.FloatKind, protoreflect.DoubleKind:
		if math.IsNaN(value.Float()) {
			return &errdetails.BadRequest_FieldViolation{Description: "must be a number, but is NaN"}
		}
	case protoreflect.EnumKind:
		if field.Enum().Values().ByNumber(value.Enum()) == nil {
			return &errdetails.BadRequest_FieldViolation{Description: fmt.Sprintf("must be a known %s, but is %d", field.Enum().Name(), value.Enum())}
		}
	case protoreflect.MessageKind:
		found := findSenseless(value.Message())
		if found.GetField() != "" {
			found.Field = "." + found.GetField()
		}
		return found
	}
	return nil
}
