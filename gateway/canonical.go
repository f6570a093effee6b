package gateway

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
)

// canonicalJSON rewrites what the REST API takes beyond protobuf's JSON, namely short enum names and
// null for an empty Sudoku cell. It fails, naming the field, on a body that does not fit the message.
func canonicalJSON(body []byte, message protoreflect.MessageDescriptor) ([]byte, error) {
	if !utf8.Valid(body) {
		return nil, errors.New("the body is not valid UTF-8")
	}
	var whole json.RawMessage
	if err := json.Unmarshal(body, &whole); err != nil {
		return nil, fmt.Errorf("the body is not valid JSON: %w", err)
	}
	var out rewriter
	err := out.object(whole, message, "")
	return out.Bytes(), err
}

// A rewriter collects canonical JSON. Its methods take valid JSON, and where it is in the body.
type rewriter struct{ bytes.Buffer }

func (out *rewriter) object(raw json.RawMessage, message protoreflect.MessageDescriptor, where string) error {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return mustBe(where, "a JSON object", raw)
	}
	if where != "" {
		where += "."
	}
	seen := make(map[protoreflect.FieldDescriptor]bool)
	out.WriteByte('{')
	for decoder.More() {
		key, _ := decoder.Token()
		name, _ := key.(string)
		field := fieldByName(message, name)
		if field == nil {
			return fmt.Errorf("unknown field %.64q; %s", where+name, listFields(message))
		}
		if seen[field] {
			return fmt.Errorf("%s is given more than once", where+name)
		}
		if len(seen) > 0 {
			out.WriteByte(',')
		}
		seen[field] = true

		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		fmt.Fprintf(out, "%q:", name)
		if err := out.field(value, field, where+name); err != nil {
			return err
		}
	}
	return out.WriteByte('}')
}

func (out *rewriter) field(raw json.RawMessage, field protoreflect.FieldDescriptor, where string) error {
	switch {
	case string(raw) == "null", field.IsMap():
		out.Write(raw)
		return nil
	case field.IsList():
		return out.list(raw, field, where)
	default:
		return out.value(raw, field, where)
	}
}

func (out *rewriter) list(raw json.RawMessage, field protoreflect.FieldDescriptor, where string) error {
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil {
		return mustBe(where, "a list", raw)
	}
	out.WriteByte('[')
	for i, item := range items {
		if i > 0 {
			out.WriteByte(',')
		}
		if string(item) == "null" && isGrid(field) {
			out.WriteByte('0')
		} else if err := out.value(item, field, where+"["+strconv.Itoa(i)+"]"); err != nil {
			return err
		}
	}
	return out.WriteByte(']')
}

// isGrid reports whether a list holds Sudoku cells. Elsewhere a null is a mistake, and not a 0.
func isGrid(field protoreflect.FieldDescriptor) bool {
	return field.ParentFile().Package() == "parlor.sudoku.v1" && (field.Name() == "problem" || field.Name() == "solution")
}

func (out *rewriter) value(raw json.RawMessage, field protoreflect.FieldDescriptor, where string) error {
	if enum := field.Enum(); enum != nil {
		name, err := fullEnumName(enum, where, string(bytes.Trim(raw, `"`)))
		out.WriteString(strconv.Quote(name))
		return err
	}
	if message := field.Message(); message != nil && message.ParentFile().Package() != "google.protobuf" {
		return out.object(raw, message, where)
	}
	if wanted, ok := fits(raw, field); !ok {
		return mustBe(where, wanted, raw)
	}
	out.Write(raw)
	return nil
}

// fits reports whether raw can be a value of the field, and words what can.
func fits(raw json.RawMessage, field protoreflect.FieldDescriptor) (wanted string, ok bool) {
	switch field.Kind() {
	case protoreflect.StringKind:
		return "a string", raw[0] == '"'
	case protoreflect.BoolKind:
		return "true or false", raw[0] == 't' || raw[0] == 'f'
	case protoreflect.Int32Kind:
		number, err := strconv.ParseFloat(string(bytes.Trim(raw, `"`)), 64)
		return "a whole number of 32 bits", err == nil && number == float64(int32(number))
	case protoreflect.MessageKind:
		switch field.Message().FullName() {
		case durationName:
			return `a number of seconds such as "1.5s"`, protojson.Unmarshal(raw, &durationpb.Duration{}) == nil
		case timestampName:
			return `a time such as "2026-12-25T09:30:00Z"`, protojson.Unmarshal(raw, &timestamppb.Timestamp{}) == nil
		}
	}
	return "", true // left to protojson, whose error names the field
}

func mustBe(where, wanted string, raw json.RawMessage) error {
	if where == "" {
		where = "the body"
	}
	return fmt.Errorf("%s must be %s, but is %.64s", where, wanted, raw)
}

// protojsonPrefix is a position in the rewritten text, which the caller never saw.
var protojsonPrefix = regexp.MustCompile(`^proto:.*?\(line \d+:\d+\): `)

func plainJSONError(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(protojsonPrefix.ReplaceAllString(err.Error(), ""))
}
