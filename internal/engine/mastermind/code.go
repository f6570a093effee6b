package mastermind

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/refusal"
)

// Code is a secret or a guess: one color for each peg, counted from 0.
type Code []int

// digits writes each color as one character.
const digits = "0123456789ab"

// String writes the code as in "0123", with a and b for colors 10 and 11.
func (c Code) String() string {
	text := make([]byte, len(c))
	for peg, color := range c {
		text[peg] = '?'
		if color >= 0 && color < MaxColors {
			text[peg] = digits[color]
		}
	}
	return string(text)
}

// ParseCode reads a code of this shape as Code.String writes it, in either case.
func (s Shape) ParseCode(text string) (Code, error) {
	var code Code
	for _, digit := range text {
		color := strings.IndexRune(digits, unicode.ToLower(digit))
		if color < 0 {
			return nil, refusal.Invalid("COLOR_OUT_OF_RANGE", "%q is not a color: use 0 to %c", digit, digits[s.Colors-1])
		}
		code = append(code, color)
	}
	if err := s.Check(code); err != nil {
		return nil, err
	}
	return code, nil
}

// Check refuses a code that is not of this shape.
func (s Shape) Check(code Code) error {
	if len(code) != s.Pegs {
		return refusal.Invalid("WRONG_CODE_LENGTH", "a code needs %d pegs, not %d", s.Pegs, len(code))
	}
	for peg, color := range code {
		if color < 0 || color >= s.Colors {
			return refusal.Invalid("COLOR_OUT_OF_RANGE", "color %d is out of range: the colors are 0 to %d", color, s.Colors-1)
		}
		if s.NoDuplicates && slices.Contains(code[:peg], color) {
			return refusal.Invalid("DUPLICATE_COLOR", "color %d occurs twice, and this game allows no duplicates", color)
		}
	}
	return nil
}

// RandomCode draws a code, each with the same chance. Seeded games depend on how it uses r.
func (s Shape) RandomCode(r *rand.Rand) Code {
	code := make(Code, 0, s.Pegs)
	for len(code) < s.Pegs {
		color := r.IntN(s.Colors)
		if !s.NoDuplicates || !slices.Contains(code, color) {
			code = append(code, color)
		}
	}
	return code
}

// SecretOf returns the secret that a game's seed deals.
func (s Shape) SecretOf(seed chance.Seed) Code { return s.RandomCode(seed.Derive("secret", 0).Rand()) }
