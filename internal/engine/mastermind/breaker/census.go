package breaker

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/pause"
)

// A census counts the codes that fit some rows without listing them: 8 x 12 has 430 million.
//
// A reply's exact and partial pegs together depend only on a code's colors, not on their order. So
// the census first finds the bags of colors that fit those sums, of at most 75,582, and then counts
// the orders of each bag that give every row its exact pegs. Different bags soon come down to the
// same colors left and the same exact pegs owed, and those counts are remembered.
type census struct {
	space *tally.Space
	// hits has a bit for each row whose guess has this color at this peg.
	hits [mastermind.MaxPegs][mastermind.MaxColors]uint32
	owed debts
	bags []bag
	// upTo is the number of codes in the bags counted so far, up to and including each.
	upTo []int
	memo map[remainder]int32
}

// maxRemembered keeps the memo below about 40 MB.
const maxRemembered = 400_000

// bag holds a nibble for each color: how many pegs have it.
type bag uint64

func (b bag) count(color int) int { return int(b >> (4 * color) & 15) }

func one(color int) bag { return 1 << (4 * color) }

// debts has, at each index i, a bit for each row that is owed more than i exact pegs.
type debts [mastermind.MaxPegs]uint32

// remainder is what is left of a code once its first pegs are placed.
type remainder struct {
	colors bag
	owed   debts
}

func newCensus(space *tally.Space, rows []mastermind.Row) *census {
	c := &census{space: space, memo: map[remainder]int32{}}
	guesses := make([]bag, len(rows))
	var shared [mastermind.MaxGuesses]int8
	for i, row := range rows {
		for peg, color := range row.Guess {
			c.hits[peg][color] |= 1 << i
			guesses[i] += one(color)
		}
		for n := range row.Exact {
			c.owed[n] |= 1 << i
		}
		shared[i] = int8(row.Exact + row.Partial)
	}
	c.findBags(guesses, 0, 0, space.Pegs, shared)
	// In a random order, the first bags are a fair sample if the count is cut short.
	chance.FromInt(0).Rand().Shuffle(len(c.bags), func(i, j int) { c.bags[i], c.bags[j] = c.bags[j], c.bags[i] })
	return c
}

// findBags adds pegs of this color or higher to a bag, until it shares with each guess as many more
// as it must.
func (c *census) findBags(guesses []bag, b bag, color, pegs int, shared [mastermind.MaxGuesses]int8) {
	for _, missing := range shared[:len(guesses)] {
		if missing < 0 || int(missing) > pegs {
			return
		}
	}
	if pegs == 0 {
		c.bags = append(c.bags, b)
		return
	}
	for ; color < c.space.Colors; color++ {
		if c.space.NoDuplicates && b.count(color) > 0 {
			continue
		}
		rest := shared
		for i, guess := range guesses {
			if guess.count(color) > b.count(color) {
				rest[i]--
			}
		}
		c.findBags(guesses, b+one(color), color, pegs-1, rest)
	}
}

// take counts bags until it has found enough codes or the context ends. It counts a few even then,
// so that a late call on an easy board still finds a code.
func (c *census) take(ctx context.Context, enough int) {
	const atLeast = 8
	for !c.complete() && c.found() < enough && (len(c.upTo) < atLeast || pause.Point(ctx) == nil) {
		c.upTo = append(c.upTo, c.found()+c.orders(remainder{c.bags[len(c.upTo)], c.owed}, 0))
	}
}

func (c *census) complete() bool { return len(c.upTo) == len(c.bags) }

func (c *census) found() int {
	if len(c.upTo) == 0 {
		return 0
	}
	return c.upTo[len(c.upTo)-1]
}

// estimate is the count if that is complete.
func (c *census) estimate() int {
	return int(min(int64(c.found())*int64(len(c.bags))/int64(len(c.upTo)), int64(c.space.Size())))
}

// orders counts the ways to place the remaining colors from a peg on.
func (c *census) orders(r remainder, peg int) int {
	left := c.space.Pegs - peg
	if left == 0 {
		return 1
	}
	worthRemembering := left > 2
	if worthRemembering {
		if n, ok := c.memo[r]; ok {
			return int(n)
		}
	}
	n := 0
	for color := range c.space.Colors {
		if r.colors.count(color) > 0 {
			if rest, ok := c.place(r, peg, color); ok {
				n += c.orders(rest, peg+1)
			}
		}
	}
	if worthRemembering && len(c.memo) < maxRemembered {
		c.memo[r] = int32(n)
	}
	return n
}

// place puts a color at a peg, unless that gives a row too many exact pegs or leaves it too few.
func (c *census) place(r remainder, peg, color int) (remainder, bool) {
	hit := c.hits[peg][color]
	if hit&^r.owed[0] != 0 {
		return r, false
	}
	left := c.space.Pegs - peg - 1
	for i := range left {
		r.owed[i] = r.owed[i]&^hit | r.owed[i+1]&hit
	}
	r.owed[left] &^= hit
	r.colors -= one(color)
	return r, r.owed[left] == 0
}

// nth returns one of the codes found, for n below found.
func (c *census) nth(n int) tally.Code {
	i, _ := slices.BinarySearch(c.upTo, n+1)
	if i > 0 {
		n -= c.upTo[i-1]
	}
	var code tally.Code
	r := remainder{c.bags[i], c.owed}
	for peg := range c.space.Pegs {
		for color := range c.space.Colors {
			if r.colors.count(color) == 0 {
				continue
			}
			rest, ok := c.place(r, peg, color)
			if !ok {
				continue
			}
			if orders := c.orders(rest, peg+1); n >= orders {
				n -= orders
				continue
			}
			code, r = code.Append(color), rest
			break
		}
	}
	return code
}
