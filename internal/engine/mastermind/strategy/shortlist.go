package strategy

import (
	"math"
	"slices"

	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// scan is the weight of every guess in one position.
type scan struct {
	guesses *tally.Guesses
	weights []tally.Weights
	least   []int // by block
}

// ranked is a guess's weight above its index in a scan, so that sorting puts the lightest first.
type ranked uint64

func (r ranked) weight() int { return int(r >> 32) }

func (sc *scan) guess(r ranked) tally.Code { return sc.guesses.Codes[uint32(r)] }

// weighAll fills the scan, and returns the most parts that any guess makes. A stopped searcher
// leaves off where it is.
func (s *Searcher) weighAll(sc *scan, secrets []tally.Code, guesses *tally.Guesses, knots []tally.Knot) (fan int) {
	blocks := guesses.Blocks()
	sc.guesses, sc.least = guesses, sc.least[:0]
	sc.weights = slices.Grow(sc.weights[:0], blocks)[:blocks]
	s.counter.Load(secrets)
	mostPossible := min(len(secrets), s.space.Win+1)
	for block := range blocks {
		if !s.count(len(secrets), guesses, block) {
			return mostPossible
		}
		if fan < mostPossible {
			fan = max(fan, len(secrets)-s.counter.Weigh(repeats, &sc.weights[block]))
		}
		sc.least = append(sc.least, s.counter.Weigh(knots, &sc.weights[block]))
	}
	return fan
}

// below yields the guesses that are lighter than *limit, which the caller may lower meanwhile.
func (sc *scan) below(limit *int, yield func(ranked)) {
	for block, least := range sc.least {
		if least >= *limit {
			continue
		}
		first := block * tally.Lanes
		for lane, weight := range sc.weights[block][:min(tally.Lanes, len(sc.guesses.Codes)-first)] {
			if int(weight) < *limit {
				yield(ranked(weight)<<32 | ranked(first+lane))
			}
		}
	}
}

// allBelow appends the guesses that are lighter than limit, lightest first.
func (sc *scan) allBelow(limit int, list []ranked) []ranked {
	sc.below(&limit, func(r ranked) { list = append(list, r) })
	slices.Sort(list)
	return list
}

// lightest appends one guess for each of the n lowest weights. Guesses of one weight mostly split
// the secrets alike, so a second one would seldom be worth its place.
func (sc *scan) lightest(n int, list []ranked) []ranked {
	limit := math.MaxInt32
	sc.below(&limit, func(r ranked) {
		i, _ := slices.BinarySearch(list, r)
		if i > 0 && list[i-1].weight() == r.weight() {
			return
		}
		list = slices.Insert(list, i, r)
		if len(list) >= n {
			list = list[:n]
			limit = list[n-1].weight()
		}
	})
	return list
}
