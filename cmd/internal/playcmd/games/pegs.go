package games

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/cmd/internal/pegcolor"
	"github.com/parlor/parlor/cmd/internal/playcmd/console"
)

// peg is one of Mastermind's twelve values, as a digit and as a colour.
type peg struct {
	digit, letter, name string
	paper, ink          console.Color
}

const white, black = 231, 16

var paints = []peg{
	{paper: 26, ink: white}, {paper: 160, ink: white}, {paper: 220, ink: black}, {paper: 28, ink: white},
	{paper: 91, ink: white}, {paper: 94, ink: white}, {paper: 218, ink: black}, {paper: 208, ink: black},
	{paper: 43, ink: black}, {paper: 118, ink: black}, {paper: 250, ink: black}, {paper: 235, ink: white},
}

// A session that begins in digits counts as the API does, and one that begins in colours as the keys lie
// on a keyboard. It keeps to that count, so that switching between the two never renumbers a peg.
const digitsFromZero, digitsFromOne = "0123456789ab", "1234567890ab"

// pegsOf gives the pegs these digits, and the letters and names that `parlor mastermind assist` takes too.
func pegsOf(digits string) []peg {
	pegs := slices.Clone(paints)
	for i := range pegs {
		pegs[i].digit, pegs[i].letter, pegs[i].name = digits[i:i+1], pegcolor.Letters[i:i+1], pegcolor.Names[i]
	}
	return pegs
}

// number is the peg's digit if that is its key among colours too. There, b is blue.
func (p peg) number() string {
	if !isDigit(p.digit) {
		return ""
	}
	return p.digit
}

// palette is a game's pegs, and how they are shown and typed.
type palette struct {
	pegs    []peg
	colored bool
}

// find returns the value that a key or a word stands for, or -1.
func (p palette) find(word string) int32 {
	return int32(slices.IndexFunc(p.pegs, func(peg peg) bool {
		if p.colored {
			return word == peg.letter || word == peg.number() || word == peg.name
		}
		return word == peg.digit
	}))
}

func (p palette) symbol(value int32) string {
	if p.colored {
		return p.pegs[value].letter
	}
	return p.pegs[value].digit
}

func (p palette) name(value int32) string {
	if p.colored {
		return p.pegs[value].name
	}
	return p.pegs[value].digit
}

// choices names the pegs for a prompt.
func (p palette) choices() string {
	var symbols []string
	for value := range p.pegs {
		symbols = append(symbols, p.symbol(int32(value)))
	}
	if p.colored {
		return strings.Join(symbols, " ")
	}
	// The digits up to 9 are a range, and any after it are listed.
	end := slices.Index(symbols, "9")
	if end < 0 || end == len(symbols)-1 {
		return symbols[0] + "-" + symbols[len(symbols)-1]
	}
	listed := append([]string{symbols[0] + "-9"}, symbols[end+1:len(symbols)-1]...)
	return strings.Join(listed, ", ") + " and " + symbols[len(symbols)-1]
}

func (p palette) unknown(word string) error {
	return console.Mistakef("%.20q is not a peg here: use %s.", word, p.choices())
}

// parse reads a code whose pegs are run together or set apart, or are colours by name.
func (p palette) parse(entry string) ([]int32, error) {
	var code []int32
	for _, word := range words(entry) {
		parts := strings.Split(word, "")
		if p.find(word) >= 0 {
			parts = []string{word}
		}
		for _, part := range parts {
			if p.find(part) < 0 {
				return nil, p.unknown(part)
			}
			code = append(code, p.find(part))
		}
	}
	return code, nil
}
