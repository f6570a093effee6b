// Package tally counts how guesses split a set of secrets, which is where every Mastermind search
// spends its time. One secret is scored against 64 guesses at once, a guess to each byte of a vector.
package tally

import (
	"cmp"
	"math/bits"

	"github.com/parlor/parlor/internal/engine/mastermind"
)

// Code is a code packed so that a reply costs three population counts. For 0021:
//
//	pegs   0x0021                          a nibble a peg, the first peg highest
//	low    ... 00000001 00000001 00000011  a byte a color, with as many ones as the color has pegs
//	              2        1        0
//
// The ones that two codes share are then their exact and partial pegs together.
type Code struct {
	pegs uint32
	high uint32 // colors 8 to 11
	low  uint64 // colors 0 to 7
}

// Append returns the code with one more peg. The zero Code has none.
func (c Code) Append(color int) Code {
	c.pegs = c.pegs<<4 | uint32(color)
	// Adding one to a run of ones carries into the bit above it.
	if color < 8 {
		c.low |= c.low + 1<<(8*color)
	} else {
		c.high |= c.high + 1<<(8*(color-8))
	}
	return c
}

// Pack returns the packed form of a valid code.
func Pack(code mastermind.Code) Code {
	var c Code
	for _, color := range code {
		c = c.Append(color)
	}
	return c
}

// ID returns a number that is unique within a shape, and orders codes as their digits do.
func (c Code) ID() uint32 { return c.pegs }

// Compare orders codes by their digits.
func Compare(a, b Code) int { return cmp.Compare(a.pegs, b.pegs) }

// count returns how many pegs have the color.
func (c Code) count(color int) int {
	if color < 8 {
		return bits.Len8(uint8(c.low >> (8 * color)))
	}
	return bits.Len8(uint8(c.high >> (8 * (color - 8))))
}

// Colors returns a bit for each color that occurs in any of the codes.
func Colors(codes ...Code) uint16 {
	var all Code
	for _, c := range codes {
		all.low |= c.low
		all.high |= c.high
	}
	var colors uint16
	for color := range mastermind.MaxColors {
		if all.count(color) > 0 {
			colors |= 1 << color
		}
	}
	return colors
}
