package forms

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/parlor/parlor/internal/textfile"
)

// row is a line, or a list, of a grid that takes nine.
type row struct {
	line int
	// gap counts the blank lines and comments just above, and title is the last words there.
	gap   int
	title string
	// cells has a character for each cell, and a space for each empty field. words has a dot for those.
	cells string
	words []string
	// sheet marks a spreadsheet's row, which may have empty fields beside the grid.
	sheet bool
	err   error
}

func rowOfFields(fields []string) (r row) {
	cells := make([]string, len(fields))
	for i, field := range fields {
		cell := plainCell(strings.TrimSpace(field))
		r.words = append(r.words, cmp.Or(cell, "."))
		if len(cell) > 1 || cell != "" && !isCell(rune(cell[0])) {
			cell, r.err = "?", cmp.Or(r.err, malformed("%.30q is neither a digit nor a blank", cell))
		}
		cells[i] = cmp.Or(cell, " ")
	}
	r.cells = strings.Join(cells, "")
	return r
}

// rowOfText reads a line as a row, whatever it holds.
func rowOfText(line string) row {
	delimiter, framed := textfile.Delimiter(line), line
	if delimiter == "|" {
		framed = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|")
	}
	if fields := strings.Count(framed, delimiter) + 1; fields >= 4 && fields <= 40 && !strings.ContainsAny(line, "[]{}()") {
		r := rowOfFields(textfile.Fields(framed, delimiter))
		// Bars and a few commas also part boxes, so they mark cells only where blanks are left empty.
		sparse := strings.Contains(r.cells, " ")
		if delimiter == "|" && sparse && (fields == 9 || fields == 10) || delimiter != "|" && (fields >= 7 || sparse && r.err == nil) {
			r.sheet = true
			return r
		}
	}
	words, _ := splitWords(line)
	cells := strings.Join(words, "")
	return row{cells: cells, words: words, err: checkCells(cells)}
}

var (
	rowComment = regexp.MustCompile(`\s(#|//|/\*).*|,\s*dtype\b.*`)
	// rowCode is what a program has before a list, as in `int grid[9][9] = {{` or `np.array([[`.
	rowCode = regexp.MustCompile(`^\s*- \[|^.*\pL\w*(\[\d*\])*["':=\s!]*([(\[{]|=\s*["'])`)
	// rowLabel is a letter, or "row 1", at either end. A bare number is only known by its fellows.
	rowLabel = regexp.MustCompile(`(?i)^[\s|"*]*((r|row|line)\s*\d|[a-j])\b["*.:)]* *[,;\t]?|[\s|]\s*[a-j][\s|]*$`)
	// numberTitle is a date, or a number between strokes.
	numberTitle = regexp.MustCompile(`^\s*(\d\d[-./]\d\d[-./](19|20)\d\d|(19|20)\d\d[-./]?[01]\d[-./]?[0-3]\d|[-*_]{2,} ?\d+ ?[-*_]{2,})\s*$`)
)

// readRow reads a line that is a row, with or without code, a label or a comment, or was meant to be one.
// Where a grid would start, a faulty row with few blanks is more likely a number in a title.
func readRow(line string, midGrid bool) (r row, found bool) {
	if strings.ContainsAny(line, "#/d") && !hasHashBlanks(line) {
		line = rowComment.ReplaceAllString(line, "")
	}
	if r = rowOfText(line); r.check() == nil {
		return r, true
	}
	for _, text := range []string{rowCode.ReplaceAllString(line, "["), rowLabel.ReplaceAllString(line, "")} {
		if bare := rowOfText(text); bare.check() == nil {
			bare.title = rowCode.FindString(line)
			return bare, true
		}
	}
	cells, strays := census(r.cells)
	stray, _ := utf8.DecodeRuneInString(strings.TrimFunc(r.cells, isCell))
	switch count := cells + strays; {
	case len(r.words) == 9 && countMarks(r.words) > 0:
		return r, true
	case r.sheet:
		return r, len(r.cells) >= 7 && len(r.cells) != 16 && strays <= 2 && (cells > strays || count > 0 && !isWordy(line))
	case strays > 2: // blanks that we do not know are all alike
		return r, count == 9 && strays == strings.Count(r.cells, string(stray))
	default:
		meant := midGrid || len(r.words) > 8 || strings.Count(otherBlanks.Replace(r.cells), ".") > 2
		return r, meant && count >= 7 && count <= 11 && hasDigit(line) && !numberTitle.MatchString(line)
	}
}

func (r row) check() error {
	if r.err == nil && len(r.cells) != 9 && (!r.sheet || len(r.cells) < 9) {
		return malformed("the row has %s, not 9", plural(len(r.cells), "cell"))
	}
	return r.err
}

// isVoid marks a row with nothing in it, or nine dashes: an empty row of the grid, or mere space or a border.
func (r row) isVoid() bool { return strings.Trim(r.cells, " -") == "" }

// countsUp reports whether cells are the numbers of rows or columns, from 0 or 1, either way up.
func countsUp(cells string) bool {
	cells = strings.TrimSpace(cells)
	return len(cells) >= 9 && strings.Contains("0123456789?9876543210", cells)
}

// isBorder reports whether a line only draws, as +-------+, *-----------* and ├───┼───┤ do.
func isBorder(line string) bool {
	rest := strings.TrimFunc(line, func(char rune) bool { return isSpacing(char) || strings.ContainsRune("-~+*.", char) })
	return rest == "" && strings.ContainsAny(line, "-=~─━═")
}
