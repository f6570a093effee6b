package play

import (
	"fmt"

	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/refusal"
)

// maxEntries bounds a game's size against whole grids, each of which is one move of many entries.
const maxEntries = 5000

// The moves by which a Game is a referee.Game.
type (
	// Place enters a digit, or clears a cell with 0.
	Place struct{ Cell, Digit int }
	// Undo takes the last entry back.
	Undo struct{}
	// Fill enters whatever differs between a grid and the player's.
	Fill struct{ sudoku.Grid }
)

func (p Place) String() string { return fmt.Sprintf("r%dc%d=%d", p.Cell/9+1, p.Cell%9+1, p.Digit) }
func (Undo) String() string    { return "undo" }

// placeTexts spares LegalMoves the writing of some 500 moves each time.
var placeTexts = func() (texts [sudoku.Cells][10]string) {
	for cell := range texts {
		for digit := range texts[cell] {
			texts[cell][digit] = Place{cell, digit}.String()
		}
	}
	return texts
}()

func (g *Game) Status() referee.Status { return referee.Status{Over: g.Solved()} }

// LegalMoves lists the entries that change a cell. Whole grids are legal too, but are too many to list.
func (g *Game) LegalMoves() []string {
	if g.Solved() {
		return nil
	}
	moves := make([]string, 0, 9*(sudoku.Cells-g.Problem.Filled())+1)
	for cell, held := range g.Grid {
		if g.Problem[cell] == 0 {
			moves = append(append(moves, placeTexts[cell][:held]...), placeTexts[cell][held+1:]...)
		}
	}
	if g.CanUndo() {
		moves = append(moves, Undo{}.String())
	}
	return moves
}

func (g *Game) Apply(move referee.Move) error {
	if g.Solved() {
		return referee.ErrOver
	}
	switch move := move.(type) {
	case Place:
		return g.Place(move.Cell, move.Digit)
	case Undo:
		return g.Undo()
	}
	return g.fill(move.(Fill).Grid)
}

func (g *Game) fill(grid sudoku.Grid) error {
	if len(g.Entries)+sudoku.Cells > maxEntries {
		return refusal.Limit("TOO_MANY_MOVES", "the game is near its limit of %d entries, and takes no more whole grids", maxEntries)
	}
	grid, err := sudoku.Overlay(g.Problem, grid)
	for cell := 0; err == nil && cell < sudoku.Cells; cell++ {
		if grid[cell] != g.Grid[cell] {
			err = g.Place(cell, int(grid[cell]))
		}
	}
	return err
}
