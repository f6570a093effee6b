package gateway

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// decodeBody fills a request from protobuf's JSON, and also takes short enum names and null for an
// empty Sudoku cell. It fails, naming the field, on a body that does not fit the message.
func decodeBody(body io.Reader, request proto.Message) error {
	text, err := io.ReadAll(body)
	if err != nil || len(text) == 0 {
		return err
	}
	if !utf8.Valid(text) {
		return errors.New("the body is not valid UTF-8")
	}
	// object finds repeated fields itself, since each has two spellings.
	in := bodyReader{jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))}
	err = in.object(request.ProtoReflect())
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("the body is not valid JSON after byte %d: %w", broken.ByteOffset, broken.Err)
	}
	if err == nil && len(bytes.TrimLeft(text[in.InputOffset():], " \t\r\n")) > 0 {
		return fmt.Errorf("the body is not valid JSON after byte %d: there is more after the object", in.InputOffset())
	}
	return err
}

// A bodyReader reads the common kinds of value itself, and leaves the others to protojson.
type bodyReader struct{ *jsontext.Decoder }

func (in bodyReader) object(message protoreflect.Message) error {
	if err := in.open('{', "a JSON object"); err != nil {
		return err
	}
	var seen []protoreflect.FieldDescriptor
	for {
		name, err := in.ReadToken()
		if err != nil || name.Kind() == '}' {
			return err
		}
		field := fieldByName(message.Descriptor(), name.String())
		switch {
		case field == nil:
			return fmt.Errorf("unknown field %.64q; %s", in.where(), listFields(message.Descriptor()))
		case slices.Contains(seen, field):
			return fmt.Errorf("%s is given more than once", in.where())
		}
		seen = append(seen, field)
		if err := in.field(message, field); err != nil {
			return err
		}
	}
}

func (in bodyReader) field(message protoreflect.Message, field protoreflect.FieldDescriptor) error {
	if in.PeekKind() == 'n' {
		return in.SkipValue()
	}
	if field.IsList() {
		return in.list(message, field)
	}
	if oneof := field.ContainingOneof(); oneof != nil && message.WhichOneof(oneof) != nil {
		return fmt.Errorf("%s cannot be given together with %s", in.where(), message.WhichOneof(oneof).JSONName())
	}
	if isOurMessage(field) {
		return in.object(message.Mutable(field).Message())
	}
	value, err := in.value(message, field)
	if err == nil {
		message.Set(field, value)
	}
	return err
}

func (in bodyReader) list(message protoreflect.Message, field protoreflect.FieldDescriptor) error {
	if err := in.open('[', "a list"); err != nil {
		return err
	}
	if field.Kind() == protoreflect.Int32Kind {
		return in.numbers(message, field)
	}
	items, ofMessages := message.Mutable(field).List(), isOurMessage(field)
	for in.PeekKind() != ']' {
		if ofMessages {
			if err := in.object(items.AppendMutable().Message()); err != nil {
				return err
			}
			continue
		}
		item, err := in.value(message, field)
		if err != nil {
			return err
		}
		items.Append(item)
	}
	_, err := in.ReadToken()
	return err
}

// numbers reads the rest of a list such as a grid. They go in through the binary form, because to
// append each by reflection costs more than all the rest of a call to verify them.
func (in bodyReader) numbers(message protoreflect.Message, field protoreflect.FieldDescriptor) error {
	packed := make([]byte, 0, 128)
	for in.PeekKind() != ']' {
		item, err := in.value(message, field)
		if err != nil {
			return err
		}
		packed = protowire.AppendVarint(packed, uint64(item.Int()))
	}
	if _, err := in.ReadToken(); err != nil {
		return err
	}
	wire := protowire.AppendBytes(protowire.AppendTag(nil, field.Number(), protowire.BytesType), packed)
	return proto.UnmarshalOptions{Merge: true}.Unmarshal(wire, message.Interface())
}

func isOurMessage(field protoreflect.FieldDescriptor) bool {
	return field.Message() != nil && !field.IsMap() && field.Message().ParentFile().Package() != "google.protobuf"
}

