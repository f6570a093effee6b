package connect4

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// board is a game of Connect 4. Its JSON is the stored format.
type board struct {
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
	// Moves begin on the empty board. The first Opening of them are the set position.
	Moves   []int `json:"moves"`
	Opening int   `json:"opening,omitzero"`
	// WinIn is the number of drops that black has to win a puzzle, or 0 in an ordinary game.
	WinIn int `json:"win_in,omitzero"`

	// position follows from the moves.
	position connect4.Position
}

func newBoard(size connect4.Size, opening []int) (board, error) {
	b := board{Columns: size.Columns, Rows: size.Rows, Moves: opening, Opening: len(opening)}
	err := b.replay()
	return b, err
}

func (b *board) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	type stored board
	if err := json.UnmarshalDecode(in, (*stored)(b)); err != nil {
		return err
	}
	return b.replay()
}

func (b *board) replay() (err error) {
	b.position, err = connect4.Replay(connect4.Size{Columns: b.Columns, Rows: b.Rows}, b.Moves)
	return err
}

func (b *board) drop(column int) error {
	next, err := b.position.Play(column)
	if err != nil {
		return err
	}
	b.position, b.Moves = next, append(b.Moves, column)
	return nil
}

// drops counts a seat's moves since the set position.
func (b *board) drops(seat int) int {
	among := func(moves int) int { return (moves + 1 - seat) / 2 }
	return among(len(b.Moves)) - among(b.Opening)
}

// outOfDrops reports whether black has used all the drops that a puzzle allows.
func (b *board) outOfDrops() bool { return b.WinIn > 0 && b.drops(blackSeat) >= b.WinIn }

const blackSeat, redSeat = 0, 1

func seatOf(color connect4.Color) int {
	if color == connect4.Black {
		return blackSeat
	}
	return redSeat
}
