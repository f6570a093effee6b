package sudoku

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/match"
)

func (b *board) Summary(m *match.Match) match.Summary {
	tally := match.Tally{Score: b.Score(m.Seats[0].Hints), Moves: len(b.Entries)}
	return match.Summary{Title: catalog.Sudoku.Title, Tallies: []match.Tally{tally}, Share: b.shareText(m)}
}

// shareText tells how a game went, with a square for each box: green if it was filled without a
// mistake, yellow if with one, and white if it was left unfinished.
func (b *board) shareText(m *match.Match) string {
	var squares [9]string
	for _, entry := range b.Entries {
		if b.IsMistake(entry) {
			squares[sudoku.Box(entry.Cell)] = "🟨"
		}
	}
	for cell, digit := range b.Grid {
		if box := sudoku.Box(cell); digit != b.Answer[cell] {
			squares[box] = "⬜"
		} else if squares[box] == "" {
			squares[box] = "🟩"
		}
	}
	verb := "Stopped after"
	if b.Solved() {
		verb = "Solved in"
	}
	lines := []string{fmt.Sprintf("%s %v; mistakes %d, hints %d",
		verb, m.TimeTaken(), b.Mistakes(), m.Seats[0].Hints)}
	for band := range slices.Chunk(squares[:], 3) {
		lines = append(lines, strings.Join(band, ""))
	}
	return strings.Join(lines, "\n")
}
