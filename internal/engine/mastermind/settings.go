// Package mastermind holds the rules of Mastermind: settings, codes, feedback, hints and the score.
//
// The engine lies below it. Package tally scores many guesses at once, package strategy finds whole
// strategies, and package breaker advises on one game and plays the bots.
package mastermind

import (
	"fmt"

	"github.com/parlor/parlor/internal/refusal"
)

// The ranges of a game's settings.
const (
	MinPegs    = 2
	MaxPegs    = 8
	MinColors  = 2
	MaxColors  = 12
	MaxGuesses = 30
)

// Shape says which codes there are. It binds secrets and guesses alike.
type Shape struct {
	Pegs         int
	Colors       int
	NoDuplicates bool
}

// Settings are a shape and the number of rows on the board.
type Settings struct {
	Shape
	MaxGuesses int
}

// The presets. Medium is the default.
var (
	Easy         = Settings{Shape{Pegs: 3, Colors: 8}, 10}
	Medium       = Settings{Shape{Pegs: 4, Colors: 8}, 10}
	Hard         = Settings{Shape{Pegs: 5, Colors: 8}, 10}
	Classic      = Settings{Shape{Pegs: 4, Colors: 6}, 8}
	BullsAndCows = Settings{Shape{Pegs: 4, Colors: 10, NoDuplicates: true}, 10}
)

// Presets holds the presets under the names that people type.
var Presets = map[string]Settings{
	"easy":           Easy,
	"medium":         Medium,
	"hard":           Hard,
	"classic":        Classic,
	"bulls-and-cows": BullsAndCows,
}

// Validate refuses a shape that is out of range or has no codes.
func (s Shape) Validate() error {
	switch {
	case s.Pegs < MinPegs || s.Pegs > MaxPegs:
		return refusal.Invalid("PEGS_OUT_OF_RANGE", "pegs must be %d to %d, not %d", MinPegs, MaxPegs, s.Pegs)
	case s.Colors < MinColors || s.Colors > MaxColors:
		return refusal.Invalid("COLORS_OUT_OF_RANGE", "colors must be %d to %d, not %d", MinColors, MaxColors, s.Colors)
	case s.NoDuplicates && s.Colors < s.Pegs:
		return refusal.Invalid("TOO_FEW_COLORS", "%d pegs without duplicates need at least %d colors, not %d",
			s.Pegs, s.Pegs, s.Colors)
	}
	return nil
}

// Validate refuses settings that cannot be played.
func (s Settings) Validate() error {
	if s.MaxGuesses < 1 || s.MaxGuesses > MaxGuesses {
		return refusal.Invalid("MAX_GUESSES_OUT_OF_RANGE", "max guesses must be 1 to %d, not %d", MaxGuesses, s.MaxGuesses)
	}
	return s.Shape.Validate()
}

// Size returns the number of codes.
func (s Shape) Size() int {
	size := 1
	for peg := range s.Pegs {
		if s.NoDuplicates {
			size *= s.Colors - peg
		} else {
			size *= s.Colors
		}
	}
	return size
}

// String returns a name such as "4x6" or "4x10-no-duplicates".
func (s Shape) String() string {
	name := fmt.Sprintf("%dx%d", s.Pegs, s.Colors)
	if s.NoDuplicates {
		name += "-no-duplicates"
	}
	return name
}
