package mastermindcmd

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/mastermind"
)

func FuzzRow(f *testing.F) {
	for _, seed := range []string{"1 2", "xoo-", "0 1 a b -> b w", "0123: (2, 0)", ",", "é 1 1", "red blue g g ⚫⚪"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		shape := mastermind.Shape{Pegs: 4, Colors: 12}
		row, err := parseRow(shape, palette{digits: fromZero}, line, mastermind.Code{0, 0, 1, 1})
		if err != nil {
			return
		}
		again, err := shape.ParseCode(row.Guess.String())
		require.NoError(t, err)
		assert.Equal(t, row.Guess, again)
	})
}
