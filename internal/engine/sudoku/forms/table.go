package forms

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// puzzleNames are what a table's column or a JSON member that holds puzzles may be called, the
// surest first.
var puzzleNames = []string{
	"puzzle", "puzzles", "problem", "problems", "quiz", "quizzes", "question", "sudoku", "grid", "board",
}

// table is what a header says about the lines below it. The zero value is no table.
type table struct {
	delimiter byte
	// column, of so many columns, holds the puzzles.
	column, columns int
}

// readHeader reads a line of names, one of which is that of the puzzles.
func readHeader(line []byte) (header table, found bool) {
	delimiter := delimiterOf(line)
	names := splitFields(line, delimiter)
	for _, wanted := range puzzleNames {
		column := slices.IndexFunc(names, func(name []byte) bool {
			return strings.EqualFold(string(bytes.TrimSpace(name)), wanted)
		})
		if column >= 0 {
			return table{delimiter, column, len(names)}, true
		}
	}
	return table{}, false
}

// puzzleField returns the puzzle's field of a line that belongs to the table.
func (t table) puzzleField(line []byte) (field []byte, found bool) {
	if t.delimiter == 0 {
		return nil, false
	}
	fields := splitFields(line, t.delimiter)
	if len(fields) < 2 || t.column >= len(fields) || !slices.ContainsFunc(fields, holdsGrid) {
		return nil, false
	}
	return fields[t.column], true
}

// readPuzzleField reads a puzzle's field, which may be a formula such as ="003…" that keeps it text.
func readPuzzleField(field []byte) (sudoku.Grid, error) {
	if len(field) < sudoku.Cells {
		if cells, strays := census(field); strays > cells {
			return sudoku.Grid{}, malformed("the puzzles' column holds %s", quote(field))
		}
	}
	return readGrid(bytes.TrimPrefix(field, []byte("=")))
}

func holdsGrid(field []byte) bool { return meantAsGrid(bytes.TrimSpace(field)) }

// sameShape reports whether two lines have the same several fields.
func sameShape(a, b []byte) bool {
	delimiter := delimiterOf(a)
	return delimiter != 0 && len(splitFields(a, delimiter)) == len(splitFields(b, delimiter))
}

// delimiterOf returns the line's most frequent delimiter, or 0 if it has none.
func delimiterOf(line []byte) (delimiter byte) {
	most := 0
	for _, candidate := range []byte("\t;,|") {
		if count := bytes.Count(line, []byte{candidate}); count > most {
			delimiter, most = candidate, count
		}
	}
	return delimiter
}

// splitFields splits one line of CSV.
func splitFields(line []byte, delimiter byte) [][]byte {
	if bytes.IndexByte(line, '"') >= 0 {
		reader := csv.NewReader(bytes.NewReader(line))
		reader.LazyQuotes, reader.TrimLeadingSpace = true, delimiter != '\t'
		if delimiter != 0 {
			reader.Comma = rune(delimiter)
		}
		if record, err := reader.Read(); err == nil {
			fields := make([][]byte, len(record))
			for i, field := range record {
				fields[i] = []byte(field)
			}
			return fields
		}
	}
	return bytes.Split(line, []byte{delimiter})
}
