package rpc

import (
	"fmt"
	"iter"
	"math"

	rules "buf.build/gen/go/bufbuild/protovalidate/protocolbuffers/go/buf/validate"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// Two bytes of a request can be an item of a list, and cost hundreds once decoded and validated. So
// both transports count the items first, and hold them against the max_items rules of the protos.

// toleratedItems is how far a request's lists may, between them, overrun their limits and still be
// decoded. Such a request is cheap, and is left to validation, which comes after the token is checked,
// can name several mistakes at once, and gives each item of a batch its own status.
const toleratedItems = 1000

// A ListCheck follows the lists of one request. Its zero value is ready to use.
type ListCheck struct {
	surplus int
}

// Room returns the most items that a list may have and pass.
func (c *ListCheck) Room(list protoreflect.FieldDescriptor) int {
	return MaxItems(list) + toleratedItems - c.surplus
}

// Count takes note of a list's length, and refuses it in the words that validation would use. Only
// then does it ask for the list's name.
func (c *ListCheck) Count(list protoreflect.FieldDescriptor, items int, name func() string) error {
	limit := MaxItems(list)
	if c.surplus += max(items-limit, 0); c.surplus > toleratedItems {
		return invalidField(name(), fmt.Sprintf("must contain no more than %d item(s), but has %d", limit, items))
	}
	return nil
}

// MaxItems returns the limit that a list has in its proto, or math.MaxInt32.
func MaxItems(list protoreflect.FieldDescriptor) int {
	if repeated := proto.GetExtension(list.Options(), rules.E_Field).(*rules.FieldRules).GetRepeated(); repeated.HasMaxItems() {
		return int(repeated.GetMaxItems())
	}
	return math.MaxInt32
}

// countEncoded counts every list in an encoded message, whose fields' names begin with prefix.
// A list may come in many pieces, and so may the message that holds it: the decoder joins them all.
func (c *ListCheck) countEncoded(wire []byte, message protoreflect.MessageDescriptor, prefix string) error {
	fields := message.Fields()
	items, joined := make([]int, fields.Len()), make([][]byte, fields.Len())
	for field, value := range encodedFields(wire, fields) {
		if field.IsList() {
			items[field.Index()] += value.items(field)
		} else if field.Message() != nil {
			joined[field.Index()] = append(joined[field.Index()], value.content...)
		}
	}
	for i := range fields.Len() {
		var err error
		if field := fields.Get(i); items[i] > 0 {
			err = c.Count(field, items[i], func() string { return prefix + field.TextName() })
		} else if len(joined[i]) > 0 {
			err = c.countEncoded(joined[i], field.Message(), prefix+field.TextName()+".")
		}
		if err != nil {
			return err
		}
	}
	// Now that the lists are known to be short, look inside their items.
	clear(items)
	for field, value := range encodedFields(wire, fields) {
		if field.IsList() && field.Message() != nil {
			if err := c.countEncoded(value.content, field.Message(), fmt.Sprintf("%s%s[%d].", prefix, field.Name(), items[field.Index()])); err != nil {
				return err
			}
			items[field.Index()]++
		}
	}
	return nil
}

// An encodedValue is one occurrence of a field. Only one that is written with a length has content.
type encodedValue struct {
	wireType protowire.Type
	content  []byte
}

// items returns how many items the value adds to its list. Numbers may be packed, many to a value.
func (v encodedValue) items(list protoreflect.FieldDescriptor) (count int) {
	if v.wireType != protowire.BytesType {
		return 1
	}
	switch list.Kind() {
	case protoreflect.MessageKind, protoreflect.StringKind, protoreflect.BytesKind:
		return 1
	case protoreflect.DoubleKind, protoreflect.Fixed64Kind, protoreflect.Sfixed64Kind:
		return len(v.content) / 8
	case protoreflect.FloatKind, protoreflect.Fixed32Kind, protoreflect.Sfixed32Kind:
		return len(v.content) / 4
	}
	for _, b := range v.content {
		if b < 0x80 { // the last byte of a varint
			count++
		}
	}
	return count
}

// encodedFields yields the known fields of an encoded message. It stops at bytes that are not
// protobuf, as the decoder will.
func encodedFields(wire []byte, fields protoreflect.FieldDescriptors) iter.Seq2[protoreflect.FieldDescriptor, encodedValue] {
	return func(yield func(protoreflect.FieldDescriptor, encodedValue) bool) {
		for rest := wire; len(rest) > 0; {
			number, wireType, size := protowire.ConsumeField(rest)
			if size < 0 {
				return
			}
			value := encodedValue{wireType: wireType}
			if wireType == protowire.BytesType {
				_, _, tagSize := protowire.ConsumeTag(rest)
				value.content, _ = protowire.ConsumeBytes(rest[tagSize:])
			}
			if field := fields.ByNumber(number); field != nil && !yield(field, value) {
				return
			}
			rest = rest[size:]
		}
	}
}
