package solver

// Each rule gives the opponent a strategy that needs no search, and returns the most that the mover
// can score against it, or beyond if the strategy fails. Both hold only where no move is forced.
// A cell is even if it is in the top row or an even number of rows below it.

// followUp has the opponent answer each move in the cell above, and so claim every second cell to
// the top of each column. Columns in which that does not come out even are paired off: the opponent
// answers the next cell of one with the next cell of another, and we credit the mover with both.
//
// The opponent claims the even cells, as in Allis's claimeven, except in a column where its lowest
// threat is odd, where it claims the odd ones. Each such column changes who runs out of moves
// first, so their number must be odd exactly when the number of empty cells is.
func (b *narrowBoard) followUp(n *node[uint64], empty uint64) int {
	n.loopholes = 0
	odd := lowest(n.threats) &^ b.even
	uneven := uint64(count(odd)+n.empties) & 1
	if odd < uneven {
		return beyond // there is no such column to give up
	}
	odd &= odd - uneven
	claimed := (b.even ^ wholeColumns(odd)) & empty &^ b.playable(n.mover|n.other)

	// The mover shuns the cell under a claimed threat to the last, and never gets past it.
	shunned := b.upwards(n.threats & claimed >> 1)
	reach := (n.mover | empty) &^ claimed &^ (shunned & (shunned << 1))
	if n.loopholes = count(lines(reach, 1) | sidewaysLines(reach)); n.loopholes > 0 {
		return beyond
	}

	// The opponent wins with at least the shunned cells, or the cells above its line, to spare.
	win, theirs := count(shunned)/2, n.other|claimed
	switch level := lines(theirs, across); {
	case level&b.under[4] != 0:
		win = max(win, 3)
	case level&b.under[2] != 0:
		win = max(win, 2)
	case sidewaysLines(theirs) != 0:
		win = max(win, 1)
	}
	return -win
}

// stall has the opponent stay out of each column from just under the mover's lowest threat, except
// to answer there in the cell above, and block upright lines as they come. If the mover has no line
// without the cells so guarded, it cannot win until the rest of the board is full.
func (b *narrowBoard) stall(n *node[uint64], empty, own uint64) int {
	first := lowest(own)
	guarded := b.upwards(first&b.even)&b.even | b.upwards(first&^b.even)&^b.even
	unreached := b.upwards(own & n.threats << 1) // above a threat of both sides
	reach := (n.mover | empty) &^ guarded &^ unreached

	// An upright line that ends just under a threat cannot be blocked at its last cell.
	upright := n.mover & (n.mover >> 1) & (reach >> 2) & (reach >> 3) & (first >> 4)
	if upright|sidewaysLines(reach) != 0 {
		return beyond
	}
	avoided := count(b.upwards(first >> 1))
	if count(first) == 1 && (n.empties-avoided)%2 == 0 {
		return 0 // it is the mover who runs out of other moves
	}
	return avoided / 2
}
