package sudoku

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
	"github.com/parlor/parlor/internal/match"
)

// board is a game of Sudoku with its puzzle's rating.
type board struct {
	*play.Game
	rating  logic.Rating
	atLeast bool
	unknown match.Unknown
}

// storedBoard is the stored format.
type storedBoard struct {
	Problem string `json:"problem"`
	Answer  string `json:"answer"`
	// Rating is in tenths.
	Rating  logic.Rating `json:"rating"`
	AtLeast bool         `json:"at_least,omitzero"`
	// Each of Moves is ten times a cell plus its digit, or undoMove.
	Moves   []int         `json:"moves"`
	Unknown match.Unknown `json:",embed"`
}

const undoMove = -1

func (b *board) MarshalJSONTo(out *jsontext.Encoder) error {
	stored := storedBoard{b.Problem.String(), b.Answer.String(), b.rating, b.atLeast, make([]int, len(b.Entries)), b.unknown}
	for i, entry := range b.Entries {
		stored.Moves[i] = 10*entry.Cell + int(entry.Digit)
		if entry.Undo {
			stored.Moves[i] = undoMove
		}
	}
	return json.MarshalEncode(out, stored)
}

func (b *board) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	var stored storedBoard
	if err := json.UnmarshalDecode(in, &stored); err != nil {
		return err
	}
	entries := make([]play.Entry, len(stored.Moves))
	for i, move := range stored.Moves {
		entries[i] = play.Entry{Cell: move / 10, Digit: uint8(move % 10), Undo: move == undoMove}
	}
	problem, problemErr := sudoku.Parse(stored.Problem)
	answer, answerErr := sudoku.Parse(stored.Answer)
	game, replayErr := play.Replay(problem, answer, entries)
	if err := errors.Join(problemErr, answerErr, replayErr); err != nil {
		return err
	}
	*b = board{game, stored.Rating, stored.AtLeast, stored.Unknown}
	return nil
}

// Restore has nothing left to do, since reading the moves has replayed them.
func (*board) Restore() error { return nil }
