package match

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// storedFormat has the options of all stored JSON. What was written here needs no search for repeated names.
var storedFormat = json.JoinOptions(jsonv1.FormatDurationAsNano(true), jsontext.AllowDuplicateNames(true))

// ErrDamaged marks stored data that cannot be read.
var ErrDamaged = errors.New("damaged")

// Puzzle is a dealt board that no game has yet: a realm's puzzle for one day. Its JSON is the stored format.
type Puzzle[B Board] struct {
	Setup
	Board B `json:"board"`
}

// Encode returns the stored form of a Game or a Puzzle.
func Encode(value any) ([]byte, error) { return json.Marshal(value, storedFormat) }

// DecodePuzzle reads a stored puzzle.
func DecodePuzzle[B Board](data []byte) (puzzle Puzzle[B], err error) {
	if err = json.Unmarshal(data, &puzzle, storedFormat); err == nil {
		err = restore(puzzle.Board)
	}
	if err != nil {
		return puzzle, damaged("a stored daily puzzle", err)
	}
	return puzzle, nil
}

// Decode reads a stored game.
func Decode[B Board](id string, data []byte) (*Game[B], error) {
	game := new(Game[B])
	err := json.Unmarshal(data, game, storedFormat)
	if err == nil {
		err = game.validate(id)
	}
	if err != nil {
		return nil, damaged("the stored game "+id, err)
	}
	return game, nil
}

// damaged keeps only the text of its cause. A board's replay fails with refusals, which would blame the caller.
func damaged(what string, cause error) error {
	return fmt.Errorf("%s is %w: %s", what, ErrDamaged, cause.Error())
}

// validate finds the damage that is still well-formed JSON, and on which a view would panic.
func (g *Game[B]) validate(id string) error {
	switch {
	case g.ID != id:
		return errors.New("it lacks its id")
	case g.Turn < 0 || g.Turn >= len(g.Seats) || len(g.Seats) > 2:
		return fmt.Errorf("it has %d seats, and seat %d is to move", len(g.Seats), g.Turn)
	case g.Finished() && len(g.Outcome.Standings) != len(g.Seats):
		return errors.New("its outcome lacks a seat")
	}
	return restore(g.Board)
}

func restore[B Board](board B) error {
	var none B
	if board == none {
		return errors.New("it lacks its board")
	}
	return board.Restore()
}
