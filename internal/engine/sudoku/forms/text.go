package forms

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/textfile"
)

// textReader reads everything but JSON and XML. Each line is one of these, and forms may be mixed:
//
//   - a whole puzzle, perhaps among other fields (line.go), or the header of a table of such (table.go);
//   - a row of a grid (row.go), which waits for its fellows (passage.go);
//   - a gap, a comment or a border;
//   - prose. That is a title or a note beside a grid of rows or above a table, and elsewhere a fault.
type textReader struct {
	out     *sink
	table   table
	record  record
	passage passage
	// prose holds the lines that are not yet known to be titles or faults.
	prose []proseLine
	// afterRows says that the last puzzle was a grid of rows, and begun that there was any.
	afterRows, begun bool
}

type proseLine struct {
	number int
	text   []byte
}

// maxProse is the number of lines that a title may have.
const maxProse = 100

func readText(text *bufio.Reader, out *sink) {
	r := textReader{out: out}
	for line := range textfile.Lines(text) {
		var grid sudoku.Grid
		switch {
		case line.Err == nil && (r.record.held() || r.table.delimiter != 0 && leavesQuoteOpen(line.Text)):
			r.record.join(r.table, line, r.read)
		case exactGrid(line.Text, &grid):
			r.whole(Puzzle{Line: line.Number, Grid: grid})
		case line.Err != nil:
			r.record.release(r.read)
			r.whole(Puzzle{Line: line.Number, Err: line.Err})
		case !r.begun && bytes.ContainsAny(line.Text, "\x01\x02\x03\x04\x05\x06\x07\x08"):
			out.refuse(line.Number, malformed("this is not text; unpack the file, or save it as CSV or plain text"))
			return
		default:
			r.read(line.Number, line.Text)
		}
		if out.full {
			return
		}
	}
	r.record.release(r.read)
	r.passage.end(out)
	r.refuseProse()
}

// tidy undoes what word processors do to a line: an ellipsis for three dots, wide digits, and
// spaces that do not break or cannot be seen.
func tidy(line []byte) []byte {
	const endOfFile = "\x1a" // as DOS wrote it
	line = bytes.TrimSuffix(line, []byte(endOfFile))
	if isASCII(line) {
		return line
	}
	return bytes.Map(func(char rune) rune {
		if unicode.Is(unicode.Cf, char) {
			return -1
		}
		return char
	}, norm.NFKC.Bytes(line))
}

func isASCII(text []byte) bool {
	var all uint64
	for ; len(text) >= 8; text = text[8:] {
		all |= binary.LittleEndian.Uint64(text)
	}
	for _, char := range text {
		all |= uint64(char)
	}
	return all&(utf8.RuneSelf*eachByte) == 0
}

func (r *textReader) read(number int, line []byte) {
	line = tidy(line)
	// A spreadsheet quotes a comment that has a comma in it.
	if isComment(bytes.TrimLeft(line, " \t\"")) && !r.isTableRow(line) {
		r.passage.gap(r.out)
		return
	}
	if puzzle, found := r.readWhole(line); found {
		puzzle.Line = number
		r.forgiveHeader(line)
		r.whole(puzzle)
		return
	}

	line, _, _ = bytes.Cut(line, []byte(" #"))
	if row, found := readRow(line); found {
		row.line = number
		r.passage.add(row, r.out)
		if !row.void && row.err == nil {
			r.prose, r.afterRows, r.begun = r.prose[:0], true, true
		}
		return
	}
	switch cells, strays := census(line); {
	case isBorder(line):
	case cells+strays == 0:
		r.passage.gap(r.out)
	default:
		r.readProse(number, line)
	}
}

// isTableRow tells a row with an id such as #12 from a comment.
func (r *textReader) isTableRow(line []byte) bool {
	field, found := r.table.puzzleField(line)
	return found && r.table.column > 0 && holdsGrid(field)
}

func (r *textReader) readWhole(line []byte) (puzzle Puzzle, found bool) {
	if field, found := r.table.puzzleField(line); found {
		puzzle.Grid, puzzle.Err = readPuzzleField(field)
		return puzzle, true
	}
	return readLine(line)
}

// whole passes on a puzzle that took one line.
func (r *textReader) whole(p Puzzle) {
	r.passage.end(r.out)
	r.refuseProse()
	r.afterRows, r.begun = false, true
	r.out.put(p)
}

func (r *textReader) readProse(number int, line []byte) {
	r.passage.end(r.out)
	if header, found := readHeader(line); found {
		if r.begun {
			r.refuseProse()
		}
		r.table, r.prose = header, r.prose[:0]
		return
	}
	if len(r.prose) == maxProse {
		r.refuseProse()
	}
	r.prose = append(r.prose, proseLine{number, slices.Clone(line)})
}

// forgiveHeader drops the prose above the first puzzle if it ends in a header with unknown names.
func (r *textReader) forgiveHeader(line []byte) {
	if !r.begun && len(r.prose) > 0 && sameShape(r.prose[len(r.prose)-1].text, line) {
		r.prose = r.prose[:0]
	}
}

func (r *textReader) refuseProse() {
	for _, line := range r.prose {
		cells, strays := census(line.text)
		switch {
		case roundedNumber.Match(line.text):
			r.out.refuse(line.number, errRounded)
		case strays == 0:
			r.out.refuse(line.number, wrongLength(cells))
		case !r.afterRows:
			r.out.refuse(line.number, malformed("%s holds no puzzle; start a comment with #", quote(bytes.TrimSpace(line.text))))
		}
	}
	r.prose = r.prose[:0]
}