// isGrid reports whether a list holds Sudoku cells. Elsewhere a null is a mistake, and not a 0.
func isGrid(field protoreflect.FieldDescriptor) bool {
	return field.ParentFile().Package() == "parlor.sudoku.v1" && (field.Name() == "problem" || field.Name() == "solution")
}

// value reads a field's value, or one item if the field is a list.
func (in bodyReader) value(message protoreflect.Message, field protoreflect.FieldDescriptor) (protoreflect.Value, error) {
	raw, err := in.ReadValue()
	if err != nil {
		return protoreflect.Value{}, err
	}
	switch kind := field.Kind(); {
	case kind == protoreflect.Int32Kind:
		if number, err := strconv.ParseInt(string(raw), 10, 32); err == nil {
			return protoreflect.ValueOfInt32(int32(number)), nil
		} else if raw.Kind() == 'n' && isGrid(field) {
			return protoreflect.ValueOfInt32(0), nil
		}
	case kind == protoreflect.StringKind && raw.Kind() == '"':
		return protoreflect.ValueOfString(unquote(raw)), nil
	case kind == protoreflect.EnumKind:
		named, err := enumValue(field.Enum(), in.where(), unquote(raw))
		if err != nil {
			return protoreflect.Value{}, err
		}
		return protoreflect.ValueOfEnum(named.Number()), nil
	}
	value, ok := byProtojson(message, field, raw)
	if !ok {
		return value, in.mustBe(wanted(field), raw)
	}
	return value, nil
}

// unquote returns the text of a valid string, and any other value as it is written.
func unquote(raw jsontext.Value) string {
	if raw.Kind() == '"' {
		raw, _ = jsontext.AppendUnquote(nil, raw)
	}
	return string(raw)
}

func byProtojson(message protoreflect.Message, field protoreflect.FieldDescriptor, raw jsontext.Value) (protoreflect.Value, bool) {
	format, scratch := "{%q:%s}", message.New()
	if field.IsList() {
		format = "{%q:[%s]}"
	}
	if protojson.Unmarshal(fmt.Appendf(nil, format, field.JSONName(), raw), scratch.Interface()) != nil {
		return protoreflect.Value{}, false
	}
	if field.IsList() {
		return scratch.Get(field).List().Get(0), true
	}
	return scratch.Get(field), true
}

func wanted(field protoreflect.FieldDescriptor) string {
	switch kind := field.Kind(); {
	case kind == protoreflect.BoolKind:
		return "true or false"
	case kind == protoreflect.Int32Kind:
		return "a whole number of 32 bits"
	case kind == protoreflect.Int64Kind:
		return "a whole number of 64 bits"
	case kind == protoreflect.DoubleKind:
		return "a number"
	case kind == protoreflect.MessageKind && field.Message().FullName() == durationName:
		return `a number of seconds such as "1.5s"`
	case kind == protoreflect.MessageKind && field.Message().FullName() == timestampName:
		return `a time such as "2026-12-25T09:30:00Z"`
	default:
		return "a " + kind.String()
	}
}

// open reads the start of an object or a list, and refuses any other value.
func (in bodyReader) open(bracket jsontext.Kind, wanted string) error {
	if in.PeekKind() == bracket {
		_, err := in.ReadToken()
		return err
	}
	raw, err := in.ReadValue()
	if err != nil {
		return err
	}
	return in.mustBe(wanted, raw)
}

func (in bodyReader) mustBe(wanted string, raw jsontext.Value) error {
	return fmt.Errorf("%s must be %s, but is %.64s", in.where(), wanted, raw)
}

// where names what was read last, as in match.seats[1].botLevel.
func (in bodyReader) where() string {
	var path strings.Builder
	depth := 0
	for step := range in.StackPointer().Tokens() {
		depth++
		if inside, _ := in.StackIndex(depth); inside == '[' {
			path.WriteString("[" + step + "]")
		} else {
			path.WriteString("." + step)
		}
	}
	if depth == 0 {
		return "the body"
	}
	return path.String()[1:]
}
