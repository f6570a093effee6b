package play

import (
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/engine/sudoku"
)

// The givens determine the answer, so a player could know every right digit, and regret needs no search.
// A right digit in a cell that lacked it has none.
const (
	// idleRegret is for an entry that neither gains a right digit nor does harm, such as clearing a wrong one.
	idleRegret = 0.5
	// harmRegret is for putting a wrong digit in, or taking a right one out.
	harmRegret = 1
)

// GradeMove grades a move from ParseMove that has yet to be made. A whole grid has the mean regret of the entries in it.
func (g *Game) GradeMove(move referee.Move) referee.Grade {
	var entries []Entry
	switch move := move.(type) {
	case Place:
		entries = []Entry{{Cell: move.Cell, Digit: uint8(move.Digit)}}
	case Undo:
		entries = g.undos[max(len(g.undos)-1, 0):]
	case Fill:
		for cell, digit := range move.Grid {
			if g.Problem[cell] == 0 && digit != g.Grid[cell] {
				entries = append(entries, Entry{Cell: cell, Digit: digit})
			}
		}
	}
	regret, near := idleRegret, 0
	if len(entries) > 0 {
		regret, near = 0, entries[0].Cell
	}
	for _, entry := range entries {
		regret += g.regretOf(entry)
	}
	return g.gradeOf(move, regret/float64(max(len(entries), 1)), near)
}

func (g *Game) regretOf(entry Entry) float64 {
	switch held, right := g.Grid[entry.Cell], g.Answer[entry.Cell]; {
	case entry.Digit == right && held != right:
		return 0
	case entry.Digit == right, entry.Digit == 0 && held != right:
		return idleRegret
	default:
		return harmRegret
	}
}

// gradeOf offers a move with regret the right digit of the first cell that lacks it, from the one played on.
func (g *Game) gradeOf(move referee.Move, regret float64, played int) referee.Grade {
	for i := 0; regret > 0 && i < sudoku.Cells; i++ {
		if cell := (played + i) % sudoku.Cells; g.Grid[cell] != g.Answer[cell] {
			return referee.Grade{Move: move, Regret: regret, Best: Place{cell, int(g.Answer[cell])}, Exact: true}
		}
	}
	return referee.Grade{Move: move, Regret: regret, Best: move, Exact: true}
}

// GradeEntries grades each entry and undo that has been made. It tells of the answer, so it is not for a game in play.
func (g *Game) GradeEntries() []referee.Grade {
	grades := make([]referee.Grade, len(g.Entries))
	replay := Game{Answer: g.Answer, Grid: g.Problem}
	for i, entry := range g.Entries {
		var move referee.Move = Place{entry.Cell, int(entry.Digit)}
		if entry.Undo {
			move = Undo{}
		}
		grades[i] = replay.gradeOf(move, replay.regretOf(entry), entry.Cell)
		replay.Grid[entry.Cell] = entry.Digit
	}
	return grades
}
