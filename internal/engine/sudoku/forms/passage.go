package forms

import (
	"math"
	"slices"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// passage gathers the rows that have only gaps and borders between them. It holds them back until
// it is clear where each grid starts, so that a lost or an added row cannot shift the grids below.
type passage struct {
	rows []row
	// gaps counts the blank lines and comments since the last row.
	gaps int
	// broken says that there is a gap between two of the rows.
	broken bool
}

// maxPassage bounds the rows held back. It is a whole number of grids, also if each has a void row
// or two after it.
const maxPassage = 9 * 10 * 11 * 10

func (p *passage) add(r row, out *sink) {
	if len(p.rows) > 0 && p.gaps > 0 {
		r.gap, p.broken = p.gaps, true
	}
	p.rows, p.gaps = append(p.rows, r), 0
	if len(p.rows) == maxPassage {
		p.end(out)
	}
}

func (p *passage) gap(out *sink) {
	p.gaps++
	if !p.broken && len(p.rows)%9 == 0 {
		p.end(out)
	}
}

func (p *passage) end(out *sink) {
	if len(p.rows) > 0 {
		divide(p.rows, out)
		p.rows, p.broken = p.rows[:0], false
	}
}

// divide passes on the grids in rows. If they do not fall into nines, it cuts them at the widest
// gaps and tries each part.
func divide(rows []row, out *sink) {
	for _, reading := range [][]row{withoutVoids(rows), rows, withoutTitle(rows)} {
		if fallsIntoNines(reading) {
			for nine := range slices.Chunk(reading, 9) {
				out.put(assemble(nine))
			}
			return
		}
	}

	widest := 0
	for _, r := range rows[1:] {
		widest = max(widest, r.gap)
	}
	if widest == 0 {
		refuseRows(rows, out)
		return
	}
	start := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || rows[i].gap == widest {
			divide(rows[start:i], out)
			start = i
		}
	}
}

// withoutVoids reads a spreadsheet's empty rows as gaps.
func withoutVoids(rows []row) (filled []row) {
	gap := 0
	for _, r := range rows {
		if gap += r.gap; r.void {
			gap++
			continue
		}
		r.gap, gap = gap, 0
		filled = append(filled, r)
	}
	return filled
}

// withoutTitle reads a faulty first row as a title that looks like one, such as a date.
func withoutTitle(rows []row) []row {
	if len(rows) > 9 && rows[0].err != nil {
		return rows[1:]
	}
	return rows
}

// fallsIntoNines reports whether the rows make whole grids, with no wider gap inside a grid than
// between two.
func fallsIntoNines(rows []row) bool {
	inside, between := 0, math.MaxInt
	for i := 1; i < len(rows); i++ {
		if i%9 == 0 {
			between = min(between, rows[i].gap)
		} else {
			inside = max(inside, rows[i].gap)
		}
	}
	return len(rows)%9 == 0 && inside <= between
}

func refuseRows(rows []row, out *sink) {
	first, last := rows[0], rows[len(rows)-1]
	switch {
	case len(rows) == 1 && first.err != nil:
		out.refuse(first.line, first.err)
	case len(rows) < 9:
		out.refuse(first.line, malformed("the grid has %s, not 9", plural(len(rows), "row")))
	default:
		out.refuse(first.line, ambiguous("the %d rows from here to line %d do not make grids of 9", len(rows), last.line))
	}
}

// assemble makes a grid of nine rows.
func assemble(rows []row) Puzzle {
	width := maxFields
	for _, r := range rows {
		if r.err != nil {
			return Puzzle{Line: r.line, Err: r.err}
		}
		width = min(width, len(r.cells))
	}

	// The grid starts at a column from earliest to latest, if it is to cover every used field.
	earliest, latest := 0, width-9
	for _, r := range rows {
		if len(r.cells) > width {
			return Puzzle{Line: r.line, Err: malformed("the row has %d cells, but others have %d", len(r.cells), width)}
		}
		if !r.void {
			first, last := r.usedColumns()
			earliest, latest = max(earliest, last-8), min(latest, first)
		}
	}
	puzzle := Puzzle{Line: rows[0].line}
	switch {
	case earliest > latest:
		puzzle.Err = malformed("the grid is more than 9 columns wide")
	case earliest < latest:
		puzzle.Err = ambiguous("the rows have %d fields, and it is unclear which 9 are the grid; write blanks as 0", width)
	default:
		for cell := range puzzle.Grid {
			puzzle.Grid[cell] = rows[sudoku.Row(cell)].cells[earliest+sudoku.Column(cell)] &^ noField
		}
	}
	return puzzle
}
