package forms

import (
	"bufio"
	"cmp"
	"regexp"
	"strings"

	"github.com/parlor/parlor/internal/textfile"
)

// textReader reads everything but JSON and XML. Each line is one of these, and forms may be mixed:
//
//   - a whole puzzle, perhaps among other fields (line.go), or the header of a table of such (table.go);
//   - a row of a grid (row.go), which waits for its fellows (passage.go);
//   - a gap, a comment or a border;
//   - prose (prose.go): a title or a note beside a grid of rows or above a table, and elsewhere a fault.
type textReader struct {
	out     *sink
	table   table
	passage passage
	prose   prose
	// title is the last prose or comment, until a row or a puzzle takes it.
	title string
	// afterRows says that the last puzzle was a grid of rows, and begun that there was any.
	afterRows, begun bool
	// inNote says that a table's quoted field, such as a note, runs on over the next line.
	inNote bool
}

func readText(text *bufio.Reader, out *sink) {
	r, plain := textReader{out: out}, find{listed: true}
	for line := range textfile.Lines(text) {
		if line.Err != nil {
			r.whole(faultAt(line.Number, line.Err))
		} else if isPlainGrid(line.Text, &plain.Grid) {
			plain.Line, plain.saved, plain.doubt = line.Number, false, nil
			r.whole(&plain)
		} else if err := r.read(line.Number, textfile.Plain(string(line.Text))); err != nil {
			r.whole(faultAt(line.Number, err))
			return
		}
		if out.full {
			return
		}
	}
	r.passage.end(out)
	r.prose.end(out, r.afterRows)
}

// read reads one line. An error means that the rest of the text cannot hold classic puzzles.
func (r *textReader) read(number int, line string) error {
	if !r.begun && strings.ContainsAny(line, "\x01\x02\x03\x04\x05\x06\x07\x08") {
		return malformed("this is not text; unpack the file, or save it as CSV or plain text")
	}
	// A spreadsheet quotes a comment that has a comma in it. In a table, #12 may be an id.
	comment, note := isComment(strings.TrimLeft(line, " \t\"")), r.inNote
	f, found := find{}, false
	if len(r.table.names) > 1 {
		r.inNote = r.inNote != (strings.Count(line, `"`)%2 == 1)
		if f, found = r.table.read(line); comment || note {
			found = found && f.Err == nil && r.table.column > 0
		}
	}
	if !found && !comment {
		f, found = readLine(line)
	}
	if found {
		if !r.begun && strings.ContainsAny(r.title, "\t;,|") && strings.Contains(line, textfile.Delimiter(r.title)) {
			r.prose.end(r.out, true) // a header with unknown names, and the titles above it
		}
		f.Line = number
		r.whole(&f)
		return nil
	}

	switch row, isRow := readRow(line, len(r.passage.rows)%9 != 0); {
	case comment:
		r.passage.gap(r.out)
		r.title = line
		return declaredRule(line)
	case isBorder(line) && (!row.isVoid() || row.check() != nil): // nine dashes may yet be a row
	case isRow:
		r.addRow(number, row)
	case row.isVoid():
		r.passage.gap(r.out)
	case !note && !r.inNote:
		return r.readProse(number, line)
	}
	return nil
}

func (r *textReader) addRow(line int, row row) {
	if strings.Contains(row.title, "=") {
		r.passage.gap(r.out) // code names a grid where it starts
	}
	if !row.isVoid() {
		r.prose.end(r.out, true)
		r.afterRows, r.begun = true, true
	}
	row.line, row.title, r.title = line, cmp.Or(row.title, r.title), ""
	r.passage.add(row, r.out)
}

// whole passes on a puzzle that took one line.
func (r *textReader) whole(f *find) {
	if len(r.passage.rows)+len(r.prose)+len(r.title) > 0 {
		r.passage.end(r.out)
		r.prose.end(r.out, r.afterRows)
		f.saved, r.title = f.saved || savedTitle.MatchString(r.title), ""
	}
	r.afterRows, r.begun = false, true
	r.out.put(f)
}

func (r *textReader) readProse(number int, line string) error {
	r.passage.end(r.out)
	r.title = line
	header, isHeader := readHeader(line)
	if isHeader {
		r.table = header
	} else if err := declaredRule(line); err != nil {
		return err
	}
	// A line that says what follows is a title anywhere, and so is the start of a list in code.
	if isHeader || savedTitle.MatchString(line) || strings.ContainsAny(line[len(line)-1:], "[{(") {
		r.prose.end(r.out, r.afterRows || !r.begun)
	} else if r.prose = append(r.prose, proseLine{number, line}); len(r.prose) == maxProse {
		r.prose.end(r.out, r.afterRows)
	}
	return nil
}

var (
	// savedTitle announces a solution, a saved game or pencil marks.
	savedTitle = regexp.MustCompile(`(?i)^[\W\d]*(the |final )?(solutions?|solved|answers?|state|current|progress|saved|` +
		`pencil ?marks|candidates)([ _](grid|board|sudoku|puzzle|game|state|is))?[\W\d]*$`)
	// hashBlanks is a row or a puzzle with # for its blanks, which must not pass for a comment.
	hashBlanks = regexp.MustCompile(`^[\s|,]*(([1-9#][\s|,]*){9}|([1-9#][\s|,]*){81})$`)
)

func isComment(line string) bool { return textfile.IsComment(line) && !hasHashBlanks(line) }

func hasHashBlanks(line string) bool {
	return strings.Count(line, "#") > 1 && hasDigit(line) && hashBlanks.MatchString(line)
}
