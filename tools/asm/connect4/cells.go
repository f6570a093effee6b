package main

// The steps from a cell to its neighbours.
const (
	up     = 1
	across = 8
)

var sideways = [...]int{across - 1, across, across + 1}

// negateColumns gives, for a set with at most one cell in each column, that cell and all above it.
func (g *generator) negateColumns(cells vec) vec { return binary(asm.VPSUBB, g.zero, cells) }

func (g *generator) lowest(cells vec) vec { return and(cells, g.negateColumns(cells)) }

func (g *generator) wholeColumns(cells vec) vec {
	return g.negateColumns(binary(asm.VPMINUB, cells, g.constant("bottom")))
}

// halves returns two sets that share the first cell of each line in one direction.
func halves(cells vec, step int) (first, second vec) {
	pairs := and(cells, shr(cells, step))
	return pairs, shr(pairs, 2*step)
}

func lines(cells vec, step int) vec {
	first, second := halves(cells, step)
	return and(first, second)
}
