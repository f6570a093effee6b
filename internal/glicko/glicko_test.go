package glicko

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.update(0.5, 1,
		game{Rating{Rating: 1400, Deviation: 30}, 1}, game{Rating{Rating: 1550, Deviation: 100}, 0}, game{Rating{Rating: 1700, Deviation: 300}, 0})
	assert.InDelta(t, 1464.06, got.Rating, 0.02)
	assert.InDelta(t, 151.52, got.Deviation, 0.02)
	assert.InDelta(t, 0.05999, got.Volatility, 0.00001)
}

func TestTheFirstGameOfTwoNewcomers(t *testing.T) {
	winner, loser := Newcomer.After(0, Newcomer, 1), Newcomer.After(0, Newcomer, 0)
	assert.Equal(t, []int{1741, 1258, 396, 396}, []int{int(winner.Rating), int(loser.Rating), int(winner.Deviation), int(loser.Deviation)})
	assert.True(t, winner.Provisional())
}

func TestAYearsRestMakesASettledRatingProvisional(t *testing.T) {
	settled := Rating{1800, 60, 0.06}
	assert.InDelta(t, 110, settled.Rested(365*24*time.Hour).Deviation, 0.1)
	assert.Equal(t, Newcomer, Newcomer.Rested(time.Hour))
}

func TestRatingsFindTheGapBetweenTwoPlayersAndStayInBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	strong, weak := Newcomer, Newcomer
	for range 2000 {
		score := 0.0
		if random.Float64() < 0.76 { // what a gap of 200 points means
			score = 1
		}
		strong, weak = strong.After(time.Minute, weak, score), weak.After(time.Minute, strong, 1-score)
		require.GreaterOrEqual(t, strong.Deviation, 45.0)
	}
	assert.InDelta(t, 200, strong.Rating-weak.Rating, 100)
	assert.False(t, strong.Provisional())
}
