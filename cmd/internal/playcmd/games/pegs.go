package games

import (
	"slices"
	"strings"

	"github.com/parlor/parlor/cmd/internal/pegcolor"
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

var pegs = named([]peg{
	{digit: "0", number: "1", paper: 26, ink: white},
	{digit: "1", number: "2", paper: 160, ink: white},
	{digit: "2", number: "3", paper: 220, ink: black},
	{digit: "3", number: "4", paper: 28, ink: white},
	{digit: "4", number: "5", paper: 91, ink: white},
	{digit: "5", number: "6", paper: 94, ink: white},
	{digit: "6", number: "7", paper: 218, ink: black},
	{digit: "7", number: "8", paper: 208, ink: black},
	{digit: "8", number: "9", paper: 43, ink: black},
	{digit: "9", number: "0", paper: 118, ink: black},
	{digit: "a", number: "", paper: 250, ink: black},
	{digit: "b", number: "", paper: 235, ink: white},
})

// named gives the pegs the letters and names that `parlor mastermind assist` takes too.
func named(pegs []peg) []peg {
	for i := range pegs {
		pegs[i].letter, pegs[i].name = pegcolor.Letters[i:i+1], pegcolor.Names[i]
	}
	return pegs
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
