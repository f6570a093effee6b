package play

import (
	"context"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

// Grade is one digit entered, beside the answer and the logical solver.
type Grade struct {
	// Move counts the game's entries from 1.
	Move    int
	Entry   Entry
	Correct bool
	// Justification is zero for a wrong digit, and for a right one that there was no time to judge.
	logic.Justification
}

// Review grades each digit entered. If ctx ends first, every digit is still marked right or wrong,
// and complete is false.
func (g *Game) Review(ctx context.Context) (grades []Grade, complete bool) {
	// A player who goes back and forth asks the same question many times.
	type question struct {
		known sudoku.Grid
		cell  int
	}
	answered := map[question]logic.Justification{}

	complete = true
	known := g.Problem // the right digits that stand
	for i, entry := range g.Entries {
		known[entry.Cell] = 0
		grade := Grade{Move: i + 1, Entry: entry, Correct: entry.Digit == g.Answer[entry.Cell]}
		if grade.Correct && !entry.Undo {
			q := question{known, entry.Cell}
			if _, ok := answered[q]; !ok {
				var err error
				answered[q], err = logic.Justify(ctx, known, g.Answer, entry.Cell)
				complete = complete && err == nil
			}
			grade.Justification = answered[q]
		}
		if grade.Correct {
			known[entry.Cell] = entry.Digit
		}
		if entry.entersDigit() {
			grades = append(grades, grade)
		}
	}
	return grades, complete
}
