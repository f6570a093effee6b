package gateway

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

const sudokuPackage = "parlor.sudoku.v1"

// isGrid reports whether a field holds Sudoku cells. Elsewhere a null in a list is a mistake, and not a 0.
func isGrid(field protoreflect.FieldDescriptor) bool {
	return field.IsList() && field.ParentFile().Package() == sudokuPackage && (field.Name() == "problem" || field.Name() == "solution")
}

// takeGrids is a short cut, since protojson takes five times as long over a grid as the service does.
// It overwrites the cells of each plain grid in a body with spaces, and returns them as binary protobuf.
// Whatever is unusual or wrong it leaves where it is.
func takeGrids(body []byte, message protoreflect.MessageDescriptor) (encoded []byte) {
	if message.ParentFile().Package() != sudokuPackage {
		return nil
	}
	in := jsontext.NewDecoder(bytes.NewBuffer(body))
	if start, _ := in.ReadToken(); start.Kind() != '{' {
		return nil
	}
	for {
		name, _ := in.ReadToken()
		field := fieldByName(message, name.String())
		value, err := in.ReadValue()
		if field == nil || err != nil {
			return encoded
		}
		if cells := plainCells(value); cells != nil && isGrid(field) {
			encoded = protowire.AppendBytes(protowire.AppendTag(encoded, field.Number(), protowire.BytesType), cells)
			end := int(in.InputOffset())
			copy(body[end-len(value)+1:], bytes.Repeat([]byte(" "), len(value)-len("[]")))
		}
	}
}

// plainCells returns the items of a valid JSON list of up to 81 digits and nulls, and nil for any other value.
func plainCells(value jsontext.Value) []byte {
	if value.Kind() != '[' {
		return nil
	}
	cells, inItem := make([]byte, 0, 81), false
	for _, c := range value[1 : len(value)-1] {
		switch {
		case c == ',':
			inItem = false
		case c <= ' ' || c == 'u' || c == 'l': // space, or the rest of a null
		case inItem || len(cells) == cap(cells):
			return nil
		case c == 'n':
			cells, inItem = append(cells, 0), true
		case '0' <= c && c <= '9':
			cells, inItem = append(cells, c-'0'), true
		default:
			return nil
		}
	}
	return cells
}
