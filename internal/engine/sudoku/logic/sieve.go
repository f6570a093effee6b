package logic

import (
	"math/bits"
	"slices"
)

// Searching for the shortest mixed chain from every candidate is slow. The sieve first follows the
// hops from all candidates at once, as bit sets, and finds the few starts from which the search can win.

// maxSifted is the most candidates that the sieve takes. A proper puzzle seldom has more.
const maxSifted = 256

// nodeSet is a set of candidates, by their numbers in the sieve.
type nodeSet struct{ a, b, c, d uint64 }

var nodeAlone = func() (sets [maxSifted]nodeSet) {
	for i := range 64 {
		sets[i].a, sets[64+i].b, sets[128+i].c, sets[192+i].d = 1<<i, 1<<i, 1<<i, 1<<i
	}
	return sets
}()

func (n nodeSet) or(o nodeSet) nodeSet  { return nodeSet{n.a | o.a, n.b | o.b, n.c | o.c, n.d | o.d} }
func (n nodeSet) and(o nodeSet) nodeSet { return nodeSet{n.a & o.a, n.b & o.b, n.c & o.c, n.d & o.d} }
func (n nodeSet) meets(o nodeSet) bool  { return n.a&o.a|n.b&o.b|n.c&o.c|n.d&o.d != 0 }
func (n nodeSet) has(node uint8) bool   { return n.meets(nodeAlone[node]) }

func (n nodeSet) each(yield func(uint8) bool) {
	for i, word := range [...]uint64{n.a, n.b, n.c, n.d} {
		for ; word != 0; word &= word - 1 {
			if !yield(uint8(64*i + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

type sieve struct {
	placements []claim // by number, in ascending order
	numbers    [claimCount]uint8
	ofDigit    [9]nodeSet
	// clashing holds the candidates that each one excludes.
	clashing [maxSifted]nodeSet
	// reach[k] holds what each candidate forces within k hops.
	reach [][maxSifted]nodeSet
}

// siftStarts returns the starts of every mixed chain that can be the best step.
func (s *solver) siftStarts() (starts marks) {
	if s.wanted != nil || s.places.count() > maxSifted {
		return s.places
	}
	c := s.chains
	v := &c.sieve
	v.number(&s.board)
	shortest, first := 0, -1
	for first < 0 {
		if !v.extend(c) {
			return starts // no candidate refutes itself, not even the victim of a cycle
		}
		shortest++
		first = v.firstRefuted()
	}
	v.extend(c)
	for node := range v.cycleStarts(c, shortest).or(nodeAlone[first]).each {
		start := v.placements[node]
		starts[start.digit()] = starts[start.digit()].or(only(start.cell()))
	}
	return starts
}

func (v *sieve) number(b *board) {
	var inCell [81]nodeSet
	var inHouse [houseCount]nodeSet
	v.placements, v.ofDigit = v.placements[:0], [9]nodeSet{}
	for cell := range b.empty.each {
		for digit := range b.candidates[cell].each {
			node := uint8(len(v.placements))
			v.placements, v.numbers[is(cell, digit)] = append(v.placements, is(cell, digit)), node
			inCell[cell], v.ofDigit[digit] = inCell[cell].or(nodeAlone[node]), v.ofDigit[digit].or(nodeAlone[node])
		}
		for _, h := range &housesOf[cell] {
			inHouse[h] = inHouse[h].or(inCell[cell])
		}
	}
	for node, placement := range v.placements {
		cell, self := placement.cell(), nodeAlone[node]
		in := &housesOf[cell]
		near := inHouse[in[box]].or(inHouse[in[row]]).or(inHouse[in[column]]).and(v.ofDigit[placement.digit()]).or(inCell[cell])
		v.clashing[node] = nodeSet{near.a &^ self.a, near.b &^ self.b, near.c &^ self.c, near.d &^ self.d}
	}
	v.reach = append(v.reach[:0], nodeAlone)
}

// extend adds the reach of one more hop, and reports whether that is any further.
func (v *sieve) extend(c *chainSearch) (grew bool) {
	v.reach = slices.Grow(v.reach, 1)[:len(v.reach)+1]
	before, after := &v.reach[len(v.reach)-2], &v.reach[len(v.reach)-1]
	for node, placement := range v.placements {
		reach := before[node]
		for _, next := range c.from(placement) {
			reach = reach.or(before[v.numbers[next.forced]])
		}
		after[node], grew = reach, grew || reach != before[node]
	}
	return grew
}

// firstRefuted returns the first candidate that reaches one which it excludes, or -1.
func (v *sieve) firstRefuted() int {
	reach := &v.reach[len(v.reach)-1]
	for node := range v.placements {
		if reach[node].meets(v.clashing[node]) {
			return node
		}
	}
	return -1
}

// cycleStarts returns the candidates that may lie on a cycle which does as well as the shortest open
// chain, of so many hops. Such a cycle has at most one hop more. Its victim hops to an entry on it,
// and is refuted by an exit further round, no sooner than by the shortest open chain. So the rest
// of the cycle, from the exit to the entry, has just one hop or two.
func (v *sieve) cycleStarts(c *chainSearch, shortest int) (starts nodeSet) {
	far := &v.reach[shortest]
	var entries nodeSet
	for node, victim := range v.placements {
		exits := v.clashing[node].and(v.ofDigit[victim.digit()])
		if !v.reach[shortest+1][node].meets(exits) {
			continue
		}
		for _, next := range c.from(victim) {
			entry := v.numbers[next.forced]
			for exit := range far[entry].and(exits).each {
				if v.reach[1][exit].has(entry) || v.reach[2][exit].has(entry) && v.reach[shortest-1][entry].has(exit) {
					entries = entries.or(nodeAlone[entry])
				}
			}
		}
	}
	for entry := range entries.each {
		for node := range far[entry].each {
			if far[node].has(entry) {
				starts = starts.or(nodeAlone[node])
			}
		}
	}
	return starts
}
