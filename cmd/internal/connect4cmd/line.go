package connect4cmd

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// line is a position, and its moves as they were written.
type line struct {
	moves    string
	position connect4.Position
}

var (
	spacedComma   = regexp.MustCompile(` *, *`)
	spacedColumns = regexp.MustCompile(`^(\d\d?)(\s+\d\d?){2,}$`)
)

func parseLine(size connect4.Size, text string) (line, error) {
	// Read as one move and fields to ignore, this would get the score of another position.
	if spaced := spacedColumns.FindStringSubmatch(text); spaced != nil {
		if first, _ := strconv.Atoi(spaced[1]); first <= max(size.Columns, 9) {
			return line{}, errors.New("write the moves with commas or nothing between them, not spaces")
		}
	}
	if strings.Contains(text, ",") {
		text = spacedComma.ReplaceAllString(text, ",")
	}
	if fields := strings.Fields(text); len(fields) > 0 {
		text = strings.Trim(fields[0], `"`) // a spreadsheet quotes a field that holds commas
	}
	if strings.TrimSpace(text) == "" {
		return line{}, errors.New(`there are no moves: write "-" for the empty board`)
	}
	moves, err := connect4.ParseMoves(text)
	if err != nil {
		return line{}, err
	}
	position, err := connect4.ReplayUnfinished(size, moves)
	return line{moves: text, position: position}, err
}
