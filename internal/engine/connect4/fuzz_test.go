package connect4

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/refusal"
)

func FuzzMoves(f *testing.F) {
	for _, seed := range []string{"4453", "4, 10,5", "10,", "-", "4x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		moves, err := ParseMoves(text)
		if err != nil {
			assert.NotEmpty(t, refusal.Reason(err))
			return
		}
		again, err := ParseMoves(FormatMoves(moves))
		require.NoError(t, err)
		assert.True(t, slices.Equal(moves, again))
		if position, err := Replay(Size{Columns: 11, Rows: 10}, moves); err == nil {
			assert.Equal(t, len(moves), position.Stones())
		}
	})
}

// A grid that is taken is the one that its moves lead to.
func FuzzGrid(f *testing.F) {
	for _, seed := range []string{"..../..../.R../.B..", "0,0,0,0/0,0,0,0/0,1,0,0/0,2,2,0", "......./R.B.R../B.R.B../R.BRR.B/BRBBR.B/RBRBBRR"} {
		f.Add(strings.ReplaceAll(seed, "/", "\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		grid := strings.Split(text, "\n")
		size, moves, err := ParseGrid(grid)
		if err != nil {
			require.NotEmpty(t, refusal.Reason(err))
			return
		}
		position, err := ReplayUnfinished(size, moves)
		require.NoError(t, err)

		// The grid and the position are the same but for the names of their symbols.
		ours, theirs := map[rune]rune{}, map[rune]rune{}
		read := strings.Join(position.Grid(), "")
		for i, symbol := range rowSymbols(strings.ToUpper(text)) {
			letter := rune(read[i])
			if ours[symbol] == 0 && theirs[letter] == 0 {
				ours[symbol], theirs[letter] = letter, symbol
			}
			require.Equal(t, ours[symbol], letter)
		}
	})
}
