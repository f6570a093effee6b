package memory

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/refusal"
)

// after plays on a deck of four pairs in which card i matches card i+4.
func after(t *testing.T, seats int, flips ...int) *Game {
	t.Helper()
	game, err := Replay(Deck{1, 2, 3, 4, 1, 2, 3, 4}, seats, flips)
	require.NoError(t, err)
	return game
}

func indexes(flips []Flip) []int {
	var all []int
	for _, flip := range flips {
		all = append(all, flip.Index)
	}
	return all
}

func TestAPairKeepsTheTurnAndAMissPassesIt(t *testing.T) {
	assert.Equal(t, 0, after(t, 2, 0).ToMove())
	assert.Equal(t, 0, after(t, 2, 0, 4).ToMove())
	assert.Equal(t, 1, after(t, 2, 0, 1).ToMove())
	assert.Equal(t, 0, after(t, 2, 0, 1, 2, 3).ToMove())
	assert.Equal(t, 0, after(t, 1, 0, 1).ToMove())
}

func TestTheLastPairEndsTheGame(t *testing.T) {
	for name, c := range map[string]struct {
		game          *Game
		winner, moves int
	}{
		"alone":            {after(t, 1, 0, 1, 0, 4, 1, 5, 2, 6, 3, 7), 0, 5},
		"first seat wins":  {after(t, 2, 0, 4, 1, 5, 2, 6, 3, 7), 0, 4},
		"second seat wins": {after(t, 2, 0, 4, 1, 2, 1, 5, 2, 6, 3, 7), 1, 5},
		"draw":             {after(t, 2, 0, 4, 1, 5, 2, 3, 2, 6, 3, 7), NoSeat, 5},
	} {
		assert.True(t, c.game.Over(), name)
		assert.False(t, c.game.Stalled(), name)
		assert.Equal(t, c.winner, c.game.Winner(), name)
		assert.Equal(t, c.moves, c.game.Moves(), name)
		assert.Equal(t, NoSeat, c.game.ToMove(), name)
		assert.Empty(t, c.game.Legal(), name)
	}
	assert.Equal(t, NoSeat, after(t, 2, 0, 4).Winner(), "a lead is no win yet")
}

func TestARefusedFlipChangesNothing(t *testing.T) {
	game := after(t, 2, 0, 4, 1)
	for index, reason := range map[int]string{
		-1: "CARD_OUT_OF_RANGE", 8: "CARD_OUT_OF_RANGE", 0: "CARD_REMOVED", 4: "CARD_REMOVED", 1: "CARD_ALREADY_OPEN",
	} {
		_, err := game.Flip(index)
		assert.Equal(t, reason, refusal.Reason(err))
		assert.Equal(t, after(t, 2, 0, 4, 1), game)
	}
}

func TestTenIdleTurnsEndAGameOfTwoOnItsScore(t *testing.T) {
	passes := func(turns int) []int { return slices.Repeat([]int{1, 2}, turns) }
	nineIdle := slices.Concat([]int{0, 4, 1, 2}, passes(9))
	assert.False(t, after(t, 2, nineIdle...).Over())

	game := after(t, 2, slices.Concat(nineIdle, passes(1))...)
	assert.True(t, game.Stalled())
	assert.Equal(t, 0, game.Winner())
	_, err := game.Flip(3)
	assert.Equal(t, "GAME_OVER", refusal.Reason(err))

	assert.Zero(t, after(t, 2, slices.Concat(nineIdle, []int{3, 1})...).idle, "a new first card")
	assert.Zero(t, after(t, 2, slices.Concat(nineIdle, []int{1, 3})...).idle, "a new second card")
	assert.Zero(t, after(t, 2, 0, 1, 4, 1, 0, 1, 0, 4).idle, "a pair of old cards")
	assert.False(t, after(t, 1, passes(30)...).Over(), "a lone player may dither")
}

