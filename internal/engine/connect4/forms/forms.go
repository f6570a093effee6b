// Package forms reads Connect 4 positions as people keep them in files: one a line, as the columns played.
package forms

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// Line is a position and the moves that lead to it.
type Line struct {
	// Written has the moves as the file does, and Columns counts them from 1.
	Written  string
	Columns  []int
	Position connect4.Position
}

// Reader reads the lines of one file: moves, and perhaps further fields.
type Reader struct {
	Size connect4.Size
	// FirstColumn is the file's number for the leftmost column, 0 or 1.
	FirstColumn int
	// FromZero is the option with which the user says that the file counts from 0, for a refusal to suggest.
	FromZero string
}

var (
	spacedComma   = regexp.MustCompile(` *, *`)
	spacedColumns = regexp.MustCompile(`^(\d\d?)(\s+\d\d?){2,}$`)
	// enclosed is a field in brackets, or in the quotes that a spreadsheet puts round commas.
	enclosed = regexp.MustCompile(`^(?:"?[\[({]([^\])}]*)[\])}]"?|"([^"]*)")[,;]?`)
	// delimited is the first field of CSV. Three digits before a comma cannot be a column.
	delimited = regexp.MustCompile(`^(?:(\d{3,}),|([\d,-]+);)`)
	// movesInList is a run of digits among columns with commas, as in a row of CSV that starts with a short id.
	movesInList = regexp.MustCompile(`^(\d{3,})\s*,|,\s*(\d{3,})`)
)

// Parse reads one line.
func (r Reader) Parse(text string) (Line, error) {
	if r.isBoard(text) {
		return Line{}, errors.New("this line is a board, or a row of one; give the columns played, such as 4453")
	}
	// Read as one move and fields to ignore, this would get the score of another position.
	if spaced := spacedColumns.FindStringSubmatch(text); spaced != nil {
		if first, _ := strconv.Atoi(spaced[1]); first <= max(r.Size.Columns, 9) {
			return Line{}, errors.New("write the moves with commas or nothing between them, not spaces")
		}
	}
	written, rest := cutField(spacedComma.ReplaceAllString(text, ","))
	if written == "" {
		return Line{}, errors.New(`there are no moves: write "-" for the empty board`)
	}
	if long := movesInList.FindStringSubmatch(written); long != nil {
		return Line{}, fmt.Errorf("the field %.20q is no column but could be moves; put the moves first, and no id before them", long[1]+long[2])
	}
	if next, _ := cutField(rest); r.couldBeMoves(next, written) {
		return Line{}, fmt.Errorf("the second field, %.20q, is no score but could be moves; "+
			"put the moves first, with no space between them", next)
	}
	moves, err := connect4.ParseMoves(written)
	if err != nil {
		return Line{}, err
	}
	position, err := r.replay(moves)
	return Line{Written: written, Columns: moves, Position: position}, err
}

// cutField takes the first field off a text. It writes a bracketed list as columns with commas.
func cutField(text string) (field, rest string) {
	text = strings.TrimSpace(text)
	if match := delimited.FindStringSubmatch(text); match != nil {
		return match[1] + match[2], text[len(match[0]):]
	}
	if match := enclosed.FindStringSubmatch(text); match != nil {
		if rest = text[len(match[0]):]; !strings.ContainsAny(match[0], "[({") {
			// A tab beside a comma must not be printed back, since tabs part the fields of the output.
			columns := strings.Split(match[2], ",")
			for i, column := range columns {
				columns[i] = strings.TrimSpace(column)
			}
			return strings.Join(columns, ","), rest
		}
		items := splitAt(match[1], `,"'`)
		switch {
		case len(items) == 0:
			return "-", rest
		case len(items) == 1 && len(items[0]) == 2:
			return items[0] + ",", rest // one column, not two
		default:
			return strings.Join(items, ","), rest
		}
	}
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// splitAt splits a text at spaces and at the given punctuation.
func splitAt(text, punctuation string) []string {
	return strings.FieldsFunc(text, func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune(punctuation, char) })
}

// isBoard reports whether a line starts with cells in place of moves: a whole board in any three
// symbols, or a row in letters and dots.
func (r Reader) isBoard(text string) bool {
	cells := strings.Join(splitAt(strings.ReplaceAll(strings.ToLower(text), "-1", "2"), `,;|/[]"'`), "")
	if len(cells) >= r.Size.Cells() && strings.Trim(cells[:r.Size.Cells()], "012xobry._-") == "" {
		return len(slices.Compact(slices.Sorted(slices.Values([]byte(cells[:r.Size.Cells()]))))) <= 3
	}
	return len(cells) == r.Size.Columns && strings.Trim(cells, "xobry._-") == ""
}

// couldBeMoves tells more moves, or the moves after an id, from the score or label that may follow moves.
func (r Reader) couldBeMoves(field, before string) bool {
	numbers := strings.Split(strings.TrimRight(field, ","), ",")
	if (len(numbers) == 1 || len(numbers) == r.Size.Columns) && !slices.ContainsFunc(numbers, r.isNoScore) {
		return false
	}
	moves, err := connect4.ParseMoves(field)
	if err != nil || len(moves) == 0 {
		return false
	}
	lowest, highest := r.FirstColumn, r.FirstColumn+r.Size.Columns-1
	if len(field) > len(before) {
		// After what looks like an id, the moves may also be numbered in the other way.
		lowest, highest = 0, r.Size.Columns
	}
	return slices.Min(moves) >= lowest && slices.Max(moves) <= highest
}

func (r Reader) isNoScore(field string) bool {
	const stonesBeforeFirstWin = 6
	score, err := strconv.Atoi(field)
	return err != nil || strconv.Itoa(score) != field || max(score, -score) > r.Size.WinScore(stonesBeforeFirstWin)
}

var namedColumn = regexp.MustCompile(`column \d+`)

// replay plays moves in the file's numbering, and refuses them in it too. It leaves them counted from 1.
func (r Reader) replay(moves []int) (connect4.Position, error) {
	if r.FirstColumn == 1 {
		if i := slices.Index(moves, 0); i >= 0 {
			return connect4.Position{}, fmt.Errorf("move %d is illegal: there is no column 0: the columns are 1 to %d; "+
				"if the file counts them from 0, add %s", i+1, r.Size.Columns, r.FromZero)
		}
		return connect4.ReplayUnfinished(r.Size, moves)
	}
	for i, column := range moves {
		if column >= r.Size.Columns {
			return connect4.Position{}, fmt.Errorf("move %d is illegal: there is no column %d: the columns are 0 to %d", i+1, column, r.Size.Columns-1)
		}
		moves[i]++
	}
	position, err := connect4.ReplayUnfinished(r.Size, moves)
	if err != nil {
		err = errors.New(namedColumn.ReplaceAllStringFunc(err.Error(), func(name string) string {
			column, _ := strconv.Atoi(strings.TrimPrefix(name, "column "))
			return fmt.Sprint("column ", column-1)
		}))
	}
	return position, err
}
