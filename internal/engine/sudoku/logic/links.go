package logic

import (
	"fmt"
	"strings"
)

// link is a strong link: a house's places for a digit, split into two ends of which one must hold
// it. An end of several cells, all in one box and one line, is a group. Each link is listed in both
// directions.
type link struct {
	house    house
	from, to cells
	// seesFrom and seesTo are the digit's places that see the whole of an end.
	seesFrom, seesTo cells
	grouped          bool
}

func (l *link) cells() cells { return l.from.or(l.to) }

// linkSearch joins strong links on one digit end to end. If the first end lacks the digit the last
// has it, so no cell that sees both can.
type linkSearch struct {
	digit, length int
	all           []link
	path          []*link
}

// strongLinks finds the easiest chain of length links, and of those the one that removes most.
func (s *solver) strongLinks(length int) {
	search := &s.links
	for digit, places := range s.places {
		if places.count() <= 2*length || !s.unsettledDigits().has(digit) || s.doomed(digit).none() {
			continue
		}
		search.digit, search.length = digit, length
		search.collect(places)
		for i := range search.all {
			if first := &search.all[i]; !first.seesFrom.none() {
				search.path = append(search.path[:0], first)
				s.extendLinks(first.cells())
			}
		}
	}
}

func (ls *linkSearch) collect(places cells) {
	ls.all = ls.all[:0]
	for h := range houseCount {
		inside := places.and(houseCells[h])
		if inside.count() < 2 {
			continue
		}
		if h.kind() == box {
			ls.splitBox(h, inside, places)
			continue
		}
		from := inside.and(houseCells[housesOf[inside.first()][box]])
		if inside.count() == 2 {
			from = only(inside.first())
		}
		if to := inside.without(from); inOne(box, to) {
			ls.add(h, from, to, places)
		}
	}
}

// splitBox adds the ways in which a box's places lie on two lines.
func (ls *linkSearch) splitBox(h house, inside, places cells) {
	if inOne(row, inside) || inOne(column, inside) {
		return
	}
	start := len(ls.all)
	for _, spot := range [...]int{0, 4, 8} { // the diagonal meets each row and column of the box
		for _, line := range housesOf[cellAt[h][spot]][row:] {
			from := inside.and(houseCells[line])
			to := inside.without(from)
			if !from.none() && (inOne(row, to) || inOne(column, to)) && !ls.listed(start, from) {
				ls.add(h, from, to, places)
			}
		}
	}
}

func (ls *linkSearch) listed(start int, from cells) bool {
	for i := start; i < len(ls.all); i++ {
		if ls.all[i].from == from {
			return true
		}
	}
	return false
}

// inOne reports whether the set has cells, and all in one house of the kind.
func inOne(kind int, set cells) bool {
	return !set.none() && set.within(houseCells[housesOf[set.first()][kind]])
}

func (ls *linkSearch) add(h house, from, to, places cells) {
	outside := places.without(houseCells[h])
	seesFrom, seesTo := seeingAll(from).and(outside), seeingAll(to).and(outside)
	if seesFrom.none() || seesTo.none() {
		return
	}
	grouped := from.or(to).count() > 2
	ls.all = append(ls.all, link{h, from, to, seesFrom, seesTo, grouped}, link{h, to, from, seesTo, seesFrom, grouped})
}

func (s *solver) extendLinks(used cells) {
	search := &s.links
	depth := len(search.path)
	last := search.path[depth-1]
	if depth == search.length {
		s.offerLinks(used)
		return
	}
	reach := last.seesTo.without(used)
	for i := range search.all {
		if next := &search.all[i]; next.from.within(reach) && !next.to.meets(used) {
			search.path = append(search.path[:depth], next)
			s.extendLinks(used.or(next.cells()))
		}
	}
}

func (s *solver) offerLinks(used cells) {
	path := s.links.path
	first, last := path[0], path[len(path)-1]
	victims := first.seesFrom.and(last.seesTo)
	ring := first.from.within(last.seesTo)
	if ring {
		// In a closed ring the digit is on one side of every joint.
		for i, l := range path[1:] {
			victims = victims.or(path[i].seesTo.and(l.seesFrom))
		}
	}
	if victims = victims.without(used); victims.none() {
		return
	}
	d := deduction{pattern: used, rank: -victims.count(), removals: s.marksOf(bit(s.links.digit), victims)}
	d.technique, d.rating = rateLinks(path)
	s.offer(&d, func() string { return s.links.reason(ring) })
}

// rateLinks adds a tenth for a link in a box and one for mixing rows with columns, or three for
// any group.
func rateLinks(path []*link) (Technique, Rating) {
	var kinds mask
	grouped := false
	for _, l := range path {
		kinds |= bit(l.house.kind())
		grouped = grouped || l.grouped
	}
	var extra Rating
	if kinds.has(box) {
		extra++
	}
	if kinds.has(row) && kinds.has(column) {
		extra++
	}
	if grouped {
		extra = 3
	}
	switch {
	case len(path) == 4:
		return FourStrongLinks, FourStrongLinks.rating() + extra
	case len(path) == 3:
		return ThreeStrongLinks, ThreeStrongLinks.rating() + extra
	case grouped:
		return GroupedStrongLinks, GroupedStrongLinks.rating()
	case kinds.has(box):
		return TurbotFish, TurbotFish.rating()
	case extra > 0:
		return Kite, Kite.rating()
	}
	return Skyscraper, Skyscraper.rating()
}

func (ls *linkSearch) reason(ring bool) string {
	var links, walk []string
	for _, l := range ls.path {
		links = append(links, fmt.Sprintf("%s or %s in %s", l.from.group(), l.to.group(), l.house))
		walk = append(walk, "not in "+l.from.group(), "in "+l.to.group())
	}
	first, last := ls.path[0], ls.path[len(ls.path)-1]
	outcome := "Either way, " + oneOf(first.from.or(last.to), ls.digit)
	if ring {
		outcome = fmt.Sprintf("That sees %s, which closes a ring: wherever two links meet, one of the two ends has the %d", first.from.group(), ls.digit+1)
	}
	return fmt.Sprintf("the digit %d can go only in %s. If it is %s, it is %s. %s",
		ls.digit+1, joinClauses(links), walk[0], strings.Join(walk[1:], ", hence "), outcome)
}
