package memory

import (
	"math"
	"slices"
)

// FlipGrade sets one flip beside the best. It goes by the cards shown before the flip, and averages
// over every way in which the others may lie, so luck plays no part in it.
type FlipGrade struct {
	// Lost is what the flip gives away if play is perfect from then on. For a lone player that is
	// expected moves, at most 1. With two seats it is expected lead, in pairs.
	Lost float64
	// Regret runs from 0, for an optimal flip, to 1. For a lone player it is Lost. With two seats it
	// is half of Lost, up to 1, since a pair that goes to the opponent moves the lead by two.
	Regret float64
	// Best is an optimal card: the flipped one, if that is optimal.
	Best int
	// Exact says that the grade is proved. In Memory every grade is.
	Exact bool
}

// GradeFlip grades a flip that the seat to move has yet to make. It refuses what Flip would.
func (g *Game) GradeFlip(index int) (FlipGrade, error) {
	if err := g.checkFlip(index); err != nil {
		return FlipGrade{}, err
	}
	return g.gradeFlip(index), nil
}

func (g *Game) gradeFlip(index int) FlipGrade {
	seen := g.shown.seenByValue()
	at := g.outlook(&seen)
	worths := at.worths()
	grade := FlipGrade{Best: index, Exact: true}
	best := slices.Max(worths[:])
	lostBy := func(card int) float64 {
		// Rounding hides the error in the tables' sums, which differs from processor to processor.
		const steps = 1e9
		return math.Round((best-worths[g.shown.kindOf(card, &seen)])*steps) / steps
	}
	if lost := lostBy(index); lost > 0 {
		grade.Lost, grade.Regret = lost, min(1, lost/float64(g.Seats()))
		for card := range g.shown.cards {
			if g.shown.faceDown(card) && lostBy(card) == 0 {
				grade.Best = card
				break
			}
		}
	}
	return grade
}

// cardKind is all that matters about a face-down card to a player who forgets nothing.
type cardKind int

const (
	unseenCard  cardKind = iota
	singleCard           // seen, while its partner is not
	pairedCard           // seen, and so is its face-down partner
	partnerCard          // seen, and the open card's partner
	cardKinds
)

// seenCounts holds, for each value, how many of its cards on the table have been face up.
type seenCounts [MaxPairs + 1]uint8

func (s *Shown) seenByValue() (seen seenCounts) {
	for _, card := range s.cards {
		if card.seen() && !card.removed() {
			seen[card.value]++
		}
	}
	return seen
}

func (s *Shown) kindOf(index int, seen *seenCounts) cardKind {
	switch card := s.cards[index]; {
	case !card.seen():
		return unseenCard
	case seen[card.value] == 1:
		return singleCard
	case s.hasOpen() && card.value == s.open.Value:
		return partnerCard
	}
	return pairedCard
}

// outlook is a position of optimal.go, widened by what imperfect play and half a turn add to it. Its
// worth to the mover is the expected lead from here on, or for a lone player minus the expected moves.
type outlook struct {
	alone bool
	// sure counts the pairs of which both cards were seen, pairs all others on the table, and known
	// the seen cards of those others. An open card counts as seen.
	sure, pairs, known int
	// open says that the turn's first card is up, and partnerSeen that it is one of a sure pair.
	open, partnerSeen bool
	// lastIdleTurn says that the game ends unless this turn still shows a new card or takes a pair.
	lastIdleTurn bool
}

func (g *Game) outlook(seen *seenCounts) outlook {
	o := outlook{alone: g.Seats() == 1, open: g.shown.hasOpen(), partnerSeen: seen[g.shown.open.Value] == 2}
	o.lastIdleTurn = !o.alone && g.idle == IdleLimit-1 && !g.shown.open.New
	for _, cards := range seen[:len(g.deck)/2+1] {
		o.known += int(cards % 2)
		o.sure += int(cards / 2)
	}
	o.pairs = g.PairsLeft() - o.sure
	return o
}

// worths returns the worth of flipping each kind of card, and minus infinity where there is none.
func (o outlook) worths() [cardKinds]float64 {
	none := math.Inf(-1)
	worths := [cardKinds]float64{none, none, none, none}
	singles, surePairs := o.known, o.sure // those that lie face down
	switch {
	case o.partnerSeen:
		surePairs--
		worths[partnerCard] = o.afterMatch()
	case o.open:
		singles--
	}
	if singles > 0 {
		worths[singleCard] = o.afterFlip(false)
	}
	if surePairs > 0 {
		worths[pairedCard] = o.afterFlip(true)
	}
	if 2*o.pairs > o.known {
		worths[unseenCard] = o.afterUnseen()
	}
	return worths
}

// afterUnseen averages over what a new card may be: the partner of a known card, or a stranger.
func (o outlook) afterUnseen() float64 {
	o.lastIdleTurn = false
	paired, stranger := o, o
	paired.sure, paired.pairs, paired.known = o.sure+1, o.pairs-1, o.known-1
	stranger.known++

	unseen, partners, sum := 2*o.pairs-o.known, o.known, 0.0
	if o.open && !o.partnerSeen {
		partners--
		sum += paired.afterMatch()
	}
	if partners > 0 {
		sum += float64(partners) * paired.afterFlip(true)
	}
	if strangers := unseen - o.known; strangers > 0 {
		sum += float64(strangers) * stranger.afterFlip(false)
	}
	return sum / float64(unseen)
}

// afterFlip returns the worth once a card that o counts as seen has been flipped, and made no match.
func (o outlook) afterFlip(partnerSeen bool) float64 {
	switch {
	case !o.open:
		o.open, o.partnerSeen = true, partnerSeen
		worths := o.worths()
		return slices.Max(worths[:])
	case o.alone:
		return o.betweenTurns() - 1
	case o.lastIdleTurn:
		return 0
	}
	return -o.betweenTurns()
}

// afterMatch returns the worth of ending the turn by taking one of the sure pairs.
func (o outlook) afterMatch() float64 {
	o.sure--
	if o.alone {
		return o.betweenTurns() - 1
	}
	return o.betweenTurns() + 1
}

// betweenTurns returns the worth to whoever begins a turn, who does best to take the sure pairs first.
func (o outlook) betweenTurns() float64 {
	if o.alone {
		return -float64(o.sure) - movesTable()[o.pairs][o.known]
	}
	return float64(o.sure) + leadTable()[o.pairs][o.known]
}
