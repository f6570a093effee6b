package memory

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/refusal"
)

const (
	// MaxSeats is the most seats that a game has.
	MaxSeats = 2
	// NoSeat stands where a seat could be named, but none is.
	NoSeat = -1
	// IdleLimit is how many turns in a row with no new card and no pair end a game of two seats.
	// Without it, two good players could pass for ever by flipping cards that both know.
	IdleLimit = 10
)

// Flip is one card turned face up.
type Flip struct {
	Seat  int
	Index int
	Value int
	// New says that the card had never been face up before.
	New bool
}

// Turn is one seat's two flips.
type Turn struct {
	Seat          int
	First, Second Flip
}

// Matched reports whether the turn found a pair.
func (t Turn) Matched() bool { return t.First.Value == t.Second.Value }

// Game is a deck and the flips made on it.
type Game struct {
	deck  Deck
	flips []Flip
	shown Shown
	pairs [MaxSeats]int
	idle  int
}

// Replay returns the game that results from flipping the given indexes; with none, a new game.
// Its arguments are stored data, so an error means damage and is never a refusal.
func Replay(deck Deck, seats int, flips []int) (*Game, error) {
	if err := deck.check(); err != nil {
		return nil, err
	}
	if seats < 1 || seats > MaxSeats {
		return nil, fmt.Errorf("a game cannot have %d seats", seats)
	}
	game := newGame(slices.Clone(deck), seats)
	game.flips = slices.Grow(game.flips, len(flips)+1)
	for i, index := range flips {
		if _, err := game.Flip(index); err != nil {
			return nil, fmt.Errorf("flip %d cannot be replayed: %s", i+1, err.Error())
		}
	}
	return game, nil
}

func newGame(deck Deck, seats int) *Game {
	return &Game{deck: deck, shown: nothingShown(len(deck), seats)}
}

// Flip turns a card for the seat to move, and returns its value. A refusal (GAME_OVER,
// CARD_OUT_OF_RANGE, CARD_REMOVED or CARD_ALREADY_OPEN) changes nothing.
func (g *Game) Flip(index int) (int, error) {
	if err := g.checkFlip(index); err != nil {
		return 0, err
	}
	g.apply(index)
	return g.deck[index], nil
}

func (g *Game) checkFlip(index int) error {
	switch {
	case g.Over():
		return referee.ErrOver
	case index < 0 || index >= len(g.deck):
		return refusal.Invalid("CARD_OUT_OF_RANGE", "there is no card %d: the cards are 0 to %d", index, len(g.deck)-1)
	case g.shown.cards[index].removed():
		return refusal.NotNow("CARD_REMOVED", "card %d has been matched and removed", index)
	case index == g.shown.open.Index:
		return refusal.NotNow("CARD_ALREADY_OPEN", "card %d is already face up", index)
	}
	return nil
}

// apply makes a legal flip.
func (g *Game) apply(index int) {
	flip := Flip{Seat: g.shown.toMove, Index: index, Value: g.deck[index], New: !g.shown.cards[index].seen()}
	g.flips = append(g.flips, flip)
	g.shown.see(flip)

	if first, ok := g.Open(); ok {
		g.finish(Turn{Seat: flip.Seat, First: first, Second: flip})
	} else {
		g.shown.open = flip
	}
}

func (g *Game) finish(turn Turn) {
	g.shown.open = Flip{Index: noCard}
	if turn.Matched() {
		g.pairs[turn.Seat]++
		g.shown.cards[turn.First.Index].takenBy = turn.Seat
		g.shown.cards[turn.Second.Index].takenBy = turn.Seat
		g.shown.pairsLeft--
	} else {
		g.shown.toMove = (turn.Seat + 1) % g.Seats()
	}

	if turn.Matched() || turn.First.New || turn.Second.New {
		g.idle = 0
	} else {
		g.idle++
	}
}

// Seats returns the number of seats, 1 or 2.
func (g *Game) Seats() int { return g.shown.seats }

// ToMove returns the seat that flips next, or NoSeat once the game is over.
func (g *Game) ToMove() int {
	if g.Over() {
		return NoSeat
	}
	return g.shown.toMove
}

// Moves returns the number of finished turns, of all seats together.
func (g *Game) Moves() int { return len(g.flips) / 2 }

// Pairs returns how many pairs a seat has taken.
func (g *Game) Pairs(seat int) int { return g.pairs[seat] }

// PairsLeft returns how many pairs are still on the table.
func (g *Game) PairsLeft() int { return g.shown.pairsLeft }

// Stalled reports whether the game has ended by IdleLimit, with cards still on the table.
func (g *Game) Stalled() bool { return g.Seats() > 1 && g.idle >= IdleLimit }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.PairsLeft() == 0 || g.Stalled() }

// Winner returns the seat with more pairs once the game is over. Before that, and in a draw, it
// returns NoSeat. A lone seat wins by clearing the table.
func (g *Game) Winner() int {
	switch {
	case !g.Over() || g.pairs[0] == g.pairs[1]:
		return NoSeat
	case g.pairs[0] > g.pairs[1]:
		return 0
	default:
		return 1
	}
}
