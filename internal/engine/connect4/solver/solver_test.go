package solver

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
)

// One solver serves every size, so that an entry mistaken for another board's would show.
func TestScoresAreThoseOfTryingEveryMoveOnEveryBoard(t *testing.T) {
	random, rounds := seeded(), 6
	if testing.Short() {
		rounds = 1
	}
	var oracles []connect4test.Oracle
	for _, size := range connect4.Sizes() {
		oracle := connect4test.Oracle{}
		for range rounds {
			oracle.Score(late(random, size, 10))
		}
		oracles = append(oracles, oracle)
	}
	onEachPath(t, func(t *testing.T, s *Solver) {
		for _, oracle := range oracles {
			for position, score := range oracle {
				if s.Solve(t.Context(), position, Options{}).window() != exactly(score) {
					t.Fatalf("%+v scores %d", position, score)
				}
			}
		}
	})
}

// A search can hide a wrong rule behind a right one, so this holds each bound itself to the truth.
func TestRulesNeverExcludeTheTrueScore(t *testing.T) {
	random, ruled := seeded(), 0
	for _, size := range []connect4.Size{{Columns: 4, Rows: 5}, {Columns: 5, Rows: 4}, {Columns: 6, Rows: 7}, connect4.Standard} {
		narrow, wide, oracle := new(narrowBoard), new(wideBoard), connect4test.Oracle{}
		narrow.resize(size)
		wide.resize(size)
		for range 25 {
			oracle.Score(quiet(random, size, 12))
		}
		for position := range oracle {
			narrowRoot, wideRoot := narrow.root(position), wide.root(position)
			for column := range size.Columns {
				var narrowChild node[uint64]
				var wideChild wideNode
				if !wide.play(&wideRoot, column, 0, &wideChild) {
					continue
				}
				// No rule is left out if the child needs a win.
				target := 1
				if wideChild.opposite {
					target = 0
				}
				narrow.play(&narrowRoot, column, target, &narrowChild)
				bounds, score := narrowChild.forParent(), oracle.ColumnScore(position, column+1)
				if score < bounds.min || score > bounds.max || wideChild.forParent() != bounds {
					t.Fatalf("column %d of %+v scores %d, not %v or %v", column+1, position, score, bounds, wideChild.forParent())
				}
				if narrowChild.moves != 0 && narrowChild.score != quietScore(narrowChild.empties) {
					ruled++
				}
			}
		}
	}
	assert.Greater(t, ruled, 1000)
}

func TestEmptyBoardsHaveTrompsValues(t *testing.T) {
	for size, sign := range map[connect4.Size]int{
		{Columns: 4, Rows: 4}: 0, {Columns: 5, Rows: 4}: 0, {Columns: 6, Rows: 4}: -1, {Columns: 7, Rows: 4}: 0,
		{Columns: 4, Rows: 5}: 0, {Columns: 5, Rows: 5}: 0, {Columns: 6, Rows: 5}: 0,
		{Columns: 4, Rows: 6}: 0, {Columns: 5, Rows: 6}: 0,
	} {
		if testing.Short() && size.Cells() > 25 {
			continue
		}
		result := New(0).Solve(t.Context(), connect4.Empty(size), Options{})
		require.True(t, result.Exact())
		assert.Equal(t, sign, min(max(result.Min, -1), 1), size.String())
	}
}

func TestFinishedGamesScoreWithoutASearch(t *testing.T) {
	s := New(0)
	column, result := s.BestMove(t.Context(), connect4test.Position(t, connect4.Standard, "1212121"), Options{})
	assert.Zero(t, column)
	assert.Equal(t, Result{Min: -18, Max: -18}, result)

	full := connect4test.Position(t, connect4.Size{Columns: 4, Rows: 4}, "1212212134344343")
	require.Equal(t, connect4.None, full.Winner())
	assert.Equal(t, Result{}, s.Solve(t.Context(), full, Options{}))
}

func TestBestMoveReachesTheScoreAndAtLeastTakesTheRightSide(t *testing.T) {
	random, s := seeded(), New(0)
	for _, size := range []connect4.Size{connect4.Standard, {Columns: 9, Rows: 4}} {
		for i := range 150 {
			position := quiet(random, size, 8+i%14)
			if i%3 == 0 { // with wins and losses in one
				position, _ = connect4test.Random(random, size, position.Stones())
			}
			column, result := s.BestMove(t.Context(), position, Options{})
			require.True(t, result.Exact() && position.CanPlay(column))
			require.Equal(t, -result.Min, s.Solve(t.Context(), position.After(column), Options{}).Min)

			require.GreaterOrEqual(t, s.AtLeast(t.Context(), position, result.Min, Options{}).Min, result.Min)
			require.LessOrEqual(t, s.AtLeast(t.Context(), position, result.Min+1, Options{}).Max, result.Min)
		}
	}
}

func TestASearchCutShortClaimsOnlyWhatIsTrue(t *testing.T) {
	random, referee, s, cut := seeded(), New(0), New(0), 0
	for range 20 {
		position := quiet(random, connect4.Standard, 27)
		score := referee.Solve(t.Context(), position, Options{}).Min
		for limit := int64(1); ; limit *= 3 {
			column, result := s.BestMove(t.Context(), position, Options{NodeLimit: limit})
			require.LessOrEqual(t, result.Nodes, limit)
			require.True(t, result.Min <= score && score <= result.Max, "%d is not in %v", score, result)
			require.GreaterOrEqual(t, -referee.Solve(t.Context(), position.After(column), Options{}).Min, result.Min)
			if result.Exact() {
				break
			}
			cut++
		}
	}
	assert.Greater(t, cut, 50)
}

func TestACancelledSearchStops(t *testing.T) {
	for _, size := range []connect4.Size{{Columns: 8, Rows: 7}, {Columns: 11, Rows: 10}} {
		// The lender is first asked when the search is well under way.
		ctx, cancel := context.WithCancel(t.Context())
		lender := lenderFunc(func() (context.Context, func(), bool) {
			cancel()
			return t.Context(), func() {}, true
		})
		assert.False(t, New(0).Solve(ctx, connect4.Empty(size), Options{Threads: 2, Cores: lender}).Exact())
	}
}

func TestAllocationsDoNotGrowWithTheSearch(t *testing.T) {
	// The count includes what the runtime allocates in the background. Averaged over many runs, that rounds down to 0.
	const runs = 30
	onEachPath(t, func(t *testing.T, s *Solver) {
		for _, size := range []connect4.Size{{Columns: 8, Rows: 7}, {Columns: 9, Rows: 7}} {
			allocations := testing.AllocsPerRun(runs, func() { s.Solve(t.Context(), connect4.Empty(size), Options{NodeLimit: 10_000}) })
			assert.LessOrEqual(t, allocations, 1.0, "the job itself")
		}
	})
}
