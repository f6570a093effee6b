package connect4

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

// ParseMoves reads columns written as digits ("4453") or with commas ("4,10,5", and "10," for a
// single one). "-" is no moves. Replay says whether they are legal.
func ParseMoves(text string) ([]int, error) {
	text = strings.TrimSpace(text)
	if text == "-" {
		return nil, nil
	}
	separator := ""
	if strings.Contains(text, ",") {
		text, separator = strings.TrimSuffix(text, ","), ","
	}
	fields := strings.Split(text, separator)
	moves := make([]int, len(fields))
	for i, field := range fields {
		column, err := strconv.ParseUint(strings.TrimSpace(field), 10, 16)
		if err != nil {
			return nil, refusal.Invalid("MOVES_UNREADABLE", "move %d is %.20q, which is not a column number", i+1, field)
		}
		moves[i] = int(column)
	}
	return moves, nil
}

// FormatMoves writes moves so that ParseMoves reads them back, as digits where that is possible.
func FormatMoves(moves []int) string {
	if len(moves) == 0 {
		return "-"
	}
	fields := make([]string, len(moves))
	for i, column := range moves {
		fields[i] = strconv.Itoa(column)
	}
	switch {
	case slices.Max(moves) <= 9:
		return strings.Join(fields, "")
	case len(moves) == 1:
		return fields[0] + ","
	default:
		return strings.Join(fields, ",")
	}
}

// Replay plays moves on an empty board, and names the first illegal one. The last may end the game.
func Replay(size Size, moves []int) (Position, error) {
	if err := size.Validate(); err != nil {
		return Position{}, err
	}
	position := Empty(size)
	for i, column := range moves {
		next, err := position.Play(column)
		if err != nil {
			return Position{}, refusal.Invalid(refusal.Reason(err), "move %d is illegal: %v", i+1, err)
		}
		position = next
	}
	return position, nil
}

// ReplayUnfinished is Replay for a position that is to be played on or solved: it also refuses
// moves that end the game.
func ReplayUnfinished(size Size, moves []int) (Position, error) {
	position, err := Replay(size, moves)
	if err != nil {
		return Position{}, err
	}
	if err := position.CheckUnfinished(); err != nil {
		return Position{}, refusal.Invalid(reasonFinished, "after move %d %v", len(moves), err)
	}
	return position, nil
}
