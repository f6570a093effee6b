package strategy

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/pause"
)

// Rule chooses a guess by its parts alone. Ties go to a code that can be the secret, and then to
// the lowest code.
type Rule int

const (
	// Knuth makes the largest part as small as it can be.
	Knuth Rule = iota
	// MostParts makes as many parts as it can.
	MostParts
)

// repeats weighs each part by its secrets beyond the first, so the lightest guess has most parts.
var repeats = []tally.Knot{{At: 1, Slope: 1}}

// choice is a guess and its flaw under a rule: the secrets beyond the first in its largest part, or
// in all its parts.
type choice struct {
	guess tally.Code
	flaw  int
}

// Greedy returns the tree of a rule.
func Greedy(ctx context.Context, space *tally.Space, rule Rule, threads int) (*Tree, error) {
	team := newTeam(ctx, space, threads)
	tree := team.grow(Start(space), func(s *Searcher, at Position) tally.Code { return s.Pick(at, rule) })
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return tree, nil
}

// Pick returns the rule's guess, or the best so far if the searcher is stopped.
func (s *Searcher) Pick(at Position, rule Rule) tally.Code {
	if guess, ok := Separator(s.space, at.Secrets); ok {
		return guess
	}
	colors := at.palette(s.space)
	possible := s.space.Guesses(at.symmetry.lowestOf(s.space, colors, at.Secrets))
	best := choice{guess: at.Secrets[0], flaw: len(at.Secrets)}
	// Only a smaller flaw replaces the best, so this order settles the ties.
	for _, guesses := range []*tally.Guesses{possible, s.guesses(at, colors)} {
		if len(at.Secrets) > tally.MaxSecrets {
			best = s.improvePlainly(best, at.Secrets, guesses.Codes, rule)
		} else {
			best = s.improve(best, at.Secrets, guesses, rule)
		}
	}
	return best.guess
}

func (s *Searcher) improve(best choice, secrets []tally.Code, guesses *tally.Guesses, rule Rule) choice {
	var weights tally.Weights
	s.counter.Load(secrets)
	for block := 0; block < guesses.Blocks() && best.flaw > 0 && s.count(len(secrets), guesses, block); block++ {
		if rule == MostParts {
			if least := s.counter.Weigh(repeats, &weights); least < best.flaw {
				best = choice{guesses.At(block, slices.Index(weights[:], uint32(least))), least}
			}
			continue
		}
		// A guess beats the best if no part reaches beyond this knot. Each round finds the next that does.
		for best.flaw > 0 && s.counter.Weigh([]tally.Knot{{At: uint32(best.flaw), Slope: 1}}, &weights) == 0 {
			lane, largest := slices.Index(weights[:], 0), 0
			for reply := range s.space.Win {
				largest = max(largest, s.counter.Size(lane, reply))
			}
			best = choice{guesses.At(block, lane), largest - 1}
		}
	}
	return best
}

func (s *Searcher) improvePlainly(best choice, secrets, guesses []tally.Code, rule Rule) choice {
	for _, guess := range guesses {
		if pause.Point(s.ctx) != nil {
			s.stopped = true
			return best
		}
		flaw := 0
		for _, size := range s.space.Sizes(secrets, guess) {
			if rule == MostParts {
				flaw += max(0, size-1)
			} else {
				flaw = max(flaw, size-1)
			}
		}
		if flaw < best.flaw {
			best = choice{guess, flaw}
		}
	}
	return best
}
