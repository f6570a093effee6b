package connect4

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/match"
)

func (b *board) Summary(m *match.Match) match.Summary {
	summary := match.Summary{Title: catalog.Connect4.Title, Share: b.shareGame(m)}
	if b.WinIn > 0 {
		summary.Share = b.sharePuzzle(m)
	}
	for seat := range m.Seats {
		score := b.Points(seat, m.Outcome.Winner, m.Seats[seat].Hints)
		summary.Tallies = append(summary.Tallies, match.Tally{Score: score, Moves: b.Drops(seat)})
	}
	return summary
}

func (b *board) shareGame(m *match.Match) string {
	result := "No winner"
	switch m.Outcome.Winner {
	case connect4.BlackSeat:
		result = "Black won"
	case connect4.RedSeat:
		result = "Red won"
	}
	picture := strings.NewReplacer("B", "⚫", "R", "🔴", ".", "⚪").Replace(b.Position().String())
	return cmp.Or(m.EarlyEnd("Black", "Red"), fmt.Sprintf("%s at move %d", result, len(b.Moves))) + "\n" + picture
}

// sharePuzzle shows neither the board nor a column.
func (b *board) sharePuzzle(m *match.Match) string {
	result, mark := "not solved", "❌"
	if m.Outcome.Winner == connect4.BlackSeat {
		result, mark = "solved in "+m.TimeTaken().String(), "✅"
	}
	return fmt.Sprintf("Win in %d: %s\n%s%s%s", b.WinIn, result,
		strings.Repeat("⚫", b.Drops(connect4.BlackSeat)), mark, strings.Repeat("💡", min(m.Seats[connect4.BlackSeat].Hints, b.WinIn)))
}
