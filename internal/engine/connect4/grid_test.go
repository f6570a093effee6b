package connect4

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/refusal"
)

func TestGridShowsTheTopRowFirst(t *testing.T) {
	assert.Equal(t, []string{".....", ".....", "..R..", "..BB."}, mustReplay(t, Size{5, 4}, "334").Grid())
}

func TestTheGridOfAnyGameIsReadBack(t *testing.T) {
	random := chance.FromInt(2).Rand()
	for _, size := range Sizes() {
		for range 20 {
			game := longGame(size, random)
			want, err := Replay(size, game[:len(game)-random.IntN(len(game))])
			require.NoError(t, err)

			readSize, moves, err := ParseGrid(want.Grid())
			require.NoError(t, err, "\n%s", want)
			got, err := Replay(readSize, moves)
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	}
}

func TestAGridMayHaveSpacesAndSmallLetters(t *testing.T) {
	size, moves, err := ParseGrid([]string{". . . .", ". . . .\r", " . r . . ", ".b.."})
	require.NoError(t, err)
	assert.Equal(t, Size{4, 4}, size)
	assert.Equal(t, []int{2, 2}, moves)
}

func TestExactlyTheReachableGridsAreAccepted(t *testing.T) {
	size, stones := Size{4, 4}, 8
	reachable := map[string]bool{}
	var play func(Position)
	play = func(position Position) {
		if position.Over() || reachable[position.String()] {
			return
		}
		reachable[position.String()] = true
		for _, column := range position.OpenColumns() {
			if position.Stones() < stones {
				play(position.After(column))
			}
		}
	}
	play(Empty(size))

	// Every way of filling the two bottom rows, floating stones included.
	for code := range 6561 {
		letters := make([]byte, stones)
		for i := range letters {
			letters[i], code = ".BR"[code%3], code/3
		}
		grid := []string{"....", "....", string(letters[:4]), string(letters[4:])}
		_, _, err := ParseGrid(grid)
		require.Equal(t, reachable[strings.Join(grid, "\n")], err == nil, "%v: %v", grid, err)
	}
}

func TestBadGridsAreRefusedByCell(t *testing.T) {
	for _, tc := range []struct{ grid, reason, message string }{
		{"....", "SIZE_OUT_OF_RANGE", "4 to 12 rows, not 1"},
		{"..../.../..../....", "GRID_UNREADABLE", "row 3 from the bottom has 3 cells"},
		{"..../..../..../.x..", "GRID_UNREADABLE", "column 2, row 1 holds 'x'"},
		{"..../..../..B./....", "POSITION_IMPOSSIBLE", "column 3, row 2 has an empty cell below it"},
		{"..../..../..../BB..", "POSITION_IMPOSSIBLE", "black has 2 stones and red has 0"},
		{"..../..../.B../.R..", "POSITION_IMPOSSIBLE", "before the stone at column 2, row 1"},
		{"..../..../RRR./BBBB", "POSITION_FINISHED", "black has four in a line through column 1, row 1"},
		{"RBRB/RBRB/BRBR/BRBR", "POSITION_FINISHED", "the board is full"},
	} {
		_, _, err := ParseGrid(strings.Split(tc.grid, "/"))
		require.ErrorContains(t, err, tc.message)
		assert.Equal(t, tc.reason, refusal.Reason(err))
	}
}
