// Package connect4pb reads Connect 4 positions from requests, in the one way that the game service
// and the AI share.
package connect4pb

import (
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/refusal"
)

// Request gives a position as moves or as a grid. Zero columns or rows ask for the default.
type Request interface {
	GetColumns() int32
	GetRows() int32
	GetMoves() []int32
	GetGrid() []string
	GetFirstDisc() string
}

// ReadPosition returns the unfinished position of a request, and moves that lead to it.
func ReadPosition(req Request) (connect4.Position, []int, error) {
	read := readMoves
	if len(req.GetGrid()) > 0 {
		read = readGrid
	}
	size, moves, err := read(req)
	if err != nil {
		return connect4.Position{}, nil, err
	}
	position, err := connect4.ReplayUnfinished(size, moves)
	return position, moves, err
}

func readMoves(req Request) (connect4.Size, []int, error) {
	size, err := connect4.NewSize(int(req.GetColumns()), int(req.GetRows()))
	return size, numbers.Ints(req.GetMoves()), err
}

func readGrid(req Request) (connect4.Size, []int, error) {
	const reason = "CONFLICTING_FIELDS"
	if len(req.GetMoves()) > 0 {
		return connect4.Size{}, nil, refusal.Invalid(reason, "give the position as moves or as a grid, not as both")
	}
	size, moves, err := connect4.ParseGridBegunBy(req.GetGrid(), req.GetFirstDisc())
	switch columns, rows := int(req.GetColumns()), int(req.GetRows()); {
	case err != nil:
	case columns != 0 && columns != size.Columns:
		err = refusal.Invalid(reason, "the grid has %d columns, not %d", size.Columns, columns)
	case rows != 0 && rows != size.Rows:
		err = refusal.Invalid(reason, "the grid has %d rows, not %d", size.Rows, rows)
	}
	return size, moves, err
}
