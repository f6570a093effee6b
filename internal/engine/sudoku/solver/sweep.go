package solver

import "math/bits"

// sweepFunc makes one round of deductions in at least the busy lanes. It returns the lanes that
// have no solution, and those in which it settled no cell. A quiet lane that is not dead and has no
// open cell is a solution.
type sweepFunc func(l *lanes, busy uint16) (dead, quiet uint16)

// sweepPlain is the sweep in Go. tools/asm/sudoku follows it step by step.
func sweepPlain(l *lanes, busy uint16) (dead, quiet uint16) {
	var n node
	for ; busy != 0; busy &= busy - 1 {
		lane := bits.TrailingZeros16(busy)
		l.get(lane, &n)
		wasOpen := n.open

		var settled [3]uint32
		for stack := range 3 {
			settled[stack] = n.clearSettled(stack)
			n.lockColumns(stack)
		}
		n.lockRows()
		var faults uint32
		for stack := range 3 {
			faults |= n.settleHidden(stack, settled[stack])
		}
		for r := range 3 {
			crowded, empty := n.survey(r)
			l.crowded[r][lane] = crowded
			faults |= empty
		}

		l.put(lane, &n)
		if faults != 0 {
			dead |= 1 << lane
		}
		if n.open == wasOpen {
			quiet |= 1 << lane
		}
	}
	return dead, quiet
}

// triad returns the three words in which a row crosses a stack.
func (n *node) triad(r, stack int) *[3]uint32 {
	return (*[3]uint32)(n.candidates[r][3*stack:])
}

// clearSettled takes the digits of settled cells from the open cells of their boxes, and returns
// those digits. The locks that follow take them from the rest of their rows and columns.
func (n *node) clearSettled(stack int) (settled uint32) {
	var isOpen [3][3]uint32
	for r := range 3 {
		t, open := n.triad(r, stack), n.open[r]>>(3*stack)
		a, b, c := (open&ones)*field, (open>>1&ones)*field, (open>>2&ones)*field
		settled |= t[0]&^a | t[1]&^b | t[2]&^c
		isOpen[r] = [3]uint32{a, b, c}
	}
	for r := range 3 {
		t := n.triad(r, stack)
		t[0] &^= settled & isOpen[r][0]
		t[1] &^= settled & isOpen[r][1]
		t[2] &^= settled & isOpen[r][2]
	}
	return settled
}

// lockColumns uses that a digit's three places in a stack lie in different boxes and different
// columns. It keeps a candidate only if the two other columns can take the digit in the two other
// boxes, one way round or the other. That covers pointing and claiming.
func (n *node) lockColumns(stack int) {
	top, middle, bottom := n.triad(0, stack), n.triad(1, stack), n.triad(2, stack)
	// What each column can take in the next band, and in the band after that.
	var next, last [3]uint32
	for c := range 3 {
		here := top[c] | middle[c] | bottom[c]
		next[c] = here>>fieldWidth | here<<(2*fieldWidth)
		last[c] = here>>(2*fieldWidth) | here<<fieldWidth
	}
	for c, possible := range crossings(&next, &last) {
		top[c] &= possible
		middle[c] &= possible
		bottom[c] &= possible
	}
}

// lockRows does for the rows of a band what lockColumns does for the columns of a stack.
func (n *node) lockRows() {
	var takes [3][3]uint32
	for r := range 3 {
		w := &n.candidates[r]
		takes[r] = [3]uint32{w[0] | w[1] | w[2], w[3] | w[4] | w[5], w[6] | w[7] | w[8]}
	}
	for r, others := range [3][2]int{{1, 2}, {2, 0}, {0, 1}} {
		for stack, possible := range crossings(&takes[others[0]], &takes[others[1]]) {
			t := n.triad(r, stack)
			t[0] &= possible
			t[1] &= possible
			t[2] &= possible
		}
	}
}

// crossings returns, for each of three positions, the digits that a and b can share out between
// the other two.
func crossings(a, b *[3]uint32) [3]uint32 {
	return [3]uint32{a[1]&b[2] | a[2]&b[1], a[2]&b[0] | a[0]&b[2], a[0]&b[1] | a[1]&b[0]}
}

// settleHidden leaves a cell that is its box's only place for a digit with that digit alone. It
// returns the digits that have no place in a box, or are settled there twice.
func (n *node) settleHidden(stack int, settled uint32) (faults uint32) {
	var once, twice uint32
	for r := range 3 {
		t := n.triad(r, stack)
		here := t[0] | t[1] | t[2]
		twice |= t[0]&t[1] | (t[0]|t[1])&t[2] | once&here
		once |= here
	}
	for r := range 3 {
		t := n.triad(r, stack)
		t[0] &^= twice & nonzeroFields(t[0]&^twice)
		t[1] &^= twice & nonzeroFields(t[1]&^twice)
		t[2] &^= twice & nonzeroFields(t[2]&^twice)
	}
	return allFields&^once | settled&twice
}

// nonzeroFields fills each field that is not zero.
func nonzeroFields(word uint32) uint32 {
	flags := (word + allFields) & guards
	return flags - flags>>9
}

// survey counts the candidates of each cell in a row of every band. It renews the open cells, and
// returns the crowded ones and the guards of fields with none.
func (n *node) survey(r int) (crowded, empty uint32) {
	open, filled := uint32(0), uint32(guards)
	for _, word := range &n.candidates[r] {
		// Each round sets the guard if a candidate is left, and drops the lowest.
		less := word + allFields
		filled &= less
		word &= less
		less = word + allFields
		open = (open | less&guards) >> 1
		word &= less
		less = word + allFields
		crowded = (crowded | less&guards) >> 1
	}
	n.open[r] = open
	return crowded, guards &^ filled
}
