package forms

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/textfile"
)

// shortestGrid is the fewest cells that are taken for a damaged grid, and not for an id or a row.
const shortestGrid = 45

// readLine reads a line that holds a whole puzzle, or was meant to. Beside the puzzle it may have
// an id, a rating, the solution, a comment, or the code or link round it.
func readLine(line string) (f find, found bool) {
	if f.listed = isPlainGrid([]byte(line), &f.Grid); f.listed || len(line) < shortestGrid {
		return f, f.listed
	}
	words, gaps := splitWords(unwrap(line))
	if len(words) == 9 && countMarks(words) > 2 {
		return find{}, false // a row of pencil marks
	}
	grids, rest := findGrids(words, gaps)
	if len(grids) == 0 {
		f.Puzzle, found = unevenGrid(rest)
		return f, found
	}

	// The puzzle is the grid with the fewest givens. A fault has none, so it is never passed over.
	f.Puzzle = slices.MinFunc(grids, func(a, b Puzzle) int { return a.Grid.Filled() - b.Grid.Filled() })
	f.listed = len(words) == len(rest)+len(grids)
	if slices.ContainsFunc(rest, isWordy) {
		label := strings.Join(rest, " ")
		f.saved, f.Err = len(grids) == 1 && savedTitle.MatchString(label), cmp.Or(declaredRule(label), f.Err)
	}
	unrelated := func(other Puzzle) bool { return other != f.Puzzle && !other.extends(&f.Puzzle) }
	switch others := strings.Join(rest, ""); {
	case f.Err == nil && slices.ContainsFunc(grids, unrelated):
		f.Err = ambiguous("the line has %d grids that are not a puzzle and its solution; "+
			`put each on its own line, or name one column "puzzle" in a header`, len(grids))
	case !f.isFilled(): // a filled grid may be the solution of a field that went unread, unless that is a label or code
	case isRounded(line):
		f.Err = errRounded
	case len(others) >= fewestGivens && hasDigit(others), !strings.ContainsAny(line, ":=([") && unreadField.MatchString(gaps[0]+others):
		f.doubt = errStraySolution
	}
	return f, true
}

// unevenGrid returns the fault of a line that has no grid, if its words have cells enough to be meant as one.
func unevenGrid(words []string) (p Puzzle, found bool) {
	words = slices.DeleteFunc(words, func(word string) bool { return len(word) > 9 && (!hasDigit(word) || isWordy(word)) })
	if cells, strays := census(strings.Join(words, "")); cells < shortestGrid || strays > cells/8 {
		return p, false
	}
	if p = gridOf(words...); p.Err == nil {
		p.Err = ambiguous("the cells come in uneven groups, so some may be an id or a rating")
	}
	return p, true
}

var (
	// unreadField is an empty field, or one that is no number, as an id or a rating would be.
	unreadField = regexp.MustCompile(`[^\d."]`)
	// hodokuLine is ":technique:digits:grid:…". In the grid, a plus marks a digit that the player has placed.
	hodokuLine  = regexp.MustCompile(`^\s*:[\w-]*:\w*:([^:]{45,}):.*`)
	placedDigit = regexp.MustCompile(`\+[1-9]`)
	linkParts   = strings.NewReplacer("?", " ", "&", " ", "#", " ", "%2E", ".", "%2e", ".", "%2C", ",", "%20", " ")
)

// unwrap leaves a line's cells as words: it opens a link, takes off a comment, and writes a dot
// into each empty field of a spreadsheet with a column for each cell.
func unwrap(line string) string {
	if strings.Contains(line, "/") && strings.ContainsAny(line, "=#") && !strings.Contains(line, " #") {
		line = linkParts.Replace(line)
	} else if before, _, found := strings.Cut(line, "#"); found && len(before) >= sudoku.Cells {
		line = before
	}
	if strings.Contains(line, ":") {
		line = hodokuLine.ReplaceAllString(line, "$1")
	}
	delimiter := textfile.Delimiter(line)
	if strings.Count(line, delimiter) < sudoku.Cells-1 || strings.ContainsAny(line, "[{(") {
		return line
	}
	fields := textfile.Fields(line, delimiter)
	sparse := len(fields) == sudoku.Cells || strings.Contains(strings.Trim(line, delimiter), delimiter+delimiter)
	if !sparse || slices.ContainsFunc(fields, meantAsGrid) {
		return line // any empty fields lie beside the grid
	}
	return strings.Join(rowOfFields(fields).words, delimiter)
}

// findGrids reads each long word and each long run of even groups, and returns the other words too.
func findGrids(words, gaps []string) (grids []Puzzle, rest []string) {
	seen := map[string]int{}
	for i := 0; len(gaps) > 9 && i < len(gaps); i++ {
		seen[gaps[i]]++
	}
	goesOn := func(i int) bool {
		// Among the cells of a list, punctuation that is rare on the line parts it from the next field.
		width := len(words[i])
		newField := width <= 3 && seen[gaps[i]] < 8 && strings.ContainsAny(gaps[i], ",;:=\t\"'")
		return width == len(words[i-1]) && 27%width == 0 && !newField
	}
	for start, end := 0, 1; start < len(words); start, end = end, end+1 {
		for end < len(words) && goesOn(end) {
			end++
		}
		switch run := words[start:end]; {
		case len(run) == 2*sudoku.Cells: // a column for each cell of the puzzle, and then of its solution
			grids = append(grids, gridOf(run[:sudoku.Cells]...), gridOf(run[sudoku.Cells:]...))
		case !meantAsGrid(strings.Join(run, "")):
			rest = append(rest, run...)
		case len(run[0]) > sudoku.Cells && len(run[0]) == sudoku.Cells+strings.Count(run[0], "+"):
			grids = append(grids, gridOf(placedDigit.ReplaceAllString(run[0], ".")))
		default:
			grids = append(grids, gridOf(run...))
		}
	}
	return grids, rest
}

// meantAsGrid tells a grid, even a damaged one, from a long id, a title or a border.
func meantAsGrid(word string) bool {
	if len(word) < shortestGrid || isPlainGrid([]byte(word), new(sudoku.Grid)) {
		return len(word) >= shortestGrid
	}
	cells, strays := census(word)
	if count := cells + strays; count < shortestGrid || !hasDigit(word) {
		return cells >= shortestGrid && strays == 0 && !strings.Contains(word, "-")
	}
	mostlyCells := strays <= cells/8 || cells+strays > sudoku.Cells && strays < cells
	return cells+strays == sudoku.Cells || mostlyCells && !isWordy(word)
}
