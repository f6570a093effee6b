package strategy

import (
	"math/bits"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

// symmetry holds the relabelings that leave every guess so far as it is. Guesses that they turn into
// each other are equally good, so a search tries only the lowest of them.
type symmetry struct {
	// unplayed are the colors of no guess so far.
	unplayed uint16
	// moves are the relabelings that move some peg.
	moves []relabeling
}

func fullSymmetry(space *tally.Space) symmetry {
	return symmetry{unplayed: 1<<space.Colors - 1, moves: pegOrders(space.Pegs)[1:]}
}

func (s symmetry) after(space *tally.Space, guess tally.Code) symmetry {
	if s.unplayed != 0 {
		s.unplayed &^= tally.Colors(guess)
	}
	s.moves = turning(space, s.moves, guess, guess)
	return s
}

// palette names two groups of colors, within which one color is as good as another.
type palette struct {
	absent   uint16 // in no secret that is left
	unplayed uint16 // in some secret, but in no guess so far
}

func (p Position) palette(space *tally.Space) palette {
	present := tally.Colors(p.Secrets...)
	return palette{absent: (1<<space.Colors - 1) &^ present, unplayed: p.symmetry.unplayed & present}
}

// simplified drops a group of one color, so that palettes with the same guesses are equal.
func (p palette) simplified() palette {
	if bits.OnesCount16(p.absent) == 1 {
		p.absent = 0
	}
	if bits.OnesCount16(p.unplayed) == 1 {
		p.unplayed = 0
	}
	return p
}

// guesses returns, in order, the codes that bring in each group's colors from the lowest up. Where
// duplicates are allowed, one absent color does for all.
func (p palette) guesses(space *tally.Space) []tally.Code {
	codes := make([]tally.Code, 0, p.count(space, space.Pegs, 0))
	var extend func(prefix tally.Code, pegs int, used uint16)
	extend = func(prefix tally.Code, pegs int, used uint16) {
		for open := p.open(space, used); open != 0; open &= open - 1 {
			if code := prefix.Append(lowest(open)); pegs == 1 {
				codes = append(codes, code)
			} else {
				extend(code, pegs-1, used|lowestBit(open))
			}
		}
	}
	extend(tally.Code{}, space.Pegs, 0)
	return codes
}

// count returns the ways to add so many pegs to a guess. It spares guesses a growing slice.
func (p palette) count(space *tally.Space, pegs int, used uint16) (n int) {
	open := p.open(space, used)
	if pegs == 1 {
		return bits.OnesCount16(open)
	}
	for ; open != 0; open &= open - 1 {
		n += p.count(space, pegs-1, used|lowestBit(open))
	}
	return n
}

// open returns the colors for the next peg of a guess.
func (p palette) open(space *tally.Space, used uint16) uint16 {
	open := (1<<space.Colors-1)&^(p.absent|p.unplayed) | lowestBit(p.unplayed&^used)
	if space.NoDuplicates {
		return open&^used | lowestBit(p.absent&^used)
	}
	return open | used | lowestBit(p.absent)
}

// isLowest reports whether no move of the pegs makes a lower guess of this one.
func (s symmetry) isLowest(space *tally.Space, p palette, guess tally.Code) bool {
	for i := range s.moves {
		if s.moves[i].lowers(space, p, guess) {
			return false
		}
	}
	return true
}

func (r *relabeling) lowers(space *tally.Space, p palette, guess tally.Code) bool {
	var names [mastermind.MaxColors]int
	var seen uint16
	left := p
	for peg := range space.Pegs {
		color := space.Color(guess, int(r.pegs[peg]))
		switch bit := uint16(1) << color; {
		case seen&bit != 0:
		case p.absent&bit != 0:
			names[color] = lowest(left.absent)
			left.absent &= left.absent - 1
		case p.unplayed&bit != 0:
			names[color] = lowest(left.unplayed)
			left.unplayed &= left.unplayed - 1
		default:
			names[color] = int(r.colors[color])
		}
		seen |= 1 << color
		if own := space.Color(guess, peg); names[color] != own {
			return names[color] < own
		}
	}
	return false
}

// lowestOf returns the codes for which isLowest holds.
func (s symmetry) lowestOf(space *tally.Space, p palette, codes []tally.Code) []tally.Code {
	var kept []tally.Code
	for _, code := range codes {
		if s.isLowest(space, p, code) {
			kept = append(kept, code)
		}
	}
	return kept
}

func lowest(colors uint16) int { return bits.TrailingZeros16(colors) }

func lowestBit(colors uint16) uint16 { return colors & -colors }
