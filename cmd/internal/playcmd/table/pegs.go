package table

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/cmd/internal/playcmd/console"
)

// peg is one of Mastermind's twelve values, as a digit and as a colour.
type peg struct {
	digit string
	// letter and number are the colour's two keys.
	letter, number, name string
	paper, ink           console.Color
}

const white, black = 231, 16

var pegs = []peg{
	{"0", "b", "1", "blue", 26, white},
	{"1", "r", "2", "red", 160, white},
	{"2", "y", "3", "yellow", 220, black},
	{"3", "g", "4", "green", 28, white},
	{"4", "p", "5", "purple", 91, white},
	{"5", "w", "6", "brown", 94, white},
	{"6", "i", "7", "pink", 218, black},
	{"7", "o", "8", "orange", 208, black},
	{"8", "t", "9", "teal", 43, black},
	{"9", "l", "0", "lime", 118, black},
	{"a", "s", "", "silver", 250, black},
	{"b", "k", "", "black", 235, white},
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
			return word == peg.letter || word == peg.number || word == peg.name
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
	switch last := p.pegs[len(p.pegs)-1].digit; {
	case p.colored:
		var letters []string
		for _, peg := range p.pegs {
			letters = append(letters, peg.letter)
		}
		return strings.Join(letters, " ")
	case last == "a":
		return "0-9 and a"
	case last == "b":
		return "0-9, a and b"
	default:
		return "0-" + last
	}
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
