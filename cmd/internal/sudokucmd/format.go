package sudokucmd

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
)

// format is a form of output.
type format string

const (
	asLines     format = "lines"
	asGrids     format = "grids"
	asJSON      format = "json"
	asJSONLines format = "jsonl"
	asCSV       format = "csv"
)

const formatChoices = "lines, grids, json, jsonl or csv"

func formatFlag(cmd *cobra.Command) *format {
	chosen := asLines
	cmd.Flags().Func("format", "print `FORM`: "+formatChoices+` (default "lines")`, func(name string) error {
		chosen = format(strings.ToLower(name))
		if !slices.Contains([]format{asLines, asGrids, asJSON, asJSONLines, asCSV}, chosen) {
			return errors.New("choose " + formatChoices)
		}
		return nil
	})
	return &chosen
}

// writer appends one result to text.
type writer[T any] func(text []byte, result *T) []byte

// layout is how a command writes its results in each format. Only object leaves its line open.
type layout[T any] struct {
	// header names the fields of row.
	header                  string
	line, grid, object, row writer[T]
}

func (l layout[T]) in(f format) (batch.Frame, writer[T]) {
	between := func(before string, write writer[T], after string) writer[T] {
		return func(text []byte, result *T) []byte { return append(write(append(text, before...), result), after...) }
	}
	switch f {
	case asGrids:
		return batch.Frame{Between: "\n"}, between("\n", l.grid, "")
	case asJSON:
		return batch.Frame{Head: "[", Between: ",", Tail: "\n]\n"}, between(",\n", l.object, "")
	case asJSONLines:
		return batch.Frame{}, between("", l.object, "\n")
	case asCSV:
		return batch.Frame{Head: l.header + "\n"}, l.row
	default:
		return batch.Frame{}, l.line
	}
}

// appendJSON appends one of this package's structs, which have nothing that JSON could refuse.
func appendJSON(text []byte, value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return append(text, encoded...)
}
