package e2e

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// These may change only with the generator's version.
var sudokuGoldens = map[sudokuv1.Difficulty]string{
	sudokuv1.Difficulty_DIFFICULTY_EASY:       "......9.6...4.8.2..2...1....16..9...2.8.....77.....64..6.3.....8.4...1....1..5..9",
	sudokuv1.Difficulty_DIFFICULTY_MEDIUM:     "..986...2..5...47873....9......8..2..7.9...86..64..3...9.5....3.......45..1...8..",
	sudokuv1.Difficulty_DIFFICULTY_HARD:       "..1.6....7......8.....91.74.92.7......7.....3...8.2....7.2..8....8..364........31",
	sudokuv1.Difficulty_DIFFICULTY_EXPERT:     "..986...2..5.9..7873..5.9......8.72....9...8...64..3.9.9..............45..13..8..",
	sudokuv1.Difficulty_DIFFICULTY_DIABOLICAL: "..81....54.2.7.1...7...2..8..9...4.7....8...9.13..4.8.3.....8..9..32..5.7........",
}

func TestASeededSudokuIsFrozenAndIsTheFirstThatGenerateMakes(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p, seed := sudokuPadOn(t, conn), new(int64(0))
		for difficulty, want := range sudokuGoldens {
			game := p.create(&sudokuv1.CreateGameRequest{Difficulty: difficulty, Seed: seed})
			assert.Equal(t, want, sudokuGrid(t, game.GetProblem()).String())
			assert.Equal(t, difficulty, game.GetDifficulty())
			assert.EqualValues(t, 1, game.GetMatch().GetGeneratorVersion())
			assert.True(t, game.GetMatch().GetSeeded())
			assert.Equal(t, game.GetProblem(), p.create(&sudokuv1.CreateGameRequest{Preset: difficulty, Seed: seed}).GetProblem())
			made := must(p.Generate(p.ctx, &sudokuv1.GenerateRequest{Difficulty: difficulty, Seed: seed, TimeLimit: sudokuSeconds(60)}))(t)
			assert.Equal(t, game.GetProblem(), made.GetPuzzles()[0].GetProblem())
		}

		unseeded := p.create(&sudokuv1.CreateGameRequest{})
		assert.Equal(t, sudokuv1.Difficulty_DIFFICULTY_MEDIUM, unseeded.GetDifficulty())
		assert.NotEqual(t, unseeded.GetProblem(), p.create(&sudokuv1.CreateGameRequest{}).GetProblem())
	})
}

func TestTheDailySudokuIsOnePuzzleWithOneRankedGameEach(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, _ *clock) {
		ann, bob, today := sudokuPadOn(t, sys.Conn), sudokuPadOn(t, sys.Conn), &sudokuv1.CreateGameRequest{Daily: "today"}
		game := ann.create(today)
		assert.True(t, game.GetMatch().GetRanked())
		assert.Equal(t, sudokuv1.Difficulty_DIFFICULTY_MEDIUM, game.GetDifficulty())

		sys.Restart()
		assert.Equal(t, game.GetProblem(), bob.create(today).GetProblem())
		assert.Equal(t, game.GetId(), ann.create(today).GetId())
		past := ann.create(&sudokuv1.CreateGameRequest{Daily: "2030-06-14"})
		assert.NotEqual(t, game.GetProblem(), past.GetProblem())
		assert.False(t, past.GetMatch().GetRanked())

		problem := sudokuGrid(t, game.GetProblem())
		count, answer := sudokutest.Solve(problem)
		require.Equal(t, 1, count)
		for cell, given := range problem {
			if given == 0 {
				game = ann.place(game.GetId(), cell, answer[cell])
			}
		}
		outcome := game.GetMatch().GetOutcome()
		assert.EqualValues(t, 1000, outcome.GetStandings()[0].GetScore())
		assert.Regexp(t, `2030-06-15.*\nSolved in \w+; mistakes 0, hints 0(\n🟩🟩🟩){3}$`, outcome.GetShareText())
		assert.Nil(t, game.GetMatch().Seed)
	})
}

// Whatever could betray the answer would tell a right entry from a wrong one that breaks no rule.
func TestNoViewOfASudokuInPlayTellsARightEntryFromAWrongOne(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p := sudokuPadOn(t, conn)
		const cell, wrong = 2, 1
		views := func(digit uint8) []*sudokuv1.Game {
			id := p.bring(sudokuXWing)
			all := []*sudokuv1.Game{
				p.place(id, cell, digit),
				p.get(id),
				must(p.ListGames(p.ctx, &sudokuv1.ListGamesRequest{}))(t).GetGames()[0],
				must(must(p.WatchGame(p.ctx, &sudokuv1.WatchGameRequest{Id: id}))(t).Recv())(t).GetGame(),
				must(must(p.WatchGames(p.ctx, &sudokuv1.WatchGamesRequest{}))(t).Recv())(t).GetGame(),
			}
			assertRefused(t, failure(p.ReviewGame(p.ctx, &sudokuv1.ReviewGameRequest{Id: id})), codes.FailedPrecondition, "GAME_NOT_OVER")
			assertRefused(t, failure(p.ExportGame(p.ctx, &sudokuv1.ExportGameRequest{Id: id})), codes.FailedPrecondition, "GAME_NOT_OVER")
			must(p.DeleteGame(p.ctx, &sudokuv1.DeleteGameRequest{Id: id}))(t)
			for _, view := range all {
				require.Empty(t, view.GetAnswer())
				require.EqualValues(t, digit, view.GetSolution()[cell])
				view.Solution[cell] = 0
				require.Equal(t, view.GetProblem(), view.GetSolution())
				proto.Reset(view.GetElapsed())
				view.Id, view.Match.CreateTime, view.Match.StartTime, view.Match.UpdateTime = "", nil, nil, nil
			}
			return all
		}
		require.NotEqualValues(t, wrong, sudokuXWingAnswer[cell])
		assert.True(t, slices.EqualFunc(views(sudokuXWingAnswer[cell]), views(wrong), func(a, b *sudokuv1.Game) bool { return proto.Equal(a, b) }))

		seeded := p.create(&sudokuv1.CreateGameRequest{Seed: new(int64(5)), Match: &matchv1.MatchOptions{SpectatorsAllowed: true}})
		onlooker := sudokuPadOn(t, conn)
		for _, view := range []*sudokuv1.Game{seeded, onlooker.get(seeded.GetId())} {
			assert.Nil(t, view.GetMatch().Seed)
			assert.Empty(t, view.GetAnswer())
		}
		assert.Equal(t, new(int64(5)), p.resign(seeded.GetId()).GetMatch().Seed)
	})
}
