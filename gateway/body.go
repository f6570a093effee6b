package gateway

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/rpc"
)

// decodeBody fills a request from JSON. It spells out the gateway's conveniences, and leaves the
// decoding to protojson. It may overwrite text.
func decodeBody(text []byte, request proto.Message) error {
	if len(text) == 0 {
		return nil
	}
	if !utf8.Valid(text) {
		return errors.New("the body is not valid UTF-8")
	}
	message := request.ProtoReflect().Descriptor()
	grids := takeGrids(text, message)
	standard, err := spellOut(text, message)
	if err != nil {
		return err
	}
	if err := protojson.Unmarshal(standard, request); err != nil {
		// protojson's own error gives a line and a column, where a caller needs the field's name.
		return cmp.Or(walkBody(standard, message, checkValue), err)
	}
	return proto.UnmarshalOptions{Merge: true}.Unmarshal(grids, request)
}

// spellOut returns a body with full names for its enum values, and with 0 for each null in a Sudoku grid.
func spellOut(text []byte, message protoreflect.MessageDescriptor) ([]byte, error) {
	var standard []byte
	copied := 0
	err := walkBody(text, message, func(in bodyWalker, field protoreflect.FieldDescriptor, value jsontext.Value) error {
		replacement := "0"
		if field.Kind() == protoreflect.EnumKind {
			given := value
			if value.Kind() == '"' {
				given, _ = jsontext.AppendUnquote(nil, value) // the decoder has checked it
			}
			name, err := enumName(field.Enum(), in.where(), string(given))
			if err != nil {
				return err
			}
			replacement = strconv.Quote(name)
		} else if value.Kind() != 'n' || !isGrid(field) {
			return nil
		}
		end := int(in.InputOffset())
		standard = append(append(standard, text[copied:end-len(value)]...), replacement...)
		copied = end
		return nil
	})
	return append(standard, text[copied:]...), err
}

// checkValue asks protojson about one value alone.
func checkValue(in bodyWalker, field protoreflect.FieldDescriptor, value jsontext.Value) error {
	format := "{%q:%s}"
	if field.IsList() {
		format = "{%q:[%s]}"
	}
	if protojson.Unmarshal(fmt.Appendf(nil, format, field.JSONName(), value), gameclient.Blank(field.ContainingMessage())) != nil {
		return in.mustBe(describeType(field), value)
	}
	return nil
}

// A bodyWalker follows a body's objects and lists through the message that they should fit, and knows
// at each step which field it is in.
type bodyWalker struct {
	*jsontext.Decoder
	visit valueVisitor
	lists *rpc.ListCheck
}

// A valueVisitor is shown each value that has no fields of its own, such as a number in a list.
type valueVisitor func(bodyWalker, protoreflect.FieldDescriptor, jsontext.Value) error

func walkBody(text []byte, message protoreflect.MessageDescriptor, visit valueVisitor) error {
	// object finds a repeated name itself, since each field has two spellings.
	in := bodyWalker{jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true)), visit, new(rpc.ListCheck)}
	err := in.object(message)
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("the body is not valid JSON after byte %d: %w", broken.ByteOffset, broken.Err)
	}
	if err == nil && len(bytes.TrimSpace(text[in.InputOffset():])) > 0 {
		return fmt.Errorf("the body is not valid JSON after byte %d: there is more after the object", in.InputOffset())
	}
	return err
}

func (in bodyWalker) object(message protoreflect.MessageDescriptor) error {
	var named, set []protoreflect.FieldDescriptor
	err := in.open('{', "a JSON object")
	for err == nil {
		var name jsontext.Token
		if name, err = in.ReadToken(); err != nil || name.Kind() == '}' {
			break
		}
		field := fieldByName(message, name.String())
		switch rival := inSameOneof(set, field); {
		case field == nil:
			err = fmt.Errorf("unknown field %.64q; %s", in.where(), listFields(message))
		case slices.Contains(named, field):
			err = fmt.Errorf("%s is given more than once", in.where())
		case in.PeekKind() == 'n':
			err = in.SkipValue()
		case rival != nil:
			err = fmt.Errorf("%s cannot be given together with %s", in.where(), rival.JSONName())
		case field.IsList():
			err = in.list(field)
		default:
			set, err = append(set, field), in.value(field)
		}
		named = append(named, field)
	}
	return err
}

// inSameOneof returns the one among others, if any, that excludes field.
func inSameOneof(others []protoreflect.FieldDescriptor, field protoreflect.FieldDescriptor) protoreflect.FieldDescriptor {
	for _, other := range others {
		if field != nil && field.ContainingOneof() != nil && field.ContainingOneof() == other.ContainingOneof() {
			return other
		}
	}
	return nil
}

// list refuses a list that is far too long, before protojson builds it.
func (in bodyWalker) list(field protoreflect.FieldDescriptor) error {
	room, items := in.lists.Room(field), 0
	err := in.open('[', "a list")
	for ; err == nil && in.PeekKind() != ']'; items++ {
		if items < room {
			err = in.value(field)
		} else {
			err = in.SkipValue()
		}
	}
	if err == nil {
		_, err = in.ReadToken()
	}
	if err != nil {
		return err
	}
	return in.lists.Count(field, items, in.where)
}

func (in bodyWalker) value(field protoreflect.FieldDescriptor) error {
	// Protobuf's own messages, such as Duration, are written as strings.
	if inner := field.Message(); inner != nil && inner.ParentFile().Package() != "google.protobuf" {
		return in.object(inner)
	}
	value, err := in.ReadValue()
	if err != nil {
		return err
	}
	return in.visit(in, field, value)
}

// open reads the start of an object or a list, and refuses any other value.
func (in bodyWalker) open(bracket jsontext.Kind, wanted string) error {
	if in.PeekKind() == bracket {
		_, err := in.ReadToken()
		return err
	}
	value, err := in.ReadValue()
	return cmp.Or(err, in.mustBe(wanted, value))
}

func (in bodyWalker) mustBe(wanted string, value jsontext.Value) error {
	return fmt.Errorf("%s must be %s, but is %.64s", in.where(), wanted, []byte(value))
}

// where names what was read last, as in match.seats[1].botLevel.
func (in bodyWalker) where() string {
	path, depth := "", 0
	for step := range in.StackPointer().Tokens() {
		depth++
		if inside, _ := in.StackIndex(depth); inside == '[' {
			path += "[" + step + "]"
		} else {
			path += "." + step
		}
	}
	return strings.TrimPrefix(cmp.Or(path, "the body"), ".")
}
