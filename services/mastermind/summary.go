package mastermind

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/internal/match"
)

func (rules) Summary(game *match.Game[board]) match.Summary {
	b := &game.Board
	summary := match.Summary{Share: share(game)}
	for seat := range game.Seats {
		summary.Tallies = append(summary.Tallies, match.Tally{Moves: b.guessesBy(seat)})
	}
	if seat, cracked := b.cracker(); cracked {
		summary.Tallies[seat].Score = b.settings().Score(b.guessesBy(seat), game.Seats[seat].Hints)
	}
	return summary
}

var pins = strings.NewReplacer("X", "⚫", "O", "⚪", "-", "➖")

// share shows each row's feedback without its guess, which tells nothing of the secret.
func share(game *match.Game[board]) string {
	b := &game.Board
	used, hints := "X", 0
	if _, cracked := b.cracker(); cracked {
		used = strconv.Itoa(len(b.Guesses))
	}
	for _, seat := range game.Seats {
		hints += seat.Hints
	}
	heading := fmt.Sprintf("%s/%d, %v %s", used, b.MaxGuesses, game.Elapsed(game.Outcome.Time).Round(time.Second), strings.Repeat("💡", hints))
	lines := []string{strings.TrimSpace(heading)}
	for _, row := range b.rows() {
		lines = append(lines, pins.Replace(row.Pattern(b.Pegs)))
	}
	return strings.Join(lines, "\n")
}
