package logic

// This file counts a set's cells in all the houses of one kind at once, by shifts.

// tally counts to two in every bit position.
type tally struct{ some, several uint64 }

// fold adds to each position the counts that lie one and two strides above it.
func (t tally) fold(stride uint) tally {
	a, b, c := t.some, t.some>>stride, t.some>>(2*stride)
	return tally{a | b | c, a&b | c&(a|b) | t.several | t.several>>stride | t.several>>(2*stride)}
}

func (t tally) once() uint64 { return t.some &^ t.several }

// Shapes within a word. A product of a house's first cell and its shape is the whole house.
const (
	rowShape    = 0b111111111
	columnShape = 1 | 1<<9 | 1<<18 | 1<<27 | 1<<36 | 1<<45
	boxShape    = 0b111 | 0b111<<9 | 0b111<<18
	boxCorners  = 0b1001001 | 0b1001001<<27
)

// aloneInBox returns the cells that share their box with no other cell of the set.
func (c cells) aloneInBox() cells {
	top := tally{some: c.top}.fold(1).fold(9).once() & boxCorners
	bottom := tally{some: c.bottom}.fold(1).fold(9).once() & boxCorners
	return c.and(cells{top * boxShape, bottom * boxShape})
}

// boxCorners returns the first cell of each box that the set touches.
func (c cells) boxCorners() cells {
	return cells{tally{some: c.top}.fold(1).fold(9).some & boxCorners, tally{some: c.bottom}.fold(1).fold(9).some & boxCorners}
}

func (c cells) aloneInRow() cells {
	top := tally{some: c.top}.fold(1).fold(3).once() & columnShape
	bottom := tally{some: c.bottom}.fold(1).fold(3).once() & columnShape
	return c.and(cells{top * rowShape, bottom * rowShape})
}

func (c cells) aloneInColumn() cells {
	bands := tally{some: c.top}.fold(27)
	bands = tally{bands.some | c.bottom, bands.several | bands.some&c.bottom}
	columns := (bands.fold(9).once() & rowShape) * columnShape
	return c.and(cells{columns, columns})
}

func (c cells) aloneInLine() cells { return c.aloneInRow().or(c.aloneInColumn()) }

// A triad is the three cells that a box shares with a line. rowTriads and columnTriads return the
// first cell of each triad that the set touches.

func (c cells) rowTriads() cells {
	const firsts = 0b1001001 * columnShape
	return cells{tally{some: c.top}.fold(1).some & firsts, tally{some: c.bottom}.fold(1).some & firsts}
}

func (c cells) columnTriads() cells {
	const firsts = rowShape | rowShape<<27
	return cells{tally{some: c.top}.fold(9).some & firsts, tally{some: c.bottom}.fold(9).some & firsts}
}
