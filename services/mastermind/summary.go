package mastermind

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/match"
)

func (b *board) Summary(m *match.Match) match.Summary {
	summary := match.Summary{Title: catalog.Mastermind.Title, Share: b.share(m)}
	for seat := range m.Seats {
		summary.Tallies = append(summary.Tallies, match.Tally{Moves: b.GuessesBy(seat)})
	}
	if seat, cracked := b.Cracker(); cracked {
		summary.Tallies[seat].Score = b.Settings().Score(b.GuessesBy(seat), m.Seats[seat].Hints)
	}
	return summary
}

var pins = strings.NewReplacer("X", "⚫", "O", "⚪", "-", "➖")

// share shows each row's feedback without its guess, which tells nothing of the secret.
func (b *board) share(m *match.Match) string {
	used, hints := "X", 0
	if _, cracked := b.Cracker(); cracked {
		used = strconv.Itoa(len(b.Guesses))
	}
	for _, seat := range m.Seats {
		hints += seat.Hints
	}
	heading := fmt.Sprintf("%s/%d, %v %s", used, b.MaxGuesses, m.Elapsed(m.Outcome.Time).Round(time.Second), strings.Repeat("💡", hints))
	lines := []string{strings.TrimSpace(heading)}
	for _, row := range b.Rows() {
		lines = append(lines, pins.Replace(row.Pattern(b.Pegs)))
	}
	return strings.Join(lines, "\n")
}
