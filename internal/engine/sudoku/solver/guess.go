package solver

import (
	"math"
	"math/bits"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// bestGuess returns, of the open cells with the fewest candidates, one with the most open peers.
// On hard puzzles that halves the guesses against taking the first.
func (n *node) bestGuess(crowded [3]uint32) place {
	choices := [3]uint32{n.open[0] &^ crowded[0], n.open[1] &^ crowded[1], n.open[2] &^ crowded[2]}
	if choices[0]|choices[1]|choices[2] == 0 {
		choices = n.leastCrowded()
	}

	return spots[n.mostConnected(&choices)].place
}

// mostConnected returns the index in spots of the choice with the most open peers.
//
//go:noinline
func (n *node) mostConnected(choices *[3]uint32) uint8 {
	openLow, openHigh := uint64(n.open[0])|uint64(n.open[1])<<32, n.open[2]
	// The score lies above the index, so that max needs no branch. Inlined, it would get one.
	scored := func(index int) int {
		spot := &spots[index]
		return (bits.OnesCount64(openLow&spot.peersLow)+bits.OnesCount32(openHigh&spot.peersHigh))<<8 | index
	}
	best := 0
	for rest := uint64(choices[0]) | uint64(choices[1])<<32; rest != 0; rest &= rest - 1 {
		best = max(best, scored(bits.TrailingZeros64(rest)))
	}
	for rest := choices[2]; rest != 0; rest &= rest - 1 {
		best = max(best, scored(64+bits.TrailingZeros32(rest)))
	}
	return uint8(best)
}

// leastCrowded marks the open cells that have the fewest candidates.
func (n *node) leastCrowded() (marks [3]uint32) {
	fewest := math.MaxInt
	for r, rest := range n.open {
		for ; rest != 0; rest &= rest - 1 {
			count := bits.OnesCount32(n.digits(spots[32*r+bits.TrailingZeros32(rest)].place))
			if count < fewest {
				fewest, marks = count, [3]uint32{}
			}
			if count == fewest {
				marks[r] |= rest & -rest
			}
		}
	}
	return marks
}

// spot describes a cell by its bit in node.open, read as one number of 96 bits.
type spot struct {
	peersLow  uint64
	peersHigh uint32
	place     place
}

var spots = listSpots()

func listSpots() (spots [96]spot) {
	index := func(p place) uint8 { return 32*p.row + p.shift + p.column }
	for cell, peers := range sudoku.Peers {
		s := &spots[index(places[cell])]
		s.place = places[cell]
		for _, peer := range peers {
			if bit := index(places[peer]); bit < 64 {
				s.peersLow |= 1 << bit
			} else {
				s.peersHigh |= 1 << (bit - 64)
			}
		}
	}
	return spots
}
