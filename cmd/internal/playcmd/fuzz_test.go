package playcmd

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system/systemtest"
)

// Whatever is typed, a game goes on, and no escape code reaches the screen.
func FuzzEntries(f *testing.F) {
	h := house{System: systemtest.Start(f), data: f.TempDir()}
	games := []string{"connect4", "memory --reveal-delay 0s", "mastermind", "mastermind --colored", "sudoku --difficulty easy"}
	for game, entries := range []string{"4\n99\n\x1b[2J", "a1 b2\nz9\nhint", "0 1 2 3\n01ab", "red b 3 é", "r3c5=7\nundo\n11."} {
		f.Add(uint8(game), entries)
	}
	f.Fuzz(func(t *testing.T, game uint8, entries string) {
		out, err := run(t, typed(entries), h.args(games[int(game)%len(games)]+" --seed 1")...)
		require.NoError(t, err, out)
		assert.NotContains(t, out, "\x1b")
	})
}
