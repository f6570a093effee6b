package mastermindcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/cmd/internal/pegcolor"
	"github.com/parlor/parlor/internal/engine/mastermind"
)

// spelling is the character of each color, from the first.
type spelling string

const (
	fromZero  spelling = "0123456789ab"
	fromOne   spelling = "123456789abc"
	inLetters spelling = pegcolor.Letters
)

func (s spelling) write(code mastermind.Code) string {
	text := make([]byte, len(code))
	for peg, color := range code {
		text[peg] = s[color]
	}
	return string(text)
}

func (s spelling) covers(guess string, colors int) bool {
	return strings.Trim(guess, string(s[:colors])) == ""
}

// read makes the engine's checks itself, since the engine's messages count colors from 0.
func (s spelling) read(shape mastermind.Shape, guess string) (code mastermind.Code, err error) {
	for _, char := range guess {
		color := strings.IndexRune(string(s[:shape.Colors]), char)
		switch {
		case color < 0:
			return nil, s.unknown(char, shape.Colors)
		case shape.NoDuplicates && slices.Contains(code, color):
			return nil, fmt.Errorf("color %c occurs twice, and this game allows no duplicates", char)
		}
		code = append(code, color)
	}
	return code, shape.Check(code)
}

func (s spelling) unknown(char rune, colors int) error {
	letters := strings.Join(strings.Split(pegcolor.Letters[:colors], ""), " ")
	switch {
	case s == inLetters:
		return fmt.Errorf("%q is not a color: use %s", char, letters)
	case s == fromZero && char == rune(fromOne[colors-1]):
		return fmt.Errorf("color %c is out of range: the colors are 0 to %c; to count them from 1, add --first-color 1", char, s[colors-1])
	case char >= '0' && char <= '9':
		return fmt.Errorf("color %c is out of range: the colors are %c to %c", char, s[0], s[colors-1])
	default:
		return fmt.Errorf("%q is not a color: use %c to %c, or %s", char, s[0], s[colors-1], letters)
	}
}

// palette is how a player writes colors: always in one way of numbering, or in letters.
type palette struct {
	digits spelling
	// lettersFirst settles a guess such as "bbbb", where b may be blue or the digit after a.
	lettersFirst bool
}

func (p palette) write(code mastermind.Code) string {
	if p.lettersFirst {
		return inLetters.write(code)
	}
	return p.digits.write(code)
}

func (p palette) read(shape mastermind.Shape, guess string) (mastermind.Code, error) {
	switch {
	case p.lettersFirst && inLetters.covers(guess, shape.Colors):
		return inLetters.read(shape, guess)
	case p.digits.covers(guess, shape.Colors), strings.ContainsAny(guess, "0123456789"):
		return p.digits.read(shape, guess)
	default:
		return inLetters.read(shape, guess)
	}
}
