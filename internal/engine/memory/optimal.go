package memory

import "sync"

// For players who forget nothing and take every pair that they know, a position is two numbers:
// the pairs on the table, and how many single cards of them are known. This file holds the theory
// of those positions: Velleman and Warrington's for one seat, Zwick and Paterson's for two.

// newCardsToFlip returns how many new cards the best turn against a perfect opponent shows: 2; 1,
// followed by a known card unless it makes a pair; or 0, a pass. It is Zwick and Paterson's
// closed form, which tests hold against exact values on every grid.
func newCardsToFlip(pairs, known int) int {
	even := (pairs+known)%2 == 0
	switch {
	case even && known > 0, pairs == 6 && known == 1:
		return 1
	case !even && 3*known >= 2*(pairs+1):
		return 0
	default:
		return 2
	}
}

// ExpectedMoves returns the mean number of moves in which a perfect lone player clears a table of
// up to MaxPairs pairs.
func ExpectedMoves(pairs int) float64 { return movesTable()[pairs][0] }

// ExpectedLead returns by how many pairs, on average, the first of two perfect players ends ahead
// on a table of up to MaxPairs pairs.
func ExpectedLead(pairs int) float64 { return leadTable()[pairs][0] }

// valueTable holds a value for each position, by pairs and then known cards.
type valueTable [MaxPairs + 1][MaxPairs + 1]float64

var (
	movesTable = sync.OnceValue(func() *valueTable { return tabulate(movesFrom) })
	leadTable  = sync.OnceValue(func() *valueTable { return tabulate(leadFrom) })
)

// tabulate values each position after those that it leads to: fewer pairs, or more cards known.
func tabulate(value func(t *valueTable, pairs, known int) float64) *valueTable {
	var t valueTable
	for pairs := 1; pairs <= MaxPairs; pairs++ {
		t[pairs][pairs] = float64(pairs) // every new card has a known partner
		for known := pairs - 1; known >= 0; known-- {
			t[pairs][known] = value(&t, pairs, known)
		}
	}
	return &t
}

// odds are the chances of the four ways in which a turn of up to two new cards can go.
type odds struct {
	firstPairs  float64 // the first card's partner is known
	lucky       float64 // the second card happens to match the first
	secondPairs float64 // the second card's partner is known, too late for this turn
	neither     float64
}

func oddsAt(pairs, known int) odds {
	unknown := float64(2*pairs - known)
	firstPairs := float64(known) / unknown
	eachSecond := (1 - firstPairs) / (unknown - 1)
	return odds{
		firstPairs:  firstPairs,
		lucky:       eachSecond,
		secondPairs: eachSecond * float64(known),
		neither:     eachSecond * float64(2*(pairs-known-1)),
	}
}

// at returns a position's value, and 0 for an impossible one, which is reached with chance 0.
func (t *valueTable) at(pairs, known int) float64 {
	if known < 0 || known > pairs {
		return 0
	}
	return t[pairs][known]
}

func movesFrom(t *valueTable, pairs, known int) float64 {
	p := oddsAt(pairs, known)
	return 1 +
		p.firstPairs*t.at(pairs-1, known-1) +
		p.lucky*t.at(pairs-1, known) +
		p.secondPairs*(1+t.at(pairs-1, known)) +
		p.neither*t.at(pairs, known+2)
}

func leadFrom(t *valueTable, pairs, known int) float64 {
	p := oddsAt(pairs, known)
	fromFirst := p.firstPairs * (1 + t.at(pairs-1, known-1))
	switch newCardsToFlip(pairs, known) {
	case 0:
		return 0 // the opponent passes too, and nobody takes another pair
	case 1:
		return fromFirst - (1-p.firstPairs)*t.at(pairs, known+1)
	default:
		return fromFirst + (p.lucky-p.secondPairs)*(1+t.at(pairs-1, known)) - p.neither*t.at(pairs, known+2)
	}
}
