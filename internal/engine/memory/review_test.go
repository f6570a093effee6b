package memory

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
)

func TestHintsPointOnlyAtCardsSeen(t *testing.T) {
	assert.Nil(t, Hint(after(t, 1).Shown()))
	assert.Nil(t, Hint(after(t, 1, 0, 1, 2, 3).Shown()), "no two of them match")
	assert.Equal(t, []int{0}, Hint(after(t, 1, 0, 1, 4).Shown()))
	assert.Equal(t, []int{4}, Hint(after(t, 1, 0, 1, 2, 4, 0).Shown()))
	assert.Equal(t, []int{0, 4}, Hint(after(t, 1, 0, 1, 2, 4).Shown()))
	assert.Nil(t, Hint(after(t, 1, 0, 1, 2, 4, 3).Shown()), "the known pair is no use to the open card")
	assert.Nil(t, Hint(after(t, 1, 0, 4).Shown()), "the pair is gone")
}

func TestReviewNamesEachLapse(t *testing.T) {
	for name, c := range map[string]struct {
		game  *Game
		lapse Lapse
		cards []int
	}{
		"forgot the partner":     {after(t, 1, 0, 1, 4, 2), ForgotPartner, []int{0}},
		"repeated a card":        {after(t, 1, 0, 1, 2, 1), RepeatedCard, []int{1}},
		"repeated both":          {after(t, 1, 0, 1, 1, 0), RepeatedCard, []int{1, 0}},
		"left a pair":            {after(t, 2, 0, 1, 2, 4, 3, 5), LeftPair, []int{0, 4}},
		"bad luck":               {game: after(t, 1, 0, 1, 2, 4)},
		"put off a pair, alone":  {game: after(t, 1, 0, 1, 2, 4, 3, 5)},
		"passed, with two seats": {game: after(t, 2, 0, 1, 1, 0)},
	} {
		var want []Miss
		if c.cards != nil {
			turn, _ := c.game.LastTurn()
			want = []Miss{{Move: c.game.Moves(), Turn: turn, Lapse: c.lapse, Cards: c.cards}}
		}
		assert.Equal(t, want, c.game.Review().Misses, name)
	}
}

func TestReviewSumsUpEachSeat(t *testing.T) {
	review := after(t, 2, 0, 1, 4, 2, 0, 4, 1).Review()
	assert.Equal(t, []SeatReview{{Moves: 2, Pairs: 1}, {Moves: 1, AvoidableMisses: 1}}, review.Seats)
	assert.Equal(t, 3, review.Moves)
	assert.Equal(t, ExpectedMoves(4), review.ExpectedMoves)
	assert.InDelta(t, -4.0/35, review.ExpectedLead, 1e-12)
}

func TestReviewFaultsBeginnersButNeverPerfectPlay(t *testing.T) {
	for n := range int64(20) {
		seed := chance.FromInt(n)
		deck := Deal(Size{6, 6}, seed.Rand())
		require.Empty(t, play(t, deck, seed, engine.Perfect).Review().Misses)
		require.NotEmpty(t, play(t, deck, seed, engine.Beginner).Review().Misses)
		require.Zero(t, play(t, deck, seed, engine.Perfect, engine.Beginner).Review().Seats[0].AvoidableMisses)
	}
}
