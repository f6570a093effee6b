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
	through  [81][9]hopList // by the mark that is ruled out
	hops     []hop
	hopsFrom [claimCount]hopSpan
	sieve    sieve
	// The queue has room for every placement, and for a visit that is written and then not kept.
	queue [claimCount/2 + 1]visit
	seen  [claimCount]uint8 // 1 for the placements in the queue
}

// hopList has room for a hop within a mark's cell, and one in each of its houses.
type hopList struct {
	hops  [4]hop
	count int
}

type hopSpan struct{ start, end int32 }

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
		kind := &chainKinds[i]
		if !s.wouldKeep(kind.cycle, 0) {
			continue
		}
		starts := s.chainStarts(kind.family)
		for cell := range starts.cells().each {
			for digit := range starts.at(cell).each {
				s.searchChains(kind, is(cell, digit))
			}
		}
	}
}

// chainStarts leaves out the candidates from which no chain of a family can be the best step.
func (s *solver) chainStarts(family chainFamily) (starts marks) {
	switch family {
	case oneDigitChains:
		for digit := range starts {
			if !s.doomed(digit).none() {
				starts[digit] = s.places[digit]
			}
		}
		return starts
	case bivalueChains:
		return s.marksOf(allNine, s.bivalue)
	}
	return s.siftStarts()
}

func (c *chainSearch) from(placement claim) []hop {
	span := c.hopsFrom[placement]
	return c.hops[span.start:span.end]
}

func (s *solver) listHops() {
	c := s.chains
	var strong marks // the marks whose loss forces something
	for cell := range s.empty.each {
		for digit := range s.candidates[cell].each {
			if s.listHopsThrough(cell, digit) {
				strong[digit] = strong[digit].or(only(cell))
			}
		}
	}
	c.hops = c.hops[:0]
	for cell := range s.empty.each {
		for digit := range s.candidates[cell].each {
			start := len(c.hops)
			for other := range (s.candidates[cell] &^ bit(digit)).each {
				c.addHops(&c.through[cell][other])
			}
			for i := start; i < len(c.hops); i++ {
				c.hops[i].families = mixedChains // only those may pass from digit to digit like this
			}
			for peer := range strong[digit].and(peers[cell]).each {
				c.addHops(&c.through[peer][digit])
			}
			c.hopsFrom[is(cell, digit)] = hopSpan{int32(start), int32(len(c.hops))}
		}
	}
}

// addHops copies the whole array, which is quicker than a loop of unforeseeable length.
func (c *chainSearch) addHops(list *hopList) {
	end := len(c.hops)
	c.hops = slices.Grow(c.hops, len(list.hops))
	*(*[4]hop)(c.hops[end : end+len(list.hops)]) = list.hops
	c.hops = c.hops[:end+list.count]
}

// listHopsThrough notes what is forced when a mark is ruled out, and reports whether anything is.
func (s *solver) listHopsThrough(cell, digit int) bool {
	list := &s.chains.through[cell][digit]
	list.count = 0
	if rest := s.candidates[cell] &^ bit(digit); rest.single() {
		list.add(hop{isNot(cell, digit), is(cell, rest.first()), ownCell, bivalueChains | mixedChains})
	}
	for kind, h := range &housesOf[cell] {
		if rest := s.spots[h][digit] &^ spotsOf[cell][kind]; rest.single() {
			list.add(hop{isNot(cell, digit), is(int(cellAt[h][rest.first()]), digit), h, oneDigitChains | mixedChains})
		}
	}
	return list.count > 0
}

// add leaves out a second reason for the same hop: two cells may share both a box and a line.
func (l *hopList) add(h hop) {
	for _, listed := range l.hops[:l.count] {
		if listed.forced == h.forced {
			return
		}
	}
	l.hops[l.count] = h
	l.count++
}

// searchChains goes breadth first from a placement, for as long as a chain could be the best.
func (s *solver) searchChains(kind *chainKind, start claim) {
	c := s.chains
	c.queue[0] = visit{hop: hop{forced: start}}
	queued := 1
	for i, length := 0, 2; i < queued && s.wouldKeep(kind.cycle+lengthBonus(length), length); length += 2 {
		for level := queued; i < level; i++ {
			at := &c.queue[i]
			if kind.open != 0 && clash(at.forced, start) {
				s.offerOpenChain(kind, i, length)
			}
			for _, next := range c.from(at.forced) {
				if next.families&kind.family == 0 {
					continue
				}
				c.queue[queued] = visit{next, int16(i), at.depth + 1}
				if next.forced != start {
					// Whether a placement is new is too random for the branch predictor.
					queued += int(1 - c.seen[next.forced])
					c.seen[next.forced] = 1
				} else if i > 0 {
					s.offerCycle(kind, c.queue[queued], length)
				}
			}
		}
	}
	for i := range queued {
		c.seen[c.queue[i].forced] = 0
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
	for digit, places := range &s.places {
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
