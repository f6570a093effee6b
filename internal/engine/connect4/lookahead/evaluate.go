package lookahead

// What a side's prospects are worth. A threat is an empty cell that would complete a line.
const (
	openSingleValue    = 2  // a line with an own stone and none of the opponent's
	openPairValue      = 5  // more, if it has two
	threatValue        = 14 // a threat that does not lie right above the opponent's
	lateThreatValue    = 60 // more, for each column whose lowest threat is own and in a row that falls to us
	stackedThreatValue = 90 // more, for a threat right above an own one: blocking one opens the other
)

// evaluate guesses the worth of a quiet node to its mover. Most games between careful players are
// decided when the board fills up and somebody must play below a threat, so a threat counts
// above all for the row that it is in.
func (b *board) evaluate(n *node) int {
	opponent := n.occupied.Xor(n.mover)
	chances := b.threats(n.mover, n.occupied)
	lowest := b.lowestOfEachColumn(chances.Or(n.dangers))
	side := n.stones % 2
	return b.openLines(n.mover, opponent) - b.openLines(opponent, n.mover) +
		threatWorth(chances, n.dangers, lowest.And(b.lateRows[side])) -
		threatWorth(n.dangers, chances, lowest.And(b.lateRows[1-side]))
}

func threatWorth(own, others, decisive cells) int {
	own = own.AndNot(others.Shl(1))
	return threatValue*own.Count() +
		lateThreatValue*own.And(decisive).Count() +
		stackedThreatValue*own.And(own.Shl(1)).Count()
}

// lowestOfEachColumn works by a carry that runs up each column's gaps and stops at its first cell.
func (b *board) lowestOfEachColumn(set cells) cells {
	return b.all.AndNot(set).Add(b.bottom).And(set)
}

// openLines values the lines that the own stones have begun and can still complete. Upright lines
// are left out, because they are blocked at no cost.
func (b *board) openLines(own, others cells) int {
	free := b.all.AndNot(others)
	worth := 0
	for _, step := range b.steps[1:] {
		freePairs := free.And(free.Shr(step))
		open := freePairs.And(freePairs.Shr(2 * step))
		either, both := own.Or(own.Shr(step)), own.And(own.Shr(step))
		one := either.Or(either.Shr(2 * step))
		two := both.Or(both.Shr(2 * step)).Or(either.And(either.Shr(2 * step)))
		worth += openSingleValue*open.And(one).Count() + openPairValue*open.And(two).Count()
	}
	return worth
}
