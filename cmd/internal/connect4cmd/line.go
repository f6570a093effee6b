package connect4cmd

import (
	"errors"
	"regexp"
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
	spacedColumns = regexp.MustCompile(`^\d(\s+\d\d?){2,}$`)
)

func parseLine(size connect4.Size, text string) (line, error) {
	// Read as one move and fields to ignore, this would get the score of another position.
	if spacedColumns.MatchString(text) {
		return line{}, errors.New("write the moves with commas or nothing between them, not spaces")
	}
	if strings.Contains(text, ",") {
		text = spacedComma.ReplaceAllString(text, ",")
	}
	// A spreadsheet quotes a field that holds commas.
	text = strings.Trim(strings.Fields(text)[0], `"`)
	if text == "" {
		return line{}, errors.New(`there are no moves: write "-" for the empty board`)
	}
	moves, err := connect4.ParseMoves(text)
	if err != nil {
		return line{}, err
	}
	position, err := connect4.ReplayUnfinished(size, moves)
	return line{moves: text, position: position}, err
}
