package tally

// Lanes is the number of guesses in a block.
const Lanes = 64

// column holds one peg of each guess in a block.
type column struct {
	colors [Lanes]uint8
	// counts is how many pegs of the guess have this color, at the color's first peg, and 0 at its
	// later ones. The pegs that a guess shares with a secret are then a sum of minimums.
	counts [Lanes]uint8
}

// Guesses is a list of guesses laid out in blocks for a Counter. The last guess also fills the
// spare lanes of the last block.
type Guesses struct {
	Codes   []Code
	columns []column
}

// Guesses lays out a list of codes, and keeps the slice.
func (s *Space) Guesses(codes []Code) *Guesses {
	g := &Guesses{Codes: codes}
	g.columns = make([]column, g.Blocks()*s.Pegs)
	for block := range g.Blocks() {
		columns := g.columns[block*s.Pegs:][:s.Pegs]
		for lane := range Lanes {
			pegs := g.At(block, lane).pegs << (32 - 4*s.Pegs)
			var counts uint64 // a nibble a color
			for peg := range columns {
				color := pegs >> 28
				columns[peg].colors[lane] = uint8(color)
				counts += 1 << (4 * color)
				pegs <<= 4
			}
			for peg := range columns {
				nibble := 4 * columns[peg].colors[lane] & 63
				columns[peg].counts[lane] = uint8(counts >> nibble & 15)
				counts &^= 15 << nibble
			}
		}
	}
	return g
}

// Blocks returns the number of blocks.
func (g *Guesses) Blocks() int { return (len(g.Codes) + Lanes - 1) / Lanes }

// At returns the guess in one lane of a block.
func (g *Guesses) At(block, lane int) Code {
	return g.Codes[min(block*Lanes+lane, len(g.Codes)-1)]
}
