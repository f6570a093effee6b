// Package memory is the card game Memory, for one seat or two: its rules, bots, hints and reviews.
//
// A game is wholly determined by its deck, its number of seats and its flips. The package has no
// clock: how long two cards stay up, and the refusal of flips meanwhile, are the caller's business.
//
// Cards are indexed from 0, row by row, and seats from 0. A turn, also called a move, is two flips.
package memory

import (
	"fmt"
	"math/rand/v2"

	"github.com/parlor/parlor/internal/refusal"
)

// The range of both rows and columns.
const (
	MinSide = 2
	MaxSide = 12
)

// MaxPairs is the number of pairs on the largest grid.
const MaxPairs = MaxSide * MaxSide / 2

// Size is the shape of a grid.
type Size struct {
	Rows, Columns int
}

// Medium is the grid of a game that asks for no other.
var Medium = Size{Rows: 6, Columns: 6}

// Cards returns how many cards the grid holds.
func (s Size) Cards() int { return s.Rows * s.Columns }

// Pairs returns how many pairs the grid holds.
func (s Size) Pairs() int { return s.Cards() / 2 }

// Validate refuses a grid that cannot be dealt, with SIZE_OUT_OF_RANGE or ODD_CARD_COUNT.
func (s Size) Validate() error {
	if err := validateSide("rows", s.Rows); err != nil {
		return err
	}
	if err := validateSide("columns", s.Columns); err != nil {
		return err
	}
	if s.Cards()%2 != 0 {
		return refusal.Invalid("ODD_CARD_COUNT",
			"%d rows of %d make %d cards, which leaves one without a partner: make rows or columns even",
			s.Rows, s.Columns, s.Cards())
	}
	return nil
}

func validateSide(name string, length int) error {
	if length < MinSide || length > MaxSide {
		return refusal.Invalid("SIZE_OUT_OF_RANGE", "%s must be from %d to %d, not %d", name, MinSide, MaxSide, length)
	}
	return nil
}

// Deck is the value of every card, by index: 1 to n, twice each. It is the game's secret.
type Deck []int

// Deal shuffles the cards of a valid size. The deck that a given stream yields is frozen.
func Deal(size Size, random *rand.Rand) Deck {
	deck := make(Deck, size.Cards())
	for i := range deck {
		deck[i] = i/2 + 1
	}
	random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// check reports a damaged deck. Decks never come from callers, so its errors are no refusals.
func (d Deck) check() error {
	if len(d) == 0 || len(d)%2 != 0 || len(d) > 2*MaxPairs {
		return fmt.Errorf("a deck cannot have %d cards", len(d))
	}
	var copies [MaxPairs + 1]int
	for index, value := range d {
		if value < 1 || value > len(d)/2 || copies[value] == 2 {
			return fmt.Errorf("card %d does not belong in a deck of %d pairs", index, len(d)/2)
		}
		copies[value]++
	}
	return nil
}
