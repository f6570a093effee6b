package logic

import "github.com/parlor/parlor/internal/engine/sudoku"

// board is a grid with pencil marks, kept both by cell and by digit. A filled cell has none.
type board struct {
	empty      cells
	candidates [81]mask
	places     marks
	filled     [9]cells // the cells that hold each digit

	// The rest is derived by survey, because singles do without it.
	surveyed marks               // the places that it last saw
	spots    [houseCount][9]mask // where in a house each digit can go
	bivalue  cells               // cells with two candidates
}

func (b *board) load(grid *sudoku.Grid) {
	*b = board{}
	var taken [houseCount]mask
	var blocked [9]cells
	for cell, given := range grid {
		if given == 0 {
			b.empty = b.empty.or(only(cell))
			continue
		}
		digit := int(given - 1)
		b.filled[digit] = b.filled[digit].or(only(cell))
		blocked[digit] = blocked[digit].or(peers[cell])
		in := &housesOf[cell]
		taken[in[box]] |= bit(digit)
		taken[in[row]] |= bit(digit)
		taken[in[column]] |= bit(digit)
	}
	for cell := range b.empty.each {
		in := &housesOf[cell]
		b.candidates[cell] = allNine &^ (taken[in[box]] | taken[in[row]] | taken[in[column]])
	}
	for digit := range b.places {
		b.places[digit] = b.empty.without(blocked[digit])
	}
}

func (b *board) place(cell, digit int) {
	here := only(cell)
	b.empty = b.empty.without(here)
	b.filled[digit] = b.filled[digit].or(here)
	b.candidates[cell] = 0
	for d := range b.places {
		b.places[d] = b.places[d].without(here)
	}
	b.remove(digit, b.places[digit].and(peers[cell]))
}

func (b *board) remove(digit int, from cells) {
	b.places[digit] = b.places[digit].without(from)
	for cell := range from.each {
		b.candidates[cell] &^= bit(digit)
	}
}

// survey brings spots and bivalue up to date.
func (b *board) survey() {
	var once, twice, thrice cells
	for digit := range b.places {
		places := b.places[digit]
		for cell := range places.xor(b.surveyed[digit]).each {
			in, at := &housesOf[cell], &spotsOf[cell]
			b.spots[in[box]][digit] ^= at[box]
			b.spots[in[row]][digit] ^= at[row]
			b.spots[in[column]][digit] ^= at[column]
		}
		b.surveyed[digit] = places
		once, twice, thrice = once.or(places), twice.or(once.and(places)), thrice.or(twice.and(places))
	}
	b.bivalue = twice.without(thrice)
}

// placesIn returns where in a house a digit can go.
func (b *board) placesIn(h house, digit int) cells { return b.places[digit].and(houseCells[h]) }

// emptyIn counts the empty cells of a house.
func (b *board) emptyIn(h house) int { return b.empty.and(houseCells[h]).count() }

// candidatesIn returns the candidates of a house's cells, by spot, leaving out some cells.
func (b *board) candidatesIn(h house, except cells) (bySpot [9]mask) {
	for spot, cell := range cellAt[h] {
		if !except.has(int(cell)) {
			bySpot[spot] = b.candidates[cell]
		}
	}
	return bySpot
}

// marks is a set of pencil marks: for each digit, its cells.
type marks [9]cells

// marksOf returns the pencil marks that some digits have in some cells.
func (b *board) marksOf(digits mask, in cells) (m marks) {
	for digit := range digits.each {
		m[digit] = b.places[digit].and(in)
	}
	return m
}

func (m *marks) at(cell int) (digits mask) {
	for digit, set := range m {
		if set.has(cell) {
			digits |= bit(digit)
		}
	}
	return digits
}

func (m *marks) cells() (all cells) {
	for _, set := range m {
		all = all.or(set)
	}
	return all
}

func (m *marks) count() int {
	n := 0
	for _, set := range m {
		n += set.count()
	}
	return n
}
