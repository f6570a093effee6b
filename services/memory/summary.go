package memory

import (
	"fmt"
	"strings"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/match"
)

func (b *board) Summary(m *match.Match) match.Summary {
	summary := match.Summary{Title: catalog.Memory.Title}
	for seat, play := range b.Review().Seats {
		score := max(play.Pairs*memory.PairPoints-m.Seats[seat].Hints*memory.HintCost, 0)
		summary.Tallies = append(summary.Tallies, match.Tally{Score: score, Moves: play.Moves})
	}
	if len(m.Seats) == 2 {
		summary.Share = fmt.Sprintf("%d pairs to %d\n%s", b.Pairs(0), b.Pairs(1), m.EarlyEnd("Player 1", "Player 2"))
		return summary
	}
	summary.Tallies[0].Score = b.Score(m.Seats[0].Hints)
	summary.Share = fmt.Sprintf("%d/%d pairs in %d moves, %v\n%s", b.Pairs(0), len(b.Deck)/2, b.Moves(),
		m.TimeTaken(), trail(b.Flips()))
	return summary
}

// trail draws the first moves as hits and misses, ten to a line.
func trail(flips []memory.Flip) string {
	const perLine, most = 10, 60
	var squares strings.Builder
	for move := range min(len(flips)/2, most) {
		if move > 0 && move%perLine == 0 {
			squares.WriteString("\n")
		}
		if flips[2*move].Value == flips[2*move+1].Value {
			squares.WriteString("🟦")
		} else {
			squares.WriteString("⬜")
		}
	}
	return squares.String()
}
