package memory

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
)

var publishedLeads = map[int]*big.Rat{
	2: big.NewRat(-2, 3), 3: big.NewRat(-1, 5), 4: big.NewRat(-4, 35),
	5: big.NewRat(-1, 35), 6: big.NewRat(2, 1155), 7: big.NewRat(61, 1155),
}

func TestExpectedMovesAreThePublishedOnes(t *testing.T) {
	for pairs, want := range map[int]float64{2: 8.0 / 3, 8: 12.392985, 18: 28.533182, 32: 51.126048} {
		assert.InDelta(t, want, ExpectedMoves(pairs), 5e-7)
	}
}

func TestStrategyForSevenPairsIsThePublishedOne(t *testing.T) {
	for known, want := range []int{2, 1, 2, 1, 2, 1, 0} {
		assert.Equal(t, want, newCardsToFlip(7, known))
	}
}

// exactLeads solves two-seat positions in fractions, by trying every kind of turn.
type exactLeads map[[2]int]*big.Rat

func (e exactLeads) best(pairs, known int) *big.Rat {
	if known == pairs {
		return big.NewRat(int64(pairs), 1)
	}
	if best, ok := e[[2]int{pairs, known}]; ok {
		return best
	}
	best := e.byFlipping(2, pairs, known)
	// A turn of fewer new cards needs known ones to make up its two flips.
	for newCards := max(0, 2-known); newCards < 2; newCards++ {
		if lead := e.byFlipping(newCards, pairs, known); lead.Cmp(best) > 0 {
			best = lead
		}
	}
	e[[2]int{pairs, known}] = best
	return best
}

func (e exactLeads) byFlipping(newCards, pairs, known int) *big.Rat {
	lead := new(big.Rat)
	// outcome adds a case in which a seat (1 the mover, -1 the other) takes pairs and is to move.
	outcome := func(ways, of, seat, taken, knownAfter int) {
		if ways > 0 {
			value := new(big.Rat).Add(big.NewRat(int64(taken), 1), e.best(pairs-taken, knownAfter))
			lead.Add(lead, value.Mul(value, big.NewRat(int64(seat*ways), int64(of))))
		}
	}
	unknown := 2*pairs - known
	strangers := unknown - known
	switch newCards {
	case 1:
		outcome(known, unknown, 1, 1, known-1)
		outcome(strangers, unknown, -1, 0, known+1)
	case 2:
		outcome(known, unknown, 1, 1, known-1)
		outcome(strangers, unknown*(unknown-1), 1, 1, known)
		outcome(strangers*known, unknown*(unknown-1), -1, 1, known)
		outcome(strangers*(strangers-2), unknown*(unknown-1), -1, 0, known+2)
	}
	return lead
}

func TestStrategyIsExactlyOptimalOnEveryGrid(t *testing.T) {
	exact := exactLeads{}
	for pairs, want := range publishedLeads {
		assert.Equal(t, want.String(), exact.best(pairs, 0).String())
	}
	for pairs := 1; pairs <= MaxPairs; pairs++ {
		for known := range pairs {
			chosen := exact.byFlipping(newCardsToFlip(pairs, known), pairs, known)
			require.Zero(t, chosen.Cmp(exact.best(pairs, known)), "%d pairs, %d known", pairs, known)
		}
		lead, _ := exact.best(pairs, 0).Float64()
		assert.InDelta(t, lead, ExpectedLead(pairs), 1e-12)
	}
}

// playPerfectly is play without the cost of a new random stream for each flip.
func playPerfectly(deck Deck, seats int, random *rand.Rand) *Game {
	game := newGame(deck, seats)
	for !game.Over() {
		game.apply(game.shown.choose(seats > 1, random))
	}
	return game
}

// everyPairing visits each way to lay the pairs from value up in the deck's empty places, without
// regard to which pair has which value.
func everyPairing(deck Deck, value int, visit func()) {
	var empty []int
	for index := range deck {
		if deck[index] == 0 {
			empty = append(empty, index)
		}
	}
	if len(empty) == 0 {
		visit()
		return
	}
	for _, partner := range empty[1:] {
		deck[empty[0]], deck[partner] = value, value
		everyPairing(deck, value+1, visit)
		deck[empty[0]], deck[partner] = 0, 0
	}
}

// One seed serves all deals, so the bots are one fixed strategy and their mean is exact.
func TestPerfectBotsReachTheExactValuesOverAllDeals(t *testing.T) {
	most := 6
	if testing.Short() {
		most = 4
	}
	seed := chance.FromInt(1)
	for pairs := 2; pairs <= most; pairs++ {
		var deals, lead, moves int64
		deck := make(Deck, 2*pairs)
		everyPairing(deck, 1, func() {
			deals++
			game := play(t, deck, seed, engine.Perfect, engine.Perfect)
			lead += int64(game.Pairs(0) - game.Pairs(1))
			moves += int64(play(t, deck, seed, engine.Perfect).Moves())
		})
		assert.Equal(t, publishedLeads[pairs].String(), big.NewRat(lead, deals).String())
		assert.InDelta(t, ExpectedMoves(pairs), float64(moves)/float64(deals), 1e-12)
	}
}

func TestPerfectPlayersMeanAgreesWithTheExpectation(t *testing.T) {
	deals := 100_000.0
	if testing.Short() {
		deals = 2_000
	}
	size, random := Size{6, 6}, chance.FromInt(1).Rand()
	var sum, squares, worst float64
	for range int(deals) {
		moves := float64(playPerfectly(Deal(size, random), 1, random).Moves())
		sum += moves
		squares += moves * moves
		worst = max(worst, moves)
	}
	mean := sum / deals
	standardError := math.Sqrt((squares/deals - mean*mean) / deals)
	t.Logf("mean %.4f, standard error %.4f, worst %.0f", mean, standardError, worst)
	assert.InDelta(t, 28.533182, mean, 3*standardError)
	assert.Less(t, int(worst), 2*size.Pairs())
}
