package forms

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/textfile"
)

// puzzleNames are what a table's column or a JSON member that holds puzzles may be called, the surest first.
var puzzleNames = []string{"puzzle", "puzzles", "problem", "problems", "quiz", "quizzes", "question", "sudoku", "grid", "board"}

// table is what a header says about the lines below it. The zero value is no table.
type table struct {
	delimiter string
	names     []string
	// column holds the puzzles.
	column int
}

// readHeader reads a line of names, one of which is that of the puzzles.
func readHeader(line string) (header table, found bool) {
	header.delimiter = textfile.Delimiter(line)
	for _, name := range textfile.Fields(strings.ToLower(line), header.delimiter) {
		header.names = append(header.names, strings.Trim(name, " []:"))
	}
	for _, wanted := range puzzleNames {
		if header.column = slices.Index(header.names, wanted); header.column >= 0 {
			return header, true
		}
	}
	return table{}, false
}

// read reads a line that belongs to the table. It leaves one whose puzzle is filled to readLine,
// since a column called "grid" may hold the solutions.
func (t *table) read(line string) (f find, found bool) {
	fields := textfile.Fields(line, t.delimiter)
	if len(fields) != len(t.names) && (len(fields) < 2 || t.column >= len(fields)) {
		return find{}, false
	}
	field := fields[t.column]
	if f, found = readLine(field); !found {
		f.Puzzle, found = gridOf(strings.FieldsFunc(field, isSpacing)...), slices.ContainsFunc(fields, meantAsGrid)
		if cells, strays := census(field); strays > cells {
			f.Err = malformed("the puzzles' column holds %.30q", field)
		}
	}
	for i, name := range t.names[:min(len(t.names), len(fields))] {
		if len(fields[i]) < shortestGrid && (isWordy(strings.ToLower(fields[i])) || fields[i] == "1") {
			f.Err = cmp.Or(declaredRule(name+" "+strings.TrimSuffix(strings.ToLower(fields[i]), "true")), f.Err)
		}
	}
	return f, found && (!f.isFilled() || t.names[t.column] == "puzzle")
}
