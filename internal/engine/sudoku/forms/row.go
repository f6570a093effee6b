package forms

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// row is a line of a grid that takes nine.
type row struct {
	line int
	// gap counts the blank lines and comments just above.
	gap int
	// cells are nine, or more from a spreadsheet with empty columns beside the grid. There an unused
	// field is noField, to tell it from a written blank.
	cells []uint8
	// void marks a spreadsheet's row with nothing in it: an empty row of the grid, or mere space.
	void bool
	err  error
}

const noField = 0x80

// maxFields is the most columns that a spreadsheet with a grid may have.
const maxFields = 40

// readRow reads a line that is a row, or was meant to be.
func readRow(line []byte) (r row, found bool) {
	if isBorder(line) {
		return row{}, false
	}
	cells, strays := census(line)
	if fields := spreadsheetFields(line, cells); fields != nil {
		return readFields(fields)
	}
	// A row with a slip has about nine characters that count, mostly cells.
	if total := cells + strays; total < 7 || total > 11 || strays > 2 && !dashed(line, total) {
		return row{}, false
	}
	if r.cells, r.err = readCells(line); r.err == nil && cells != 9 {
		r.err = wrongRowLength(cells)
	}
	return r, true
}

// dashed reports whether a line looks like a row with dashes for blanks. That is not read, since
// dashes draw borders, but it deserves to be refused as a row.
func dashed(line []byte, characters int) bool {
	cells, _ := census(line)
	return characters == 9 && cells+bytes.Count(line, []byte("-")) == 9
}

func wrongRowLength(cells int) error {
	return malformed("the row has %s, not 9", plural(cells, "cell"))
}

// spreadsheetFields splits a line in which delimiters, not characters, mark out the cells.
func spreadsheetFields(line []byte, cells int) [][]byte {
	delimiter := delimiterOf(line)
	if bytes.ContainsAny(line, "[]{}()") {
		return nil
	}
	if delimiter == '|' {
		// Bars also part boxes, so they mark cells only where blanks are left empty.
		line = bytes.TrimSuffix(bytes.TrimPrefix(bytes.TrimSpace(line), []byte("|")), []byte("|"))
		if cells == 9 || bytes.Count(line, []byte("|")) != 8 {
			return nil
		}
	}
	fields := splitFields(line, delimiter)
	if len(fields) < 7 || len(fields) > maxFields {
		return nil
	}
	return fields
}

func readFields(fields [][]byte) (r row, found bool) {
	r.void = true
	digits, faults, wordy := 0, 0, false
	for _, field := range fields {
		field = bytes.TrimSpace(field)
		cell, err := readField(field)
		if err != nil {
			faults, wordy, r.err = faults+1, wordy || len(field) > 3, cmp.Or(r.err, err)
		} else if len(field) > 0 {
			digits++
		}
		if len(field) == 0 {
			cell = noField
		}
		r.cells = append(r.cells, cell)
		r.void = r.void && cell == noField
	}
	if faults > 2 || wordy && digits <= faults {
		return row{}, false // words, such as a title or the names of the columns
	}
	if len(fields) < 9 {
		r.err = cmp.Or(r.err, wrongRowLength(len(fields)))
	}
	return r, !r.void || r.err == nil
}

// usedColumns returns the first and the last field that is not empty.
func (r *row) usedColumns() (first, last int) {
	used := func(cell uint8) bool { return cell != noField }
	first, last = slices.IndexFunc(r.cells, used), len(r.cells)-1
	for !used(r.cells[last]) {
		last--
	}
	return first, last
}

// isBorder reports whether a line only draws, as +-------+, *-----------* and ├───┼───┤ do.
func isBorder(line []byte) bool {
	strokes := 0
	for _, char := range string(line) {
		switch {
		case strings.ContainsRune("-=~–—─━═", char):
			strokes++
		case !strings.ContainsRune("+*.", char) && !isSpacing(char):
			return false
		}
	}
	return strokes >= 3
}
