package memory

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
)

var levelDeals = flag.Int("deals", 150, "deals for each comparison of two levels")

var levelNames = map[engine.Level]string{
	engine.Beginner: "beginner", engine.Classic: "classic", engine.Medium: "medium", engine.Hard: "hard", engine.Perfect: "perfect",
}

// play has bots, one for each seat, finish a game within the 5,000 flips that a server allows.
func play(t *testing.T, deck Deck, seed chance.Seed, bots ...engine.Level) *Game {
	t.Helper()
	game := newGame(deck, len(bots))
	for !game.Over() && len(game.flips) < 5000 {
		if _, err := game.Flip(Choose(game.Shown(), bots[game.ToMove()], seed)); err != nil {
			require.NoError(t, err)
		}
	}
	require.True(t, game.Over())
	return game
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for level := engine.Classic; level <= engine.Perfect; level++ {
		var won, lost, stalled int
		for n := range *levelDeals {
			seed := chance.FromInt(int64(n))
			stronger := n % 2
			bots := []engine.Level{level - 1, level - 1}
			bots[stronger] = level

			game := play(t, Deal(Size{6, 6}, seed.Rand()), seed, bots...)
			switch game.Winner() {
			case stronger:
				won++
			case 1 - stronger:
				lost++
			}
			if game.Stalled() {
				stalled++
			}
		}
		t.Logf("%s against %s: %d won, %d drawn, %d lost; %d stalled",
			levelNames[level], levelNames[level-1], won, *levelDeals-won-lost, lost, stalled)
		assert.Greater(t, won, lost*3/2, levelNames[level])
	}
}

func TestEachLevelNeedsFewerMovesAloneThanTheOneBelow(t *testing.T) {
	var moves [engine.Perfect + 1]int
	for level := engine.Beginner; level <= engine.Perfect; level++ {
		for n := range *levelDeals {
			seed := chance.FromInt(int64(n))
			moves[level] += play(t, Deal(Size{6, 6}, seed.Rand()), seed, level).Moves()
		}
		t.Logf("%s: %.1f moves", levelNames[level], float64(moves[level])/float64(*levelDeals))
		if level > engine.Beginner {
			assert.Less(t, moves[level], moves[level-1], levelNames[level])
		}
	}
}

func TestEveryLevelClearsTheSmallestAndLargestGrids(t *testing.T) {
	seed := chance.FromInt(1)
	for level := engine.Beginner; level <= engine.Perfect; level++ {
		for _, size := range []Size{{2, 2}, {2, 3}, {MaxSide, MaxSide}} {
			assert.Zero(t, play(t, Deal(size, seed.Rand()), seed, level).PairsLeft())
		}
	}
}

func TestTwoPerfectBotsAlwaysFinish(t *testing.T) {
	stalled := 0
	for i, size := range everySize() {
		for n := range int64(3) {
			seed := chance.FromInt(n).Derive("size", int64(i))
			game := play(t, Deal(size, seed.Rand()), seed, engine.Perfect, engine.Perfect)
			// Every turn but the closing passes shows a new card or takes a pair.
			require.LessOrEqual(t, game.Moves(), size.Cards()+size.Pairs()+IdleLimit)
			if game.Stalled() {
				stalled++
			}
		}
	}
	assert.Positive(t, stalled, "some of these games need the idle limit")
}

func TestSeededBotsAreFrozen(t *testing.T) {
	deck := Deck{1, 2, 3, 4, 1, 2, 3, 4}
	flips := func(seed int64) []int {
		return indexes(play(t, deck, chance.FromInt(seed), engine.Beginner, engine.Perfect).Flips())
	}
	assert.Equal(t, []int{1, 2, 4, 1, 6, 7, 2, 6, 3, 7, 0, 4, 5, 1}, flips(1))
	assert.NotEqual(t, flips(1), flips(2))
}

func TestShownTellsNothingOfCardsNeverFlipped(t *testing.T) {
	other, err := Replay(Deck{1, 2, 3, 3, 4, 4, 2, 1}, 2, []int{0, 1, 2})
	require.NoError(t, err)
	assert.Equal(t, after(t, 2, 0, 1, 2).Shown(), other.Shown())
}

func TestAForgottenCardStaysForgotten(t *testing.T) {
	for n := range int64(20) {
		var remembered []bool
		for turns := range 10 {
			shown := after(t, 1, slices.Concat([]int{0, 1}, slices.Repeat([]int{2, 3}, turns))...).Shown()
			remembered = append(remembered, shown.recalledBy(engine.Medium, chance.FromInt(n)).cards[1].seen())
		}
		forgotten := slices.Index(remembered, false)
		require.Positive(t, forgotten)
		assert.NotContains(t, remembered[forgotten:], true)
	}
}
