package tally

import (
	"math"
	"slices"

	"github.com/parlor/parlor/internal/engine/mastermind"
)

const (
	// MaxSecrets is the most that a Counter takes, since it counts in 16 bits.
	MaxSecrets = math.MaxUint16
	// chunk is how many secrets the vector code counts in bytes before it widens the counts.
	chunk = math.MaxUint8
	// sizeRows is the replies other than the win, rounded up to the seven that one pass counts.
	sizeRows = 49
)

// Knot is a bend in the weight of a part: each secret beyond the first At adds Slope. Every convex
// weight is a sum of knots, and a knot costs the vector code one saturating subtraction.
type Knot struct{ At, Slope uint32 }

// Weight returns the weight of one part.
func Weight(knots []Knot, size int) int {
	weight := 0
	for _, knot := range knots {
		weight += int(knot.Slope) * max(0, size-int(knot.At))
	}
	return weight
}

// Weights holds a weight for each guess of a block.
type Weights [Lanes]uint32

// spread is a secret in the form that the vector code broadcasts.
type spread struct {
	counts [16]uint8                  // by color
	colors [mastermind.MaxPegs]uint32 // by peg, in each of the four bytes
}

// scratch is allocated by itself, which aligns its rows with cache lines.
type scratch struct {
	sizes   [sizeRows][Lanes]uint16
	replies [chunk][Lanes]uint8
}

// Counter splits one set of secrets by block after block of guesses. It serves one goroutine.
type Counter struct {
	*scratch
	space   *Space
	path    path
	secrets []Code
	spreads []spread
}

// NewCounter returns a counter that uses the widest vectors of this processor.
func NewCounter(space *Space) *Counter {
	return &Counter{scratch: new(scratch), space: space, path: paths()[0]}
}

// Load sets the secrets: 1 to MaxSecrets of them.
func (c *Counter) Load(secrets []Code) {
	c.secrets = secrets
	if c.path == plain {
		return
	}
	c.spreads = slices.Grow(c.spreads[:0], len(secrets))[:len(secrets)]
	for i, secret := range secrets {
		s := &c.spreads[i]
		s.counts = [16]uint8{}
		for peg := range c.space.Pegs {
			color := c.space.Color(secret, peg)
			s.counts[color]++
			s.colors[peg] = uint32(color) * 0x01010101
		}
	}
}

// Count splits the secrets by each guess of a block, for Weigh and Size to read.
func (c *Counter) Count(guesses *Guesses, block int) {
	if c.path == plain {
		c.countPlainly(guesses, block)
	} else {
		c.countVectors(&guesses.columns[block*c.space.Pegs])
	}
}

// Weigh adds up the weights of each guess's parts, leaving out the win, and returns the least sum.
// There must be at least one knot.
func (c *Counter) Weigh(knots []Knot, weights *Weights) int {
	if c.path == plain {
		return c.weighPlainly(knots, weights)
	}
	return c.weighVectors(knots, weights)
}

// Size returns how many secrets give a reply other than the win to the guess in a lane.
func (c *Counter) Size(lane, reply int) int { return int(c.sizes[reply][lane]) }

func (c *Counter) countPlainly(guesses *Guesses, block int) {
	for lane := range Lanes {
		sizes := c.space.Sizes(c.secrets, guesses.At(block, lane))
		for reply, size := range sizes[:c.space.Win] {
			c.sizes[reply][lane] = uint16(size)
		}
	}
}

func (c *Counter) weighPlainly(knots []Knot, weights *Weights) int {
	*weights = Weights{}
	for reply := range c.space.Win {
		for lane, size := range &c.sizes[reply] {
			weights[lane] += uint32(Weight(knots, int(size)))
		}
	}
	return int(slices.Min(weights[:]))
}

// path is a way to count. All give the same results.
type path string

const plain path = "plain"
