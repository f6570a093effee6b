package forms

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// passage gathers the rows that have only gaps and borders between them. It holds them back until
// it is clear where each grid starts, so that a lost or an added row cannot shift the grids below.
type passage struct {
	rows []row
	// gaps counts the blank lines and comments since the last row.
	gaps int
}

// maxPassage bounds the rows held back. It is a whole number of grids, also if each has a row or two more.
const maxPassage = 9 * 10 * 11 * 10

func (p *passage) add(r row, out *sink) {
	r.gap, p.gaps = min(p.gaps, 5), 0 // each width of gap costs divide another pass
	if p.rows = append(p.rows, r); len(p.rows) == maxPassage {
		p.end(out)
	}
}

// gap ends a passage of whole grids with no gap in it, so that a pipe is answered as it is fed.
func (p *passage) gap(out *sink) {
	if p.gaps++; p.gaps == 1 && len(p.rows)%9 == 0 && widestGap(p.rows) == 0 {
		p.end(out)
	}
}

func (p *passage) end(out *sink) {
	divide(p.rows, out)
	p.rows = p.rows[:0]
}

func widestGap(rows []row) (widest int) {
	for i := 1; i < len(rows); i++ {
		widest = max(widest, rows[i].gap)
	}
	return widest
}

// divide passes on the grids in rows. If they do not fall into nines, it cuts them at the widest
// gaps and tries each part.
func divide(rows []row, out *sink) {
	if !slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.cells, "-") && !r.isVoid() }) {
		// Nine dashes are a row only among rows whose blanks are dashes.
		rows = without(rows, func(r row, _ int) bool { return strings.Contains(r.cells, "-") })
	}
	filled := without(rows, func(r row, _ int) bool { return r.isVoid() })
	isHeader := func(r row, kept int) bool { return kept%9 == 0 && countsUp(r.cells) }
	if len(filled) < len(rows) && len(filled) >= 9 {
		// An empty row belongs to the grid if, without it, the grid lacks a row or has conflicts.
		p, inside := assemble(filled[:9]), slices.ContainsFunc(rows[1:9], row.isVoid)
		if errors.Is(p.Err, errRowLost) || inside && sudoku.CheckGivens(p.Grid) != nil {
			filled = rows
		}
	}
	for _, reading := range [][]row{without(filled, isHeader), filled, without(rows, isHeader), rows} {
		if fallsIntoNines(reading) && (len(reading) > 0 || len(filled) == 0) {
			for nine := range slices.Chunk(reading, 9) {
				out.put(&find{Puzzle: assemble(nine), saved: savedTitle.MatchString(nine[0].title), untitled: nine[0].title == ""})
			}
			return
		}
	}

	widest := widestGap(rows)
	if widest == 0 {
		out.put(&find{Puzzle: assemble(rows)})
		return
	}
	for start, end := 0, 1; end <= len(rows); end++ {
		if end == len(rows) || rows[end].gap == widest {
			divide(rows[start:end], out)
			start = end
		}
	}
}

// without leaves out the rows for which drop, given how many are kept so far, says so. The gap
// and the title above such a row pass to the next, and a spreadsheet's empty row is itself a gap.
func without(rows []row, drop func(r row, kept int) bool) []row {
	above, kept := row{}, make([]row, 0, len(rows))
	for _, r := range rows {
		r.gap, r.title = r.gap+above.gap, cmp.Or(r.title, above.title)
		if above = (row{}); !drop(r, len(kept)) {
			kept = append(kept, r)
		} else if above = r; strings.TrimSpace(r.cells) == "" {
			above.gap++
		}
	}
	return kept
}

// fallsIntoNines reports whether the rows make whole grids, with no wider gap inside a grid than between two.
func fallsIntoNines(rows []row) bool {
	inside, between := 0, math.MaxInt
	for i := 9; i <= len(rows); i += 9 {
		if inside = max(inside, widestGap(rows[i-9:i])); i < len(rows) {
			between = min(between, rows[i].gap)
		}
	}
	return len(rows)%9 == 0 && inside <= between
}

// assemble makes one grid of rows, or says what they are instead.
func assemble(rows []row) (p Puzzle) {
	var words []string
	for _, r := range rows {
		words = append(words, r.words...)
	}
	faulty := slices.IndexFunc(rows, func(r row) bool { return r.check() != nil })
	switch all := gridOf(words...); {
	case isForeign(all.Err) && len(words) > len(rows) && checkCells(strings.Join(words, "")) == nil:
		p = all
	case len(rows) < 9 && faulty >= 0:
		p = Puzzle{Line: rows[faulty].line, Err: rows[faulty].check()}
	case len(rows) < 9:
		p.Err = malformed("the grid has %s, not 9", plural(len(rows), "row"))
	case len(rows) > 9:
		p.Err = ambiguous("the %d rows from here to line %d do not make grids of 9", len(rows), rows[len(rows)-1].line)
	default:
		if p = alignRows(rows); p.Err == nil && sudoku.CheckGivens(p.Grid) == nil {
			break // a first row or column may count from 1 to 9 by chance, but then it fits the rest
		}
		if p = alignRows(withoutNumbers(withoutNumbers(rows, 0), -1)); p.Err == nil && !p.isFilled() && countsUp(rows[0].cells) {
			p.Err = errRowLost
		}
	}
	p.Line = cmp.Or(p.Line, rows[0].line)
	return p
}

// withoutNumbers takes off the first column (0) or the last (-1) of wide rows, if it numbers them.
func withoutNumbers(rows []row, column int) []row {
	bare, numbers := slices.Clone(rows), ""
	for i, r := range rows {
		if len(r.cells) > 9 {
			at := (column + len(r.cells)) % len(r.cells)
			numbers, bare[i].cells = numbers+r.cells[at:at+1], r.cells[:at]+r.cells[at+1:]
		}
	}
	if countsUp(numbers) {
		return bare
	}
	return rows
}

// alignRows finds the nine columns of the grid in nine rows, which a spreadsheet may have padded.
func alignRows(rows []row) Puzzle {
	narrowest := slices.MinFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) })
	width := len(narrowest.cells)
	// The grid starts at a column from earliest to latest, if it is to cover every used field.
	earliest, latest := 0, width-9
	for _, r := range rows {
		if err := r.check(); err != nil {
			return Puzzle{Line: r.line, Err: err}
		}
		// Rows may differ in what they have at the end, such as a comma, only if every cell is written.
		if len(r.cells) > width && width >= 9 && strings.Contains(strings.TrimSpace(narrowest.cells+r.cells[:9]), " ") {
			return Puzzle{Line: r.line, Err: malformed("the row has %d cells, but others have %d", len(r.cells), width)}
		}
		earliest = max(earliest, len(strings.TrimRight(r.cells, " "))-9)
		latest = min(latest, len(r.cells)-len(strings.TrimLeft(r.cells, " ")))
	}
	switch {
	case earliest > latest:
		return Puzzle{Err: malformed("the grid is more than 9 columns wide")}
	case earliest < latest:
		return Puzzle{Err: ambiguous("the rows have %d fields, and it is unclear which 9 are the grid; write blanks as 0", width)}
	}
	var cells string
	for _, r := range rows {
		cells += r.cells[earliest : earliest+9]
	}
	return gridOf(otherBlanks.Replace(cells))
}
