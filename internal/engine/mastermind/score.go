package mastermind

import "github.com/parlor/parlor/internal/refusal"

// With these a hint costs more than a guess, even on the thirtieth row of eight pegs.
const (
	fullScore = 1000
	guessCost = 25
)

// Score returns the points for cracking a code. Each guess after the first costs the same, and each
// hint takes one peg's share of what is left.
func (s Shape) Score(guesses, hints int) int {
	return (fullScore - guessCost*(guesses-1)) * (s.Pegs - hints) / s.Pegs
}

// Hint returns the next peg to reveal to a player who has had some hints already, and its color.
// Hints go from left to right.
func Hint(secret Code, had int) (peg, color int, err error) {
	if had >= len(secret) {
		return 0, 0, refusal.NotNow("NO_HINT", "all %d pegs are already revealed", len(secret))
	}
	return had, secret[had], nil
}
