package breaker

import (
	"context"
	"math"
	"slices"

	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/pause"
)

// climber finds a good guess where there are too many to try: it starts from a possible secret, and
// changes a peg or swaps two for as long as that splits a sample of the secrets better.
type climber struct {
	space    *tally.Space
	counter  *tally.Counter
	secrets  int
	strategy Strategy
}

// rated is a guess and its flaw; less is better.
type rated struct {
	guess tally.Code
	flaw  int
}

func climb(ctx context.Context, space *tally.Space, secrets []tally.Code, s Strategy, climbs int) tally.Code {
	c := climber{space: space, counter: tally.NewCounter(space), secrets: len(secrets), strategy: s}
	c.counter.Load(secrets)
	best := rated{secrets[0], math.MaxInt}
	climbs = min(climbs, len(secrets))
	for i := 0; i < climbs && ctx.Err() == nil; i++ {
		// Each climb begins at the best of a block of secrets from its own stretch of the sample.
		stretch := secrets[i*len(secrets)/climbs : (i+1)*len(secrets)/climbs]
		top := c.bestOf(stretch[:min(len(stretch), tally.Lanes)])
		for pause.Point(ctx) == nil {
			next := c.bestOf(c.neighbors(top.guess))
			if next.flaw >= top.flaw {
				break
			}
			top = next
		}
		if top.flaw < best.flaw {
			best = top
		}
	}
	return best.guess
}

func (c climber) neighbors(guess tally.Code) []tally.Code {
	var neighbors []tally.Code
	code := c.space.Unpack(guess)
	for peg, own := range code {
		for color := range c.space.Colors {
			if color != own && (!c.space.NoDuplicates || !slices.Contains(code, color)) {
				code[peg] = color
				neighbors = append(neighbors, tally.Pack(code))
				code[peg] = own
			}
		}
		for other := range peg {
			code[peg], code[other] = code[other], code[peg]
			neighbors = append(neighbors, tally.Pack(code))
			code[peg], code[other] = code[other], code[peg]
		}
	}
	return neighbors
}

func (c climber) bestOf(codes []tally.Code) rated {
	best := rated{flaw: math.MaxInt}
	guesses, estimate := c.space.Guesses(codes), strategy.Estimate(c.secrets)
	var weights tally.Weights
	for block := range guesses.Blocks() {
		c.counter.Count(guesses, block)
		c.counter.Weigh(estimate, &weights)
		for lane, weight := range weights {
			if flaw := c.flaw(lane, int(weight)); flaw < best.flaw {
				best = rated{guesses.At(block, lane), flaw}
			}
		}
	}
	return best
}

// flaw is the estimate for Best. For a rule it is the rule's measure, and then whether the guess
// cannot be the secret.
func (c climber) flaw(lane, estimate int) int {
	if c.strategy == Best {
		return estimate
	}
	var largest, repeats, missed int
	for reply := range c.space.Win {
		size := c.counter.Size(lane, reply)
		largest, repeats, missed = max(largest, size), repeats+max(0, size-1), missed+size
	}
	impossible := 1 - (c.secrets - missed)
	if c.strategy == Knuth {
		return 2*largest + impossible
	}
	return 2*repeats + impossible
}
