package mastermind

import (
	"strings"

	"github.com/parlor/parlor/internal/refusal"
)

// Feedback is the reply to a guess.
type Feedback struct {
	// Exact counts the pegs of the right color in the right place.
	Exact int
	// Partial counts the further pegs of a right color in a wrong place.
	Partial int
}

// Row is a guess and its reply.
type Row struct {
	Guess Code
	Feedback
}

// Judge returns the reply to a guess. Both codes must be of one shape.
func Judge(secret, guess Code) Feedback {
	var inSecret, inGuess [MaxColors]int
	var exact, shared int
	for peg := range secret {
		if secret[peg] == guess[peg] {
			exact++
		}
		inSecret[secret[peg]]++
		inGuess[guess[peg]]++
	}
	for color := range MaxColors {
		shared += min(inSecret[color], inGuess[color])
	}
	return Feedback{Exact: exact, Partial: shared - exact}
}

// Pattern writes the feedback as in "XO--". The marks are sorted, so they tell no position.
func (f Feedback) Pattern(pegs int) string {
	return strings.Repeat("X", f.Exact) + strings.Repeat("O", f.Partial) + strings.Repeat("-", pegs-f.Exact-f.Partial)
}

// Cracked reports whether the row's guess is the secret.
func (r Row) Cracked() bool { return r.Exact == len(r.Guess) }

// Fits reports whether code could be the secret, given the rows.
func Fits(code Code, rows []Row) bool {
	for _, row := range rows {
		if Judge(code, row.Guess) != row.Feedback {
			return false
		}
	}
	return true
}

// CheckFeedback refuses counts that no guess of this many pegs can get.
func (s Shape) CheckFeedback(f Feedback) error {
	const reason = "IMPOSSIBLE_FEEDBACK"
	switch {
	case f.Exact < 0 || f.Partial < 0:
		return refusal.Invalid(reason, "%d exact and %d partial is impossible: a count is negative", f.Exact, f.Partial)
	case f.Exact > s.Pegs-f.Partial:
		return refusal.Invalid(reason, "%d exact and %d partial is impossible with %d pegs", f.Exact, f.Partial, s.Pegs)
	case f.Exact == s.Pegs-1 && f.Partial == 1:
		return refusal.Invalid(reason, "%d exact and 1 partial is impossible: the last peg has no other place", f.Exact)
	}
	return nil
}
