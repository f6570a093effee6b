// Package connect4test gives tests positions to work on, and a plain solver to check answers by.
package connect4test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// Position returns the position after moves that are written as digits.
func Position(tb testing.TB, size connect4.Size, text string) connect4.Position {
	tb.Helper()
	moves, err := connect4.ParseMoves(text)
	require.NoError(tb, err)
	position, err := connect4.Replay(size, moves)
	require.NoError(tb, err)
	return position
}

// Random returns an unfinished position of so many stones, and the random moves that led to it.
func Random(random *rand.Rand, size connect4.Size, stones int) (connect4.Position, []int) {
	position, moves := connect4.Empty(size), []int{}
	for len(moves) < stones {
		open := slices.DeleteFunc(position.OpenColumns(), func(column int) bool { return position.After(column).Over() })
		if len(open) == 0 {
			position, moves = connect4.Empty(size), moves[:0]
			continue
		}
		column := open[random.IntN(len(open))]
		position, moves = position.After(column), append(moves, column)
	}
	return position, moves
}

// Oracle scores positions by trying every move, which is quick with up to about 14 empty cells.
type Oracle map[connect4.Position]int

// Score returns the score of an unfinished position.
func (o Oracle) Score(position connect4.Position) int {
	if column := position.WinningColumn(); column != 0 {
		return o.ColumnScore(position, column)
	}
	score, known := o[position]
	if !known {
		score = math.MinInt
		for _, column := range position.OpenColumns() {
			score = max(score, o.ColumnScore(position, column))
		}
		o[position] = score
	}
	return score
}

// ColumnScore returns the mover's score after playing in an open column.
func (o Oracle) ColumnScore(position connect4.Position, column int) int {
	switch next := position.After(column); {
	case next.Winner() != connect4.None:
		return position.Size().WinScore(position.Stones())
	case next.Over():
		return 0
	default:
		return -o.Score(next)
	}
}
