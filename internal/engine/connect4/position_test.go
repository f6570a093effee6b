package connect4

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/refusal"
)

// plainLines lists every line of four by walking the board.
func plainLines(size Size) [][4]Cell {
	var lines [][4]Cell
	for column := 1; column <= size.Columns; column++ {
		for row := 1; row <= size.Rows; row++ {
			for _, d := range []Cell{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
				var line [4]Cell
				for i := range line {
					line[i] = Cell{column + i*d.Column, row + i*d.Row}
				}
				if end := line[3]; end.Column <= size.Columns && end.Row >= 1 && end.Row <= size.Rows {
					lines = append(lines, line)
				}
			}
		}
	}
	return lines
}

// plainBoard is the rules without bits.
type plainBoard [MaxSide + 1][MaxSide + 2]Color

func (b *plainBoard) drop(column int, color Color) {
	b[column][1+slices.Index(b[column][1:], None)] = color
}

func (b *plainBoard) winningCells(lines [][4]Cell) []Cell {
	var cells []Cell
	for _, line := range lines {
		color := b[line[0].Column][line[0].Row]
		if color != None && !slices.ContainsFunc(line[:], func(c Cell) bool { return b[c.Column][c.Row] != color }) {
			cells = append(cells, line[:]...)
		}
	}
	slices.SortFunc(cells, func(a, b Cell) int { return (a.Column-b.Column)*100 + a.Row - b.Row })
	return slices.Compact(cells)
}

// longGame plays at random, avoiding wins for as long as it can, and stops before the end.
func longGame(size Size, random *rand.Rand) []int {
	var moves []int
	for position := Empty(size); ; {
		quiet := slices.DeleteFunc(position.OpenColumns(), func(c int) bool { return position.After(c).Over() })
		if len(quiet) == 0 {
			return moves
		}
		moves = append(moves, quiet[random.IntN(len(quiet))])
		position = position.After(moves[len(moves)-1])
	}
}

func mustReplay(t *testing.T, size Size, text string) Position {
	t.Helper()
	moves, err := ParseMoves(text)
	require.NoError(t, err)
	position, err := Replay(size, moves)
	require.NoError(t, err)
	return position
}

func TestSizeDefaultsAndLimits(t *testing.T) {
	for given, want := range map[Size]Size{
		{}: {7, 6}, {4, 0}: {4, 4}, {5, 0}: {5, 4}, {11, 0}: {11, 10}, {0, 12}: {7, 12}, {12, 9}: {12, 9},
	} {
		size, err := NewSize(given.Columns, given.Rows)
		require.NoError(t, err)
		assert.Equal(t, want, size)
	}
	for given, want := range map[Size]string{
		{3, 6}:   "a board has 4 to 12 columns, not 3",
		{13, 0}:  "a board has 4 to 12 columns, not 13",
		{7, -1}:  "a board of 7 columns has 4 to 12 rows, not -1",
		{11, 11}: "a board of 11 columns has 4 to 10 rows, not 11",
		{12, 0}:  "a board of 12 columns has no room for the default of 11 rows: ask for 4 to 9",
	} {
		_, err := NewSize(given.Columns, given.Rows)
		require.EqualError(t, err, want)
	}
	assert.Len(t, Sizes(), 75)
}

func TestEveryLineWinsAndNothingWrapsRoundAnEdge(t *testing.T) {
	assert.Len(t, plainLines(Standard), 69)
	for _, size := range Sizes() {
		var board Bitboard
		for row := 1; row <= size.Rows; row++ {
			board = board.Or(size.Row(row))
		}
		isLine := map[Bitboard]bool{}
		for _, line := range plainLines(size) {
			var stones Bitboard
			for _, cell := range line {
				stones = stones.Or(size.Bit(cell))
			}
			isLine[stones] = true
			require.Equal(t, line[:], size.cells(size.fours(stones)), size)
		}
		for _, cell := range size.cells(board) {
			for _, step := range size.Steps() {
				first := size.Bit(cell)
				stones := first.Or(first.Shl(step)).Or(first.Shl(2 * step)).Or(first.Shl(3 * step)).And(board)
				require.Equal(t, isLine[stones], !size.fours(stones).Empty(), "%s from %s", size, cell)
			}
		}
	}
}

