package analysis

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
)

func TestRegretHasItsStatedValues(t *testing.T) {
	for _, c := range []struct {
		best, played int
		want         float64
	}{
		{3, 3, 0}, {0, 0, 0}, {-3, -3, 0},
		{1, -1, 1}, {18, -18, 1},
		{1, 0, 0.5}, {18, 0, 0.5}, {0, -1, 0.5}, {0, -18, 0.5},
		{2, 1, 0.02}, {-1, -2, 0.02}, {9, 5, 0.05},
	} {
		assert.InDelta(t, c.want, Regret(c.best, c.played), 1e-12, "best %d, played %d", c.best, c.played)
	}
}

func TestRegretGrowsAsTheMoveWorsensAndAgreesWithItsQuality(t *testing.T) {
	const highest = connect4.MaxSide * connect4.MaxSide / 2
	for best := -highest; best <= highest; best++ {
		for played := best - 1; played >= -highest; played-- {
			regret, milder := Regret(best, played), Regret(best, played+1)
			if compare(best, played) == Slower {
				require.True(t, milder < regret && regret < 0.1, "best %d, played %d", best, played)
			} else {
				require.True(t, max(milder, 0.5) <= regret && regret <= 1, "best %d, played %d", best, played)
			}
		}
	}
}
