package bot

import (
	"context"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

var small = connect4.Size{Columns: 5, Rows: 4}

func newPlayer() Player { return Player{Solver: solver.New(1 << 20)} }

func play(ctx context.Context, player Player, size connect4.Size, black, red engine.Level, seed int64) (connect4.Position, []int) {
	position, moves := connect4.Empty(size), []int{}
	for !position.Over() {
		level := [...]engine.Level{black, red}[len(moves)%2]
		column := player.Choose(ctx, position, level, chance.FromInt(seed)).Column
		position, moves = position.After(column), append(moves, column)
	}
	return position, moves
}

// choices returns every column that a level plays in a standard position, over many seeds.
func choices(t *testing.T, level engine.Level, moves string) []int {
	t.Helper()
	position, seen := connect4test.Position(t, connect4.Standard, moves), map[int]bool{}
	for seed := range int64(200) {
		seen[fallibleMove(position, level, chance.FromInt(seed))] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

func TestLevelsAreParsedInAnyCase(t *testing.T) {
	for level := engine.Beginner; level <= engine.Perfect; level++ {
		parsed, err := engine.ParseLevel(level.String())
		require.NoError(t, err)
		assert.Equal(t, level, parsed)
	}
	parsed, err := engine.ParseLevel("HARD")
	require.NoError(t, err)
	assert.Equal(t, engine.Hard, parsed)
	_, err = engine.ParseLevel("easy")
	require.ErrorContains(t, err, `no level "easy"`)
}

func TestFromClassicUpAWinIsTakenAndALossBlockedOnEverySize(t *testing.T) {
	random, player := chance.FromInt(1).Rand(), newPlayer()
	outOfTime, cancel := context.WithCancel(t.Context())
	cancel()
	wins, blocks := 0, 0
	for _, size := range connect4.Sizes() {
		for range 12 {
			position, _ := connect4test.Random(random, size, size.Cells()/3)
			if urgentMove(position) == 0 {
				continue
			}
			for level := engine.Classic; level <= engine.Perfect; level++ {
				column := player.Choose(outOfTime, position, level, chance.FromInt(0)).Column
				if position.WinningColumn() != 0 {
					wins++
					require.True(t, position.Wins(column), "%s in\n%s", level, position)
				} else {
					blocks++
					require.True(t, position.Pass().Wins(column), "%s in\n%s", level, position)
				}
			}
		}
	}
	assert.Greater(t, min(wins, blocks), 100)
}

func TestClassicFollowsItsRule(t *testing.T) {
	assert.Equal(t, []int{2}, choices(t, engine.Classic, "334455"), "the first of two wins")
	assert.Equal(t, []int{1}, choices(t, engine.Classic, "121212"), "a win before a block")
	assert.Equal(t, []int{1}, choices(t, engine.Classic, "12121"), "a block")
	assert.Equal(t, []int{3}, choices(t, engine.Classic, "4455"), "a threat that cannot be stopped, not the one in column 2")
	assert.Equal(t, []int{7}, choices(t, engine.Classic, "7172"), "a threat")
	assert.Equal(t, []int{1, 2, 3, 5, 6, 7}, choices(t, engine.Classic, "444444"), "any open column")
}

func TestBeginnerSometimesMissesABlock(t *testing.T) {
	assert.Greater(t, len(choices(t, engine.Beginner, "12121")), 1)
}

func TestASeedRepeatsAGameAndSeedsDiffer(t *testing.T) {
	for level, want := range map[engine.Level]string{
		engine.Beginner: "134635435644242",
		engine.Classic:  "67162734377433144211655116725222557445",
		engine.Medium:   "44351253412336344437556655171771122227766",
		engine.Hard:     "436366474437377426266322555",
	} {
		_, moves := play(t.Context(), Player{}, connect4.Standard, level, level, 7)
		assert.Equal(t, want, connect4.FormatMoves(moves), "%s has changed: raise the service's generatorVersion", level)
		_, other := play(t.Context(), Player{}, connect4.Standard, level, level, 8)
		assert.NotEqual(t, moves, other, level)
	}
}

func TestEachFallibleLevelBeatsTheOneBelow(t *testing.T) {
	for level, games := range map[engine.Level]int{engine.Classic: 400, engine.Medium: 100, engine.Hard: 10} {
		halfPoints := 0
		for game := range games {
			black, red, side := level, level-1, connect4.Black
			if game%2 == 1 {
				black, red, side = red, black, connect4.Red
			}
			switch end, _ := play(t.Context(), Player{}, connect4.Standard, black, red, int64(game)); end.Winner() {
			case side:
				halfPoints += 2
			case connect4.None:
				halfPoints++
			}
		}
		assert.GreaterOrEqual(t, halfPoints*50/games, 65, level)
	}
}

func TestPerfectPlaysTheMostCentralBestMoveAndKnowsItsScore(t *testing.T) {
	random, oracle, player := chance.FromInt(2).Rand(), connect4test.Oracle{}, newPlayer()
	for _, size := range []connect4.Size{small, {Columns: 5, Rows: 5}, connect4.Standard} {
		for range 100 {
			position, _ := connect4test.Random(random, size, size.Cells()-1-random.IntN(12))
			score := oracle.Score(position)
			move := player.Choose(t.Context(), position, engine.Perfect, chance.Seed{})
			require.Equal(t, score, oracle.ColumnScore(position, move.Column), "\n%s", position)
			require.Equal(t, Move{Column: move.Column, Exact: true, Min: score, Max: score, Nodes: move.Nodes}, move)

			if urgentMove(position) == 0 {
				open := openCentreFirst(position)
				first := slices.IndexFunc(open, func(column int) bool { return oracle.ColumnScore(position, column) == score })
				require.Equal(t, open[first], move.Column, "\n%s", position)
			}
			if glance, ok := player.Glance(position, engine.Perfect, chance.Seed{}); ok {
				require.Equal(t, move.Column, glance.Column, "\n%s", position)
			}
		}
	}
}

func TestPerfectNeverLosesADrawnBoard(t *testing.T) {
	player := newPlayer()
	for seed := range int64(5) {
		end, _ := play(t.Context(), player, small, engine.Medium, engine.Perfect, seed)
		assert.NotEqual(t, connect4.Black, end.Winner())
	}
}

func TestPerfectAdmitsAGuessOnABoardTooLargeToSolve(t *testing.T) {
	position := connect4.Empty(connect4.Size{Columns: 11, Rows: 10})
	_, ok := newPlayer().Glance(position, engine.Perfect, chance.Seed{})
	assert.False(t, ok)

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	move := newPlayer().Choose(ctx, position, engine.Perfect, chance.Seed{})
	assert.False(t, move.Exact)
	assert.True(t, position.CanPlay(move.Column))
	assert.Less(t, move.Min, move.Max)
}
