package memory

import "slices"

// Face is how a card lies.
type Face int

// The ways that a card can lie.
const (
	FaceDown Face = iota
	FaceUp
	Removed
)

// Card is a place in the grid as everyone at the table sees it.
type Card struct {
	Face Face
	// Value is 0 while the card is face down.
	Value int
	// TakenBy is the seat that removed the card, or NoSeat.
	TakenBy int
}

// Cards returns the grid as anyone may see it. The caller's clock says whether the last turn is
// still being revealed; if so, its two cards are face up, matched or not.
func (g *Game) Cards(revealing bool) []Card {
	cards := make([]Card, len(g.deck))
	for index, card := range g.shown.cards {
		cards[index] = Card{Face: FaceDown, TakenBy: card.takenBy}
		if card.removed() {
			cards[index].Face = Removed
			cards[index].Value = card.value
		}
	}
	for _, flip := range g.faceUp(revealing) {
		cards[flip.Index] = Card{Face: FaceUp, Value: flip.Value, TakenBy: NoSeat}
	}
	return cards
}

func (g *Game) faceUp(revealing bool) []Flip {
	if open, ok := g.Open(); ok {
		return []Flip{open}
	}
	if turn, ok := g.LastTurn(); ok && revealing {
		return []Flip{turn.First, turn.Second}
	}
	return nil
}

// Open returns the first flip of the turn in progress, if it has been made.
func (g *Game) Open() (Flip, bool) {
	return g.shown.open, g.shown.hasOpen()
}

// LastTurn returns the latest finished turn, if there is one.
func (g *Game) LastTurn() (Turn, bool) {
	if g.Moves() == 0 {
		return Turn{}, false
	}
	return g.turn(g.Moves() - 1), true
}

func (g *Game) turn(n int) Turn {
	first, second := g.flips[2*n], g.flips[2*n+1]
	return Turn{Seat: first.Seat, First: first, Second: second}
}

// Flips returns every flip so far, oldest first. It tells the values of cards that are face down
// again, so it is for the replay of a finished game.
func (g *Game) Flips() []Flip { return slices.Clone(g.flips) }

// FlipsSince returns the other seat's flips since the given seat's last finished turn, oldest
// first. Only a pair keeps the turn, so they never outnumber the cards. With one seat, or for
// NoSeat, there are none.
func (g *Game) FlipsSince(seat int) []Flip {
	if g.Seats() == 1 || seat == NoSeat {
		return nil
	}
	end := len(g.flips)
	if open, ok := g.Open(); ok && open.Seat == seat {
		end--
	}
	start := end
	for start > 0 && g.flips[start-1].Seat != seat {
		start--
	}
	return slices.Clone(g.flips[start:end])
}

// Legal returns the indexes that Flip accepts, ascending.
func (g *Game) Legal() []int {
	if g.Over() {
		return nil
	}
	legal := make([]int, 0, 2*g.PairsLeft())
	for index := range g.deck {
		if g.shown.faceDown(index) {
			legal = append(legal, index)
		}
	}
	return legal
}
