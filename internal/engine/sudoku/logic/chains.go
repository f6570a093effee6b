package logic

import (
	"fmt"
	"slices"
	"strings"
)

// hop is two links of a chain: a placement rules out a mark, and that forces another placement.
type hop struct {
	ruledOut, forced claim
	by               house // or ownCell
	families         chainFamily
}

// chainFamily is a set of the kinds of chain in which a hop may occur.
type chainFamily uint8

const (
	oneDigitChains chainFamily = 1 << iota
	bivalueChains
	mixedChains
)

// chainKinds are searched in this order. A chain that closes into a cycle is rated from cycle up,
// and one that refutes its own start from open up; bivalue chains count only as cycles.
var chainKinds = [...]chainKind{
	{XChain, oneDigitChains, 65, 66},
	{YChain, bivalueChains, 65, 0},
	{ForcingChain, mixedChains, 70, 70},
}

type chainKind struct {
	technique   Technique
	family      chainFamily
	cycle, open Rating
}

// chainSearch finds the shortest chain in which each claim follows from the one before it alone.
type chainSearch struct {
	hops     []hop
	hopsFrom [claimCount]struct{ start, end int32 }
	queue    []visit
}

// visit is a placement reached from the start of a search.
type visit struct {
	hop
	parent, depth int16
}

func (s *solver) simpleChains() {
	if s.chains == nil {
		s.chains = new(chainSearch)
	}
	s.survey()
	s.listHops()
	for i := range chainKinds {
		for cell := range s.empty.each {
			for digit := range s.candidates[cell].each {
				s.searchChains(&chainKinds[i], is(cell, digit))
			}
		}
	}
}

func (s *solver) listHops() {
	c := s.chains
	c.hops = c.hops[:0]
	for cell := range s.empty.each {
		for digit := range s.candidates[cell].each {
			from := &c.hopsFrom[is(cell, digit)]
			from.start = int32(len(c.hops))
			for other := range (s.candidates[cell] &^ bit(digit)).each {
				s.listHopsThrough(cell, other, mixedChains)
			}
			for peer := range s.places[digit].and(peers[cell]).each {
				s.listHopsThrough(peer, digit, oneDigitChains|bivalueChains|mixedChains)
			}
			from.end = int32(len(c.hops))
		}
	}
}

// listHopsThrough adds what is forced when a mark is ruled out.
func (s *solver) listHopsThrough(cell, digit int, families chainFamily) {
	c := s.chains
	if rest := s.candidates[cell] &^ bit(digit); rest.single() {
		c.hops = append(c.hops, hop{isNot(cell, digit), is(cell, rest.first()), ownCell, families &^ oneDigitChains})
	}
	for kind, h := range housesOf[cell] {
		if rest := s.spots[h][digit] &^ spotsOf[cell][kind]; rest.single() {
			forced := is(int(cellAt[h][rest.first()]), digit)
			c.hops = append(c.hops, hop{isNot(cell, digit), forced, h, families &^ bivalueChains})
		}
	}
}

// searchChains goes breadth first from a placement, for as long as a chain could be the best.
func (s *solver) searchChains(kind *chainKind, start claim) {
	c := s.chains
	var seen claimSet
	c.queue = append(c.queue[:0], visit{hop: hop{forced: start}})
	for i := 0; i < len(c.queue); i++ {
		at := c.queue[i]
		length := 2*int(at.depth) + 2
		if !s.wouldKeep(kind.cycle+lengthBonus(length), length) {
			return
		}
		if kind.open != 0 && clash(at.forced, start) {
			s.offerOpenChain(kind, i, length)
		}
		from := c.hopsFrom[at.forced]
		for _, next := range c.hops[from.start:from.end] {
			switch {
			case next.families&kind.family == 0 || seen.has(next.forced):
			case next.forced != start:
				seen.add(next.forced)
				c.queue = append(c.queue, visit{next, int16(i), at.depth + 1})
			case i > 0:
				s.offerCycle(kind, visit{next, int16(i), at.depth + 1}, length)
			}
		}
	}
}

// clash reports whether two placements exclude each other.
func clash(a, b claim) bool {
	if a.cell() == b.cell() {
		return a != b
	}
	return a.digit() == b.digit() && peers[a.cell()].has(b.cell())
}

// clashOf words the clash of two placements.
func clashOf(a, b claim) string {
	if a.cell() != b.cell() {
		for h := range only(a.cell()).or(only(b.cell())).housesAround {
			return fmt.Sprintf("two %ds in %s", a.digit()+1, h)
		}
	}
	return "two digits in " + cellName(a.cell())
}

func (s *solver) offerOpenChain(kind *chainKind, end, length int) {
	c := s.chains
	start := c.queue[0].forced
	d := deduction{technique: kind.technique, rating: kind.open + lengthBonus(length), rank: length}
	d.pattern = c.cellsTo(c.queue[end])
	d.conclude(start.opposite())
	s.offer(&d, func() string { return c.story(c.queue[end]) + ". That puts " + clashOf(start, c.queue[end].forced) })
}

// offerCycle uses a chain that returns to its start. Either all its placements hold or all the
// marks that they rule out do, so a mark that sees one of each is false.
func (s *solver) offerCycle(kind *chainKind, last visit, length int) {
	c := s.chains
	var forwards, backwards marks
	for at := last; at.depth > 0; at = c.queue[at.parent] {
		forwards[at.forced.digit()] = forwards[at.forced.digit()].or(peers[at.forced.cell()])
		backwards[at.ruledOut.digit()] = backwards[at.ruledOut.digit()].or(peers[at.ruledOut.cell()])
	}
	d := deduction{technique: kind.technique, rating: kind.cycle + lengthBonus(length), rank: length, pattern: c.cellsTo(last)}
	for digit, places := range s.places {
		d.removals[digit] = places.and(forwards[digit]).and(backwards[digit]).without(d.pattern)
	}
	s.offer(&d, func() string {
		return c.story(last) + ". That closes a ring, so either all those digits stand, or all that they rule out do. " +
			"A candidate that is lost both ways is false"
	})
}

func (c *chainSearch) cellsTo(last visit) cells {
	set := only(c.queue[0].forced.cell())
	for at := last; at.depth > 0; at = c.queue[at.parent] {
		set = set.or(only(at.forced.cell())).or(only(at.ruledOut.cell()))
	}
	return set
}

func (c *chainSearch) story(last visit) string {
	var clauses []string
	for at := last; at.depth > 0; at = c.queue[at.parent] {
		if at.by == ownCell {
			clauses = append(clauses, fmt.Sprintf("%s but %d", at.ruledOut, at.forced.digit()+1))
		} else {
			clauses = append(clauses, fmt.Sprintf("%s, so %s", at.ruledOut, at.forced.forcedBy(at.by)))
		}
	}
	slices.Reverse(clauses)
	return fmt.Sprintf("suppose that %s. Then %s", c.queue[0].forced, strings.Join(clauses, "; "))
}