func TestDamagedGamesAreErrorsButNoRefusals(t *testing.T) {
	for message, c := range map[string]struct {
		deck  Deck
		seats int
		flips []int
	}{
		"0 cards":                   {nil, 1, nil},
		"3 cards":                   {Deck{1, 1, 2}, 1, nil},
		"card 2 does not belong":    {Deck{1, 1, 1, 2}, 1, nil},
		"card 3 does not belong":    {Deck{1, 1, 2, 900}, 1, nil},
		"3 seats":                   {Deck{1, 1, 2, 2}, 3, nil},
		"flip 2 cannot be replayed": {Deck{1, 1, 2, 2}, 1, []int{0, 0}},
	} {
		_, err := Replay(c.deck, c.seats, c.flips)
		assert.ErrorContains(t, err, message)
		assert.Empty(t, refusal.Reason(err))
	}
}

func TestTheLastTurnIsFaceUpOnlyWhileRevealed(t *testing.T) {
	down := Card{Face: FaceDown, TakenBy: NoSeat}
	up := func(value int) Card { return Card{Face: FaceUp, Value: value, TakenBy: NoSeat} }
	taken := Card{Face: Removed, Value: 1, TakenBy: 1}

	miss := after(t, 2, 0, 1)
	assert.Equal(t, []Card{up(1), up(2), down, down, down, down, down, down}, miss.Cards(true))
	assert.Equal(t, slices.Repeat([]Card{down}, 8), miss.Cards(false))

	pair := after(t, 2, 0, 1, 4, 0)
	assert.Equal(t, []Card{up(1), down, down, down, up(1), down, down, down}, pair.Cards(true))
	assert.Equal(t, []Card{taken, down, down, down, taken, down, down, down}, pair.Cards(false))

	open := after(t, 2, 0, 1, 2)
	assert.Equal(t, []Card{down, down, up(3), down, down, down, down, down}, open.Cards(true))
	assert.Equal(t, open.Cards(true), open.Cards(false))
}

func TestASeatKeepsItsOpponentsFlipsUntilItsOwnTurnEnds(t *testing.T) {
	assert.Equal(t, []int{0, 1}, indexes(after(t, 2, 0, 1).FlipsSince(1)))
	assert.Empty(t, after(t, 2, 0, 1).FlipsSince(0))
	assert.Equal(t, []int{4, 0, 2}, indexes(after(t, 2, 0, 1, 4, 0, 2).FlipsSince(0)))
	assert.Equal(t, []int{4, 0, 2, 3}, indexes(after(t, 2, 0, 1, 4, 0, 2, 3, 5).FlipsSince(0)))
	assert.Empty(t, after(t, 2, 0, 1, 4, 0, 2, 3, 5, 1).FlipsSince(0))
	assert.Empty(t, after(t, 2, 0, 1).FlipsSince(NoSeat))
	assert.Empty(t, after(t, 1, 0, 1).FlipsSince(0))
}

func TestMissesAndHintsCostScore(t *testing.T) {
	clean := []int{0, 4, 1, 5, 2, 6, 3, 7}
	assert.Equal(t, 400, after(t, 1, clean...).Score(0))
	assert.Equal(t, 350, after(t, 1, clean...).Score(2))
	assert.Equal(t, 390, after(t, 1, slices.Concat([]int{0, 1}, clean)...).Score(0))
	assert.Equal(t, 0, after(t, 1, clean...).Score(17))
}

func TestRandomPlayKeepsTheRules(t *testing.T) {
	random := chance.FromInt(1).Rand()
	for round := range 60 {
		deck, seats := Deal(Size{2 + round%3, 4}, random), 1+round%2
		game := newGame(deck, seats)
		for !game.Over() {
			index := random.IntN(len(deck))
			legal := slices.Contains(game.Legal(), index)
			value, err := game.Flip(index)
			require.Equal(t, legal, err == nil)
			if legal {
				require.Equal(t, deck[index], value)
			}
			require.Equal(t, len(deck)/2, game.Pairs(0)+game.Pairs(1)+game.PairsLeft())
			require.LessOrEqual(t, len(game.FlipsSince(1)), len(deck))
		}
		replayed, err := Replay(deck, seats, indexes(game.Flips()))
		require.NoError(t, err)
		require.Equal(t, game, replayed)
	}
}

func BenchmarkReplayLongGame(b *testing.B) {
	deck := Deal(Size{MaxSide, MaxSide}, chance.FromInt(1).Rand())
	flips := slices.Repeat([]int{0, 1}, 2500)
	for b.Loop() {
		_, err := Replay(deck, 1, flips)
		require.NoError(b, err)
	}
}
