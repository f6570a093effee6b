package connect4

import (
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/numbers"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
)

// View is the same for every viewer, but for the match: Connect 4 has no secrets.
func (rules) View(game *match.Game[*board], viewer match.Viewer) *connect4v1.Game {
	b := game.Board
	view := &connect4v1.Game{
		Id:            game.ID,
		Version:       game.Version,
		State:         game.State(),
		Match:         viewer.Match,
		Columns:       int32(b.Columns),
		Rows:          int32(b.Rows),
		Moves:         numbers.Int32s(b.Moves),
		OpeningLength: int32(b.Opening),
		Grid:          b.Position().Grid(),
		WinIn:         int32(b.WinIn),
	}
	if game.Active() {
		view.LegalColumns = numbers.Int32s(b.Position().OpenColumns())
	}
	for _, cell := range b.Position().WinningCells() {
		view.WinningCells = append(view.WinningCells, &connect4v1.Cell{Column: int32(cell.Column), Row: int32(cell.Row)})
	}
	return view
}
