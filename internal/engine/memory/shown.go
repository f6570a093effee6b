package memory

import "slices"

const noCard = -1

// Shown is all that an onlooker with a perfect memory knows of a game. It holds no deck, so bots
// and hints, which get nothing else, cannot cheat.
type Shown struct {
	cards     []shownCard
	open      Flip // its Index is noCard between turns
	flips     int
	pairsLeft int
	seats     int
	toMove    int
}

type shownCard struct {
	value    int // 0 until the card is first flipped
	lastSeen int // the number of its latest flip, from 1
	takenBy  int
}

func (c shownCard) seen() bool    { return c.value != 0 }
func (c shownCard) removed() bool { return c.takenBy != NoSeat }

// Shown returns a copy of what the flips so far have shown.
func (g *Game) Shown() Shown {
	shown := g.shown
	shown.cards = slices.Clone(shown.cards)
	return shown
}

func nothingShown(cards, seats int) Shown {
	return Shown{
		cards:     slices.Repeat([]shownCard{{takenBy: NoSeat}}, cards),
		open:      Flip{Index: noCard},
		pairsLeft: cards / 2,
		seats:     seats,
	}
}

func (s *Shown) see(flip Flip) {
	s.flips++
	s.cards[flip.Index].value = flip.Value
	s.cards[flip.Index].lastSeen = s.flips
}

func (s *Shown) hasOpen() bool { return s.open.Index != noCard }

func (s *Shown) faceDown(index int) bool {
	return !s.cards[index].removed() && index != s.open.Index
}

// sureFlips returns the flips that are certain to end this turn with a pair: the open card's
// partner, or between turns the two cards of a pair. It returns nil if no such cards were seen.
func (s *Shown) sureFlips() []int {
	var found [MaxPairs + 1]bool
	var foundAt [MaxPairs + 1]int
	for index, card := range s.cards {
		switch {
		case !card.seen() || !s.faceDown(index):
		case s.hasOpen():
			if card.value == s.open.Value {
				return []int{index}
			}
		case found[card.value]:
			return []int{foundAt[card.value], index}
		default:
			found[card.value], foundAt[card.value] = true, index
		}
	}
	return nil
}

// Hint returns the cards to flip next for a certain pair: the open card's partner, or between
// turns both cards of a pair. It points only at cards that have been face up, and returns nil if
// those make no pair.
func Hint(shown Shown) []int { return shown.sureFlips() }
