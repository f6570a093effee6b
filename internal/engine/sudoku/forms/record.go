package forms

import (
	"bytes"
	"encoding/csv"

	"github.com/parlor/parlor/internal/textfile"
)

// record holds back the lines of a table's row while a quoted field, such as a note, runs over several.
type record struct {
	// line is where the row starts.
	line int
	text []byte
}

// join takes the next line of a table, and passes on each row that is then complete. If the quotes
// turn out to be stray ones, it passes on the lines as they were.
func (r *record) join(t table, line textfile.Line, read func(number int, text []byte)) {
	if r.held() {
		r.text = append(r.text, '\n')
	} else {
		r.line = line.Number
	}
	r.text = append(r.text, line.Text...)
	switch {
	case leavesQuoteOpen(r.text) && bytes.Count(r.text, []byte("\n")) < maxProse && len(r.text) < textfile.MaxLine:
	case t.isRow(r.text):
		read(r.line, bytes.ReplaceAll(r.text, []byte("\n"), []byte(" ")))
		r.text = r.text[:0]
	default:
		r.release(read)
	}
}

func (r *record) held() bool { return len(r.text) > 0 }

// release passes on the lines one by one.
func (r *record) release(read func(number int, text []byte)) {
	for line := range bytes.Lines(r.text) {
		read(r.line, bytes.TrimSuffix(line, []byte("\n")))
		r.line++
	}
	r.text = r.text[:0]
}

func leavesQuoteOpen(text []byte) bool { return bytes.Count(text, []byte(`"`))%2 == 1 }

// isRow reports whether a text is, by the letter of CSV, one row with a field for each column.
func (t table) isRow(text []byte) bool {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = rune(t.delimiter), t.columns
	rows, err := reader.ReadAll()
	return err == nil && len(rows) == 1
}
