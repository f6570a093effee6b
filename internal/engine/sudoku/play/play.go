// Package play holds the rules of a game of Sudoku: entries, undo, the score and the review.
package play

import (
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/refusal"
)

// Entry is one change to the player's grid.
type Entry struct {
	Cell int
	// Digit is what the cell holds afterwards, or 0.
	Digit uint8
	Undo  bool
}

// Game is a puzzle in play. It accepts wrong digits, and is solved when the verifier says so.
type Game struct {
	Problem, Answer sudoku.Grid
	// Grid is the player's, givens included.
	Grid    sudoku.Grid
	Entries []Entry
	// undos restore the grid, last first.
	undos []Entry
}

// Replay returns the game after some entries, or the refusal of the first that is not allowed.
func Replay(problem, answer sudoku.Grid, entries []Entry) (*Game, error) {
	g := &Game{Problem: problem, Answer: answer, Grid: problem, Entries: make([]Entry, 0, len(entries)+1)}
	for _, entry := range entries {
		if err := g.repeat(entry); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *Game) repeat(entry Entry) error {
	if entry.Undo {
		return g.Undo()
	}
	return g.Place(entry.Cell, int(entry.Digit))
}

// Place enters a digit, or clears the cell with 0. Entering what the cell already holds is a move
// like any other.
func (g *Game) Place(cell, digit int) error {
	switch {
	case cell < 0 || cell >= sudoku.Cells:
		return refusal.Invalid("CELL_OUT_OF_RANGE", "there is no cell %d: cells are 0 to 80", cell)
	case digit < 0 || digit > 9:
		return refusal.Invalid("DIGIT_OUT_OF_RANGE", "%s cannot hold %d: digits are 1 to 9, or 0 to clear", sudoku.Describe(cell), digit)
	case g.Problem[cell] != 0:
		return refusal.Invalid("GIVEN_CHANGED", "%s holds the given %d, which cannot be changed", sudoku.Describe(cell), g.Problem[cell])
	}
	g.undos = append(g.undos, Entry{Cell: cell, Digit: g.Grid[cell], Undo: true})
	g.enter(Entry{Cell: cell, Digit: uint8(digit)})
	return nil
}

// CanUndo reports whether an entry still stands.
func (g *Game) CanUndo() bool { return len(g.undos) > 0 }

// Undo takes back the last entry that still stands.
func (g *Game) Undo() error {
	if !g.CanUndo() {
		return refusal.NotNow("NOTHING_TO_UNDO", "there is no entry to take back")
	}
	last := len(g.undos) - 1
	g.enter(g.undos[last])
	g.undos = g.undos[:last]
	return nil
}

func (g *Game) enter(entry Entry) {
	g.Grid[entry.Cell] = entry.Digit
	g.Entries = append(g.Entries, entry)
}

// Solved reports whether the grid is full and valid. The puzzle has only the one such grid.
func (g *Game) Solved() bool { return g.Grid == g.Answer }
