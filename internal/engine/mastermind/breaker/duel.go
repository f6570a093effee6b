package breaker

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// In a duel the most telling guess is a poor one, because the opponent uses its reply first. A
// duelling bot always guesses a code that can be the secret, and takes one whose replies seldom
// leave the opponent a single code.

// endgameSize is the most secrets for which the perfect bot works the duel out.
const endgameSize = 12

// duelChoices is how many codes a level compares.
var duelChoices = map[engine.Level]int{engine.Medium: 2, engine.Hard: 6, engine.Perfect: 256}

func (k *knowledge) duel(ctx context.Context, level engine.Level, rowsLeft int, r *rand.Rand) tally.Code {
	secrets := k.sample(ctx, efforts[Quick].sample)
	if level == engine.Perfect && len(secrets) <= endgameSize {
		e := endgame{space: k.space, secrets: secrets, leads: map[endgameState]int{}}
		guess, _ := e.best(endgameState{1<<len(secrets) - 1, rowsLeft})
		return guess
	}
	best := rated{flaw: math.MaxInt}
	for i := 0; i < duelChoices[level] && best.flaw > 0; i++ {
		next := rated{guess: k.draw(r)}
		sizes := k.space.Sizes(secrets, next.guess)
		for _, size := range sizes[:k.space.Win] {
			if size == 1 {
				next.flaw++
			}
		}
		if next.flaw < best.flaw {
			best = next
		}
	}
	return best.guess
}

// endgame solves a duel in which both sides guess only codes that can be the secret.
type endgame struct {
	space   *tally.Space
	secrets []tally.Code
	leads   map[endgameState]int
}

type endgameState struct {
	left uint16 // a bit for each secret
	rows int
}

// best returns the best guess, and its lead: the secrets on which the side to move wins, less those
// on which it loses.
func (e endgame) best(at endgameState) (guess tally.Code, lead int) {
	lead = math.MinInt
	for i, candidate := range e.secrets {
		if at.left&(1<<i) == 0 {
			continue
		}
		var parts [tally.MaxReplies]uint16
		for j, secret := range e.secrets {
			parts[e.space.Reply(secret, candidate)] |= at.left & (1 << j)
		}
		sum := 1
		for _, part := range parts[:e.space.Win] {
			sum -= e.lead(endgameState{part, at.rows - 1})
		}
		if sum > lead {
			guess, lead = candidate, sum
		}
	}
	return guess, lead
}

func (e endgame) lead(at endgameState) int {
	if at.left == 0 || at.rows == 0 {
		return 0
	}
	lead, ok := e.leads[at]
	if !ok {
		_, lead = e.best(at)
		e.leads[at] = lead
	}
	return lead
}