func TestRandomGamesAgreeWithAPlainBoard(t *testing.T) {
	random := chance.FromInt(1).Rand()
	for _, size := range Sizes() {
		lines := plainLines(size)
		for range 5 {
			var plain plainBoard
			position, mirrored := Empty(size), Empty(size)
			for color := Black; !position.Over(); color = color.Opponent() {
				require.Equal(t, color, position.Mover())
				open := position.OpenColumns()
				column := open[random.IntN(len(open))]
				plain.drop(column, color)
				won := plain.winningCells(lines)
				require.Equal(t, won != nil, position.Wins(column))

				position, mirrored = position.After(column), mirrored.After(size.Columns+1-column)
				require.Equal(t, won, position.WinningCells())
				require.Equal(t, won != nil, position.Winner() == color)
			}
			require.Equal(t, mirrored, position.Mirror())
			for column := 1; column <= size.Columns; column++ {
				for row := 1; row <= size.Rows; row++ {
					require.Equal(t, plain[column][row], position.At(Cell{column, row}))
				}
			}
		}
	}
}

func TestPositionCounts(t *testing.T) {
	counts := []int{7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623}
	if testing.Short() {
		counts = counts[:8]
	}
	layer := map[Position]struct{}{Empty(Standard): {}}
	for _, want := range counts {
		next := make(map[Position]struct{}, want)
		for position := range layer {
			for _, column := range position.OpenColumns() {
				next[position.After(column)] = struct{}{}
			}
		}
		require.Equal(t, want, len(next)) //nolint:testifylint // Len would print a million positions
		layer = next
	}
}

func TestAFullBoardIsADraw(t *testing.T) {
	position := mustReplay(t, Size{4, 4}, "1212212134344343")
	assert.True(t, position.Over())
	assert.Equal(t, None, position.Winner())
	assert.Empty(t, position.OpenColumns())
	require.EqualError(t, position.CheckUnfinished(), "the game is over: the board is full")
}

func TestIllegalMovesAreNamed(t *testing.T) {
	for _, tc := range []struct{ moves, reason, message string }{
		{"48", "COLUMN_OUT_OF_RANGE", "move 2 is illegal: there is no column 8: the columns are 1 to 7"},
		{"0", "COLUMN_OUT_OF_RANGE", "move 1 is illegal: there is no column 0: the columns are 1 to 7"},
		{"4444444", "COLUMN_FULL", "move 7 is illegal: column 4 is full"},
		{"12121213", "POSITION_FINISHED", "move 8 is illegal: the game is over: black has four in a line through column 1, row 1"},
		{"1212121", "POSITION_FINISHED", "after move 7 the game is over: black has four in a line through column 1, row 1"},
	} {
		moves, err := ParseMoves(tc.moves)
		require.NoError(t, err)
		_, err = ReplayUnfinished(Standard, moves)
		require.EqualError(t, err, tc.message)
		assert.Equal(t, tc.reason, refusal.Reason(err))
	}
}

func TestMovesAreReadAndWritten(t *testing.T) {
	for text, want := range map[string][]int{"-": nil, "4453": {4, 4, 5, 3}, "4,10,5": {4, 10, 5}, "12,": {12}} {
		moves, err := ParseMoves(text)
		require.NoError(t, err)
		assert.Equal(t, want, moves)
		assert.Equal(t, text, FormatMoves(moves))
	}
	moves, err := ParseMoves(" 4, 5 ,6\r")
	require.NoError(t, err)
	assert.Equal(t, []int{4, 5, 6}, moves)

	for text, want := range map[string]string{
		"44é": `move 3 is "é"`, "4,,5": `move 2 is ""`, "4,-1": `move 2 is "-1"`, "4 5": `move 2 is " "`,
	} {
		_, err := ParseMoves(text)
		require.ErrorContains(t, err, want)
	}
}

func TestScoresInWords(t *testing.T) {
	empty := Empty(Standard)
	for bounds, want := range map[[2]int]string{
		{0, 0}: "draw", {1, 1}: "win in 21 moves", {18, 18}: "win in 4 moves", {-1, -1}: "loss in 21 moves",
		{2, 9}: "win in at most 20 moves", {-9, -2}: "loss in at most 20 moves",
		{0, 5}: "win or draw", {-5, 0}: "draw or loss", {-1, 1}: "not known",
	} {
		assert.Equal(t, want, empty.Describe(bounds[0], bounds[1]))
	}
	assert.Equal(t, "win in 1 move", mustReplay(t, Standard, "121212").Describe(18, 18))
	assert.Equal(t, "loss in 1 move", mustReplay(t, Standard, "33445").Describe(-18, -18))
}

func TestMovesToWinInvertsTheScore(t *testing.T) {
	for _, size := range []Size{Standard, {5, 5}} {
		for _, moves := range []string{"-", "1"} {
			position := mustReplay(t, size, moves)
			for before := position.Stones(); before < size.Cells(); before++ {
				ahead, score := before-position.Stones(), size.WinScore(before)
				if ahead%2 == 1 {
					score = -score
				}
				assert.Equal(t, ahead/2+1, position.MovesToWin(score))
			}
		}
	}
}
