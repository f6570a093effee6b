package lookahead

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
)

var smallSizes = []connect4.Size{{Columns: 4, Rows: 4}, {Columns: 5, Rows: 5}, {Columns: 6, Rows: 4}, connect4.Standard}

func everyColumn(position connect4.Position) []Candidate {
	var candidates []Candidate
	for _, column := range position.OpenColumns() {
		candidates = append(candidates, Candidate{Column: column})
	}
	return candidates
}

func TestSafeMovesAgreeWithTheRulesOnEverySize(t *testing.T) {
	random := chance.FromInt(1).Rand()
	for _, size := range connect4.Sizes() {
		b := newBoard(size)
		for range 40 {
			position, _ := connect4test.Random(random, size, random.IntN(size.Cells()*3/4))
			n := b.node(position)
			for _, column := range position.OpenColumns() {
				if !position.Wins(column) {
					safe := position.After(column).WinningColumn() == 0
					require.Equal(t, safe, b.safeMoves(&n).Meets(b.columns[column]), "column %d of\n%s", column, position)
				}
			}
		}
	}
}

func TestASearchToTheEndKeepsTheOutcome(t *testing.T) {
	random, oracle := chance.FromInt(2).Rand(), connect4test.Oracle{}
	sign := func(score int) int { return min(max(score, -1), 1) }
	for _, size := range smallSizes {
		for range 150 {
			position, _ := connect4test.Random(random, size, size.Cells()-1-random.IntN(12))
			column := Choose(t.Context(), position, everyColumn(position), 1<<16)
			require.Equal(t, sign(oracle.Score(position)), sign(oracle.ColumnScore(position, column)), "\n%s", position)
		}
	}
}

func TestWinningColumnsAreExactlyThoseThatWinInTime(t *testing.T) {
	random, oracle := chance.FromInt(3).Rand(), connect4test.Oracle{}
	for _, size := range smallSizes {
		for range 100 {
			position, _ := connect4test.Random(random, size, size.Cells()-1-random.IntN(12))
			for moves := 1; moves <= 6; moves++ {
				want := []int{}
				for _, column := range position.OpenColumns() {
					if score := oracle.ColumnScore(position, column); score > 0 && position.MovesToWin(score) <= moves {
						want = append(want, column)
					}
				}
				require.Equal(t, want, WinningColumns(position, moves), "in %d moves from\n%s", moves, position)
			}
		}
	}
}

func TestLikingSwaysAQuietChoiceButNotAForcedOne(t *testing.T) {
	candidates := []Candidate{{Column: 5}, {Column: 7, Liking: 500}}
	assert.Equal(t, 7, Choose(t.Context(), connect4.Empty(connect4.Standard), candidates, 2000))

	openTwo := connect4test.Position(t, connect4.Standard, "334")
	assert.Equal(t, 5, Choose(t.Context(), openTwo, candidates, 2000))
}

func TestAThreatCountsMostInARowThatFallsToItsOwner(t *testing.T) {
	b := newBoard(connect4.Standard)
	threatInRow := func(row int) int {
		var black cells
		for column := 1; column <= 3; column++ {
			black = black.Or(b.size.Bit(connect4.Cell{Column: column, Row: row}))
		}
		return b.evaluate(&node{mover: black, occupied: black})
	}
	assert.Equal(t, threatInRow(4)+lateThreatValue, threatInRow(3))
}

func TestACancelledSearchStillAnswers(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	position := connect4.Empty(connect4.Size{Columns: 11, Rows: 10})
	assert.True(t, position.CanPlay(Choose(ctx, position, everyColumn(position), 0)))
}

func BenchmarkChoose(b *testing.B) {
	position := connect4.Empty(connect4.Size{Columns: 9, Rows: 7})
	for b.Loop() {
		Choose(b.Context(), position, everyColumn(position), 1_000_000)
	}
}
