// Package strategy finds ways to break every code of a shape: by the one-step rules of Knuth and
// Kooi, by looking ahead over the likeliest guesses, and by an exhaustive search that proves its
// result. A strategy's cost is its total of guesses over all secrets.
//
// Every search here lists all codes, so it suits shapes of up to MaxCodes.
package strategy

import (
	"iter"

	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// MaxCodes is the size of the largest shape that this package takes.
const MaxCodes = 1 << 20

// Position is what the breaker knows after some rows.
type Position struct {
	// Secrets are the codes that fit the rows, in order.
	Secrets  []tally.Code
	symmetry symmetry
	// fan is at least the number of parts that any guess makes of the secrets.
	fan int
}

// Start returns the position before the first guess.
func Start(space *tally.Space) Position {
	return Position{Secrets: space.All(), symmetry: fullSymmetry(space), fan: space.Win + 1}
}

// After returns the position once guess has had a reply.
func (p Position) After(space *tally.Space, guess tally.Code, reply int) Position {
	next := Position{symmetry: p.symmetry.after(space, guess), fan: p.fan}
	for _, secret := range p.Secrets {
		if space.Reply(secret, guess) == reply {
			next.Secrets = append(next.Secrets, secret)
		}
	}
	return next
}

// branches yields each reply to guess but the win, and the position after it.
func (p Position) branches(space *tally.Space, guess tally.Code) iter.Seq2[int, Position] {
	return func(yield func(int, Position) bool) {
		parts, left := space.Parts(p.Secrets, guess), p.symmetry.after(space, guess)
		for reply, part := range parts[:space.Win] {
			if !yield(reply, Position{Secrets: part, symmetry: left, fan: p.fan}) {
				return
			}
		}
	}
}

// Separator returns the first of the secrets that gives each of them its own reply. No guess does
// better than that one, by any measure.
func Separator(space *tally.Space, secrets []tally.Code) (tally.Code, bool) {
	guess, clashes := fewestClashes(space, secrets)
	return guess, clashes == 0
}

// fewestClashes returns the first of the secrets under which the fewest others repeat a reply, and
// how many do. It counts no further than two.
func fewestClashes(space *tally.Space, secrets []tally.Code) (best tally.Code, fewest int) {
	fewest = 2
	if len(secrets) > space.Win+2 {
		return best, fewest
	}
	for _, guess := range secrets {
		seen, clashes := uint64(0), 0
		for _, secret := range secrets {
			reply := space.Reply(secret, guess) & 63
			clashes += int(seen >> reply & 1)
			seen |= 1 << reply
			if clashes == fewest {
				break
			}
		}
		if clashes < fewest {
			best, fewest = guess, clashes
		}
		if fewest == 0 {
			break
		}
	}
	return best, fewest
}
