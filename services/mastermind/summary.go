package mastermind

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/mastermind"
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
	used := "X"
	if _, cracked := b.Cracker(); cracked {
		used = strconv.Itoa(len(b.Guesses))
	}
	heading := fmt.Sprintf("%s/%d, %v", used, b.MaxGuesses, m.TimeTaken())
	if b.Mode == mastermind.Duel {
		// The rows are both sides', while a standing counts a seat's own guesses and hints.
		heading += fmt.Sprintf(" (guesses %d to %d, hints %d to %d)", b.GuessesBy(0), b.GuessesBy(1), m.Seats[0].Hints, m.Seats[1].Hints)
	} else if hints := m.Seats[len(m.Seats)-1].Hints; hints > 0 {
		heading += " " + strings.Repeat("💡", hints)
	}
	if end := m.EarlyEnd("Player 1", "Player 2"); end != "" {
		heading += ". " + end
	}
	lines := []string{heading}
	for _, row := range b.Rows() {
		lines = append(lines, pins.Replace(row.Pattern(b.Pegs)))
	}
	return strings.Join(lines, "\n")
}
