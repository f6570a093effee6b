package memory

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
)

// rawTable is a position card by card, for a search that assumes nothing about good play.
type rawTable struct {
	cards   [10]int // a value, 0 while unseen, or -1 once gone
	open    int     // the open card's value, or 0. That card is gone from cards.
	openNew bool
	idle    int
	seats   int
}

func rawTableOf(g *Game) rawTable {
	r := rawTable{open: g.shown.open.Value, openNew: g.shown.open.New, seats: g.Seats()}
	for i := range r.cards {
		if r.cards[i] = -1; i < len(g.deck) && g.shown.faceDown(i) {
			r.cards[i] = g.shown.cards[i].value
		}
	}
	if r.seats > 1 {
		r.idle = g.idle
	}
	return r
}

// bruteForce tries every flip and every value that it may show.
type bruteForce map[rawTable]float64

func (b bruteForce) best(r rawTable) float64 {
	slices.Sort(r.cards[:])
	switch {
	case slices.Max(r.cards[:]) < 0, r.seats > 1 && r.idle == IdleLimit:
		return 0
	case r.idle == IdleLimit:
		return -1000 // a lone player gains nothing by idling for ever
	}
	best, ok := b[r]
	if !ok {
		best = math.Inf(-1)
		for i, card := range r.cards {
			if card >= 0 && (i == 0 || card != r.cards[i-1]) {
				best = max(best, b.flip(r, i))
			}
		}
		b[r] = best
	}
	return best
}

func (b bruteForce) flip(r rawTable, index int) float64 {
	if r.cards[index] > 0 {
		return b.show(r, index, r.cards[index])
	}
	seen := map[int]int{r.open: 1}
	unseen := 0
	for _, card := range r.cards {
		seen[card]++
		if card == 0 {
			unseen++
		}
	}
	sum, strangers, unused := 0.0, unseen, 0
	for value := len(r.cards) / 2; value > 0; value-- {
		switch seen[value] {
		case 0:
			unused = value
		case 1:
			sum += b.show(r, index, value)
			strangers--
		}
	}
	if strangers > 0 {
		sum += float64(strangers) * b.show(r, index, unused)
	}
	return sum / float64(unseen)
}

func (b bruteForce) show(r rawTable, index, value int) float64 {
	isNew, first := r.cards[index] == 0, r.open
	r.cards[index] = -1
	if first == 0 {
		r.open, r.openNew = value, isNew
		return b.best(r)
	}
	if r.idle++; isNew || r.openNew || first == value {
		r.idle = 0
	}
	r.open, r.openNew = 0, false
	if first != value {
		r.cards[index] = value
		r.cards[slices.Index(r.cards[:], -1)] = first
	}
	switch {
	case r.seats == 1:
		return b.best(r) - 1
	case first == value:
		return b.best(r) + 1
	}
	return -b.best(r)
}

func faceDownCards(g *Game) (cards []int) {
	for index := range g.deck {
		if g.shown.faceDown(index) {
			cards = append(cards, index)
		}
	}
	return cards
}

func TestEveryFlipLosesWhatBruteForceSays(t *testing.T) {
	brute, random, nearStall := bruteForce{}, chance.FromInt(1).Rand(), 0
	for n := range 400 {
		game := newGame(Deal(Size{2, 2 + n%4}, random), 1+n/4%2)
		for !game.Over() {
			raw, cards := rawTableOf(game), faceDownCards(game)
			for _, card := range cards {
				grade, err := game.GradeFlip(card)
				require.NoError(t, err)
				lost := brute.best(raw) - brute.flip(raw, card)
				require.InDelta(t, lost, grade.Lost, 1e-9, "card %d of %+v", card, raw)
				require.InDelta(t, min(1, lost/float64(game.Seats())), grade.Regret, 1e-9)
				require.InDelta(t, brute.best(raw), brute.flip(raw, grade.Best), 1e-9, "the best of %+v", raw)
			}
			if raw.idle == IdleLimit-1 {
				nearStall++
			}
			game.apply(cards[random.IntN(len(cards))])
		}
	}
	assert.Positive(t, nearStall)
}

func TestRegretFallsWithEachLevelAndIsZeroForPerfectPlay(t *testing.T) {
	for seats := 1; seats <= MaxSeats; seats++ {
		weaker := 1.0
		for level := engine.Beginner; level <= engine.Perfect; level++ {
			var sum, flips float64
			for n := range int64(30) {
				seed := chance.FromInt(n)
				game := play(t, Deal(Size{6, 6}, seed.Rand()), seed, slices.Repeat([]engine.Level{level}, seats)...)
				for _, grade := range game.Review().Grades {
					sum, flips = sum+grade.Regret, flips+1
				}
			}
			assert.Less(t, sum/flips, weaker, "level %d with %d seats", level, seats)
			weaker = sum / flips
		}
		assert.Zero(t, weaker)

		seed := chance.FromInt(1)
		largest := play(t, Deal(Size{12, 12}, seed.Rand()), seed, slices.Repeat([]engine.Level{engine.Perfect}, seats)...)
		for _, grade := range largest.Review().Grades {
			require.Zero(t, grade.Regret)
		}
	}
}

func TestAGradeNamesTheForgottenPartner(t *testing.T) {
	game := after(t, 1, 0, 1, 4)
	grade, err := game.GradeFlip(1)
	require.NoError(t, err)
	assert.InDelta(t, 1, grade.Regret, 1e-12, "the move is wasted")
	assert.Equal(t, 0, grade.Best)
	assert.Len(t, game.Review().Grades, 3, "the open card is graded too")

	_, err = game.GradeFlip(4)
	assert.ErrorContains(t, err, "already face up")
}

func BenchmarkGradeFlip(b *testing.B) {
	game := newGame(Deal(Size{6, 6}, chance.FromInt(1).Rand()), 1)
	for index := range 10 {
		game.apply(index)
	}
	for b.Loop() {
		game.gradeFlip(20)
	}
}
