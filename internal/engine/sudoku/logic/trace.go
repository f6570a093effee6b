package logic

import "fmt"

// trace is all that follows from one assumption, up to the first contradiction.
type trace struct {
	assumption claim
	reached    claimSet
	// absurd says that both conflict and its opposite were reached.
	absurd   bool
	conflict claim
	origins  [claimCount]origin // valid for the claims reached
}

// origin is how a claim was reached. A negative claim has one premise, its parent. A positive one
// needs all its rivals in a house, or in its own cell, to be ruled out.
type origin struct {
	parent claim
	by     house
	depth  uint8 // claims on the path through parents: never more than the whole proof has
}

// tracer follows assumptions on a board.
type tracer struct {
	// dynamic lets a mark, once ruled out, stay out: claims may then have several premises.
	dynamic bool
	// oneDigit ignores what a cell's other candidates imply.
	oneDigit bool

	trace            *trace
	candidates       [81]mask
	spots            [houseCount][9]mask
	placed, ruledOut []claim // queues
}

// follow fills t. Placements are followed before marks ruled out, and each in the order found.
func (tr *tracer) follow(b *board, assumption claim, t *trace) {
	t.assumption, t.reached, t.absurd = assumption, claimSet{}, false
	tr.trace, tr.candidates, tr.spots = t, b.candidates, b.spots
	tr.placed, tr.ruledOut = tr.placed[:0], tr.ruledOut[:0]
	tr.reach(assumption, origin{depth: 1})
	for placed, ruledOut := 0, 0; !t.absurd; {
		switch {
		case placed < len(tr.placed):
			tr.afterPlacing(tr.placed[placed])
			placed++
		case ruledOut < len(tr.ruledOut):
			tr.afterRulingOut(tr.ruledOut[ruledOut])
			ruledOut++
		default:
			return
		}
	}
}

func (tr *tracer) reach(c claim, o origin) {
	t := tr.trace
	if t.absurd || t.reached.has(c) {
		return
	}
	t.reached.add(c)
	t.origins[c] = o
	switch {
	case t.reached.has(c.opposite()):
		t.absurd, t.conflict = true, c
	case c.positive():
		tr.placed = append(tr.placed, c)
	default:
		tr.ruledOut = append(tr.ruledOut, c)
	}
}

func (tr *tracer) after(parent claim) origin {
	return origin{parent: parent, by: ownCell, depth: min(tr.trace.origins[parent].depth, 254) + 1}
}

func (tr *tracer) afterPlacing(c claim) {
	cell, digit, o := c.cell(), c.digit(), tr.after(c)
	if !tr.oneDigit {
		for other := range (tr.candidates[cell] &^ bit(digit)).each {
			tr.reach(isNot(cell, other), o)
		}
	}
	for kind, h := range &housesOf[cell] {
		for spot := range (tr.spots[h][digit] &^ spotsOf[cell][kind]).each {
			tr.reach(isNot(int(cellAt[h][spot]), digit), o)
		}
	}
}

func (tr *tracer) afterRulingOut(c claim) {
	cell, digit, o := c.cell(), c.digit(), tr.after(c)
	rest := tr.candidates[cell] &^ bit(digit)
	if rest.single() && !tr.oneDigit {
		tr.reach(is(cell, rest.first()), o)
	}
	if tr.dynamic {
		tr.candidates[cell] = rest
	}
	for kind, h := range &housesOf[cell] {
		rest := tr.spots[h][digit] &^ spotsOf[cell][kind]
		if rest.single() {
			o.by = h
			tr.reach(is(int(cellAt[h][rest.first()]), digit), o)
		}
		if tr.dynamic {
			tr.spots[h][digit] = rest
		}
	}
}

// prove appends to proof the claims that goal rests on and then goal, each after its premises.
func (t *trace) prove(b *board, goal claim, seen *claimSet, proof []claim) []claim {
	if seen.has(goal) {
		return proof
	}
	seen.add(goal)
	cell, digit, o := goal.cell(), goal.digit(), t.origins[goal]
	switch {
	case goal == t.assumption:
	case !goal.positive():
		proof = t.prove(b, o.parent, seen, proof)
	case o.by == ownCell:
		for rival := range (b.candidates[cell] &^ bit(digit)).each {
			proof = t.prove(b, isNot(cell, rival), seen, proof)
		}
	default:
		for rival := range b.placesIn(o.by, digit).without(only(cell)).each {
			proof = t.prove(b, isNot(rival, digit), seen, proof)
		}
	}
	return append(proof, goal)
}

// story tells a proof by its placements, and by the goals among the marks ruled out.
func (t *trace) story(proof []claim, goal claim) string {
	var clauses []string
	for _, c := range proof {
		switch {
		case c == t.assumption:
		case c.positive():
			clauses = append(clauses, c.forcedBy(t.origins[c].by))
		case c == goal:
			clauses = append(clauses, c.String())
		}
	}
	return fmt.Sprintf("if %s, then %s", t.assumption, joinClauses(clauses))
}
