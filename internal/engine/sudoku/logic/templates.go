package logic

// A template is one way to give a digit its place in every house that lacks it. A place that lies in
// no template is doomed. Whatever argues about one digit alone (fish, strong links, X-chains and
// Nishio) can only remove doomed places, and most digits have none, so those searches skip them.

// digitFate remembers the doomed places of one digit, for as long as its places stay the same.
type digitFate struct{ places, doomed cells }

// doomed returns the places of a digit that lie in no template.
func (s *solver) doomed(digit int) cells {
	fate := &s.fates[digit]
	if places := s.places[digit]; fate.places != places {
		*fate = digitFate{places, doomedAmong(places)}
	}
	return fate.doomed
}

func doomedAmong(places cells) (doomed cells) {
	// The boxes that lack the digit are those in which it has a place.
	boxes := places.boxCorners()
	for unproved := places; !unproved.none(); {
		cell := unproved.first()
		here := only(cell)
		template, ok := completeTemplate(places.without(doomed).without(peers[cell]), unproved, boxes)
		if !ok {
			template, doomed = here, doomed.or(here)
		}
		unproved = unproved.without(template)
	}
	return doomed
}

// completeTemplate picks one of the open places in each of some boxes, so that no two see each other.
// It tries the preferred places first.
func completeTemplate(open, preferred, boxes cells) (template cells, ok bool) {
	for open.boxCorners() == boxes {
		forced := open.aloneInBox().without(template)
		if forced.none() {
			break
		}
		for cell := range forced.each {
			open = open.without(peers[cell])
		}
		template = template.or(forced)
	}
	if open.boxCorners() != boxes {
		return cells{}, false
	}
	if open == template {
		return template, true
	}
	choices := open.without(template)
	if choices.meets(preferred) {
		choices = choices.and(preferred)
	}
	cell := choices.first()
	if template, ok := completeTemplate(open.without(peers[cell]), preferred, boxes); ok {
		return template, true
	}
	return completeTemplate(open.without(only(cell)), preferred, boxes)
}
