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

func TestEveryNotationGivesTheSamePosition(t *testing.T) {
	for _, tc := range []struct{ grid, first, want string }{
		{"..../..../.O../.XX.", "", "223"},
		{"..../..../.x../.oo.", "", "223"},
		{"0,0,0,0/0,0,0,0/0,1,0,0/0,2,2,0", "", "223"},
		{"|-|-|-|-|/|-|-|-|-|/|-|Y|-|-|/|-|R|R|-|", "", "223"},
		{"..../..../.B../.RR.", "r", "223"},
		{"..../..../..../.R..", "R", "2"},
		{"..../..../..../XO..", "X", "12"},
		{"..../..../..../XO..", "o", "21"},
		{"0000/0000/0000/0000", "2", "-"},
	} {
		size, moves, err := ParseGridBegunBy(strings.Split(tc.grid, "/"), tc.first)
		require.NoError(t, err, tc.grid)
		assert.Equal(t, mustReplay(t, size, tc.want), mustReplay(t, size, FormatMoves(moves)), tc.grid)
	}
	for first, want := range map[string]string{"O": "black has 1 stones and red has 2", "Y": "the grid is written in X and O"} {
		_, _, err := ParseGridBegunBy([]string{"....", "....", ".O..", ".XX."}, first)
		assert.ErrorContains(t, err, want)
	}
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
		{"..../..../..../Bx..", "GRID_UNREADABLE", "column 2, row 1 holds 'x'"},
		{"..../..../..../.q..", "GRID_UNREADABLE", "column 2, row 1 holds 'q'"},
		{"..../..../..../X0X.", "GRID_UNREADABLE", "column 2, row 1 holds '0'"},
		{"..../..../..../XO..", "GRID_AMBIGUOUS", "say who began in first_disc"},
		{"..../..../..../YY..", "POSITION_IMPOSSIBLE", "(black is the grid's Y, and red its R)"},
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
