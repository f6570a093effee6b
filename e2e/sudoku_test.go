package e2e

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// sudokuXWing is rated 3.2. Its answer is from the plain solver, which the service does not use.
var (
	sudokuXWing          = sudoku.MustParse("94....5.....2.7.....2.35.7.5..9..2...16...8.........5...95..4............7..83.6.")
	_, sudokuXWingAnswer = sudokutest.Solve(sudokuXWing)
)

// sudokuLacking is sudokuXWing's answer without some cells.
func sudokuLacking(cells ...int) sudoku.Grid {
	grid := sudokuXWingAnswer
	for _, cell := range cells {
		grid[cell] = 0
	}
	return grid
}

func sudokuGrid(t *testing.T, digits []int32) sudoku.Grid {
	t.Helper()
	return must(sudoku.FromDigits("the grid", digits))(t)
}

// sudokuPad is Sudoku with short calls, all by one player.
type sudokuPad struct {
	sudokuv1.SudokuServiceClient
	t   *testing.T
	ctx context.Context
}

func sudokuPadOn(t *testing.T, conn conn) sudokuPad {
	return sudokuPad{sudokuv1.NewSudokuServiceClient(conn), t, guest(t, conn, "Ann")}
}

func (p sudokuPad) create(req *sudokuv1.CreateGameRequest) *sudokuv1.Game {
	p.t.Helper()
	return must(p.CreateGame(p.ctx, req))(p.t).GetGame()
}

func (p sudokuPad) bring(problem sudoku.Grid) (id string) {
	p.t.Helper()
	return p.create(&sudokuv1.CreateGameRequest{Problem: problem.Digits()}).GetId()
}

func (p sudokuPad) get(id string) *sudokuv1.Game {
	p.t.Helper()
	return must(p.GetGame(p.ctx, &sudokuv1.GetGameRequest{Id: id}))(p.t).GetGame()
}

func (p sudokuPad) tryPlace(id string, cell int, digit uint8) (*sudokuv1.PlaceResponse, error) {
	return p.Place(p.ctx, &sudokuv1.PlaceRequest{Id: id, Index: new(int32(cell)), Digit: new(int32(digit))})
}

func (p sudokuPad) place(id string, cell int, digit uint8) *sudokuv1.Game {
	p.t.Helper()
	return must(p.tryPlace(id, cell, digit))(p.t).GetGame()
}

func (p sudokuPad) undo(id string) *sudokuv1.Game {
	p.t.Helper()
	return must(p.Undo(p.ctx, &sudokuv1.UndoRequest{Id: id}))(p.t).GetGame()
}

func (p sudokuPad) hint(id string) *sudokuv1.Hint {
	p.t.Helper()
	return must(p.Hint(p.ctx, &sudokuv1.HintRequest{Id: id}))(p.t).GetHint()
}

func (p sudokuPad) resign(id string) *sudokuv1.Game {
	p.t.Helper()
	return must(p.ResignGame(p.ctx, &sudokuv1.ResignGameRequest{Id: id}))(p.t).GetGame()
}

func TestSudokuTakesWrongEntriesAndEndsWhenTheGridIsValid(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p, answer := sudokuPadOn(t, conn), sudokuXWingAnswer
		id := p.bring(sudokuLacking(0, 1, 80))

		p.place(id, 80, answer[80])
		p.place(id, 0, answer[1])
		full := p.place(id, 1, answer[1])
		assert.Equal(t, active, full.GetState(), "a full grid is not yet a right one")
		assert.Equal(t, sudokuv1.Status_STATUS_INVALID, full.GetStatus())
		assert.Equal(t, []int32{0, 1}, full.GetInvalidIndexes())
		cleared := p.place(id, 0, 0)
		assert.Equal(t, sudokuv1.Status_STATUS_INCOMPLETE, cleared.GetStatus())
		assert.Empty(t, cleared.GetInvalidIndexes())
		p.hint(id)

		game := p.place(id, 0, answer[0])
		assert.Equal(t, sudokuv1.Status_STATUS_VALID, game.GetStatus())
		assert.Equal(t, answer.Digits(), game.GetSolution())
		assert.Equal(t, answer.Digits(), game.GetAnswer())
		assert.False(t, game.GetCanUndo())
		outcome := game.GetMatch().GetOutcome()
		assert.Equal(t, matchv1.Ending_ENDING_PLAYED, outcome.GetEnding())
		assert.Equal(t, []matchv1.Verdict{win}, verdicts(game.GetMatch()))
		assert.EqualValues(t, 1000-20-50, outcome.GetStandings()[0].GetScore())
		assert.EqualValues(t, 5, outcome.GetStandings()[0].GetMoveCount())
		assert.Contains(t, outcome.GetShareText(), "mistakes 1, hints 1\n🟨🟩🟩\n🟩🟩🟩\n🟩🟩🟩")
		assertRefused(t, failure(p.tryPlace(id, 0, 0)), codes.FailedPrecondition, "GAME_OVER")
		assertRefused(t, failure(p.Undo(p.ctx, &sudokuv1.UndoRequest{Id: id})), codes.FailedPrecondition, "GAME_OVER")
	})
}

func TestAResignedSudokuShowsItsAnswerAndScoresNothing(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p := sudokuPadOn(t, conn)
		id := p.create(&sudokuv1.CreateGameRequest{Difficulty: sudokuv1.Difficulty_DIFFICULTY_HARD}).GetId()

		game := p.resign(id)

		_, answer := sudokutest.Solve(sudokuGrid(t, game.GetProblem()))
		assert.Equal(t, answer.Digits(), game.GetAnswer())
		assert.Equal(t, game.GetProblem(), game.GetSolution())
		assert.Equal(t, matchv1.Ending_ENDING_RESIGNED, game.GetMatch().GetOutcome().GetEnding())
		assert.Equal(t, []matchv1.Verdict{loss}, verdicts(game.GetMatch()))
		assert.Zero(t, game.GetMatch().GetOutcome().GetStandings()[0].GetScore())

		next := must(p.RematchGame(p.ctx, &sudokuv1.RematchGameRequest{Id: id}))(t).GetGame()
		assert.Equal(t, sudokuv1.Difficulty_DIFFICULTY_HARD, next.GetDifficulty())
		assert.NotEqual(t, game.GetProblem(), next.GetProblem())
		must(p.DeleteGame(p.ctx, &sudokuv1.DeleteGameRequest{Id: next.GetId()}))(t)
		listed := must(p.ListGames(p.ctx, &sudokuv1.ListGamesRequest{}))(t).GetGames()
		require.Len(t, listed, 1)
		assert.Equal(t, id, listed[0].GetId())
	})
}

func TestSudokuUndoesAcrossARestartAndRunsOutOfTime(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		p := sudokuPadOn(t, sys.Conn)
		id := p.create(&sudokuv1.CreateGameRequest{Problem: sudokuXWing.Digits(), Match: &matchv1.MatchOptions{TurnLimit: sudokuSeconds(3600)}}).GetId()
		grids := [][]int32{sudokuXWing.Digits()}
		for _, entry := range [][2]uint8{{2, 1}, {2, 9}, {3, 8}, {2, 0}} {
			grids = append(grids, p.place(id, int(entry[0]), entry[1]).GetSolution())
		}
		p.undo(id)

		sys.Restart()
		for _, want := range slices.Backward(grids[:3]) {
			assert.True(t, p.get(id).GetCanUndo())
			assert.Equal(t, want, p.undo(id).GetSolution())
		}
		assertRefused(t, failure(p.Undo(p.ctx, &sudokuv1.UndoRequest{Id: id})), codes.FailedPrecondition, "NOTHING_TO_UNDO")
		game := p.get(id)
		assert.False(t, game.GetCanUndo())
		assert.EqualValues(t, 8, game.GetMoveCount())
		assert.Equal(t, 3.2, game.GetRating())

		clock.skip(2 * time.Hour)
		eventually(t, func() bool { return p.get(id).GetState() == finished })
		assert.Equal(t, matchv1.Ending_ENDING_TIMED_OUT, p.get(id).GetMatch().GetOutcome().GetEnding())
	})
}

func TestSudokuHintsPointOutAWrongEntryAndThenLeadToTheAnswer(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p := sudokuPadOn(t, conn)
		id := p.bring(sudokuXWing)
		assert.Empty(t, p.place(id, 2, 1).GetInvalidIndexes(), "it breaks no rule yet")
		ask := &sudokuv1.HintRequest{Id: id, RequestId: "first"}
		first := must(p.Hint(p.ctx, ask))(t).GetHint()
		assert.Equal(t, new(int32(2)), first.WrongIndex)
		assert.Equal(t, "The 1 in r1c3 is wrong: the puzzle cannot be finished with it.", first.GetExplanation())
		assert.Empty(t, first.GetSteps())
		game := p.undo(id)
		assert.Equal(t, first.GetExplanation(), must(p.Hint(p.ctx, ask))(t).GetHint().GetExplanation(), "a repeat gets the first outcome")

		hardest := &sudokuv1.Step{}
		for range sudoku.Cells - sudokuXWing.Filled() {
			hint := p.hint(id)
			require.Nil(t, hint.WrongIndex)
			for _, step := range hint.GetSteps() {
				if step.GetRating() > hardest.GetRating() {
					hardest = step
					assert.NotEmpty(t, hint.GetLesson())
				}
			}
			placed := hint.GetSteps()[len(hint.GetSteps())-1].GetPlacements()[0]
			game = p.place(id, int(placed.GetIndex()), uint8(placed.GetDigit()))
		}
		assert.Equal(t, "x-wing", hardest.GetTechnique())
		assert.Len(t, hardest.GetIndexes(), 4)
		assert.Len(t, hardest.GetRemovals(), 3)
		assert.Equal(t, []matchv1.Verdict{win}, verdicts(game.GetMatch()))
		assert.EqualValues(t, 1+sudoku.Cells-sudokuXWing.Filled(), game.GetMatch().GetSeats()[0].GetHintCount())
		assert.Zero(t, game.GetMatch().GetOutcome().GetStandings()[0].GetScore())
	})
}

func TestASudokuReviewJudgesEachEntryAndItsExportPlaysAgain(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p, answer := sudokuPadOn(t, conn), sudokuXWingAnswer
		id := p.bring(sudokuXWing)
		steps := must(p.Explain(p.ctx, &sudokuv1.ExplainRequest{Problem: sudokuXWing.Digits()}))(t).GetSteps()
		easiest, last := int(steps[0].GetPlacements()[0].GetIndex()), int(steps[len(steps)-1].GetPlacements()[0].GetIndex())
		p.place(id, easiest, answer[easiest]%9+1)
		p.undo(id)
		p.place(id, easiest, answer[easiest])
		p.place(id, last, answer[last])
		end := p.resign(id)

		review := must(p.ReviewGame(p.ctx, &sudokuv1.ReviewGameRequest{Id: id}))(t).GetReview()
		assert.True(t, review.GetExact())
		assert.EqualValues(t, 1, review.GetMistakeCount())
		type grade struct {
			move      int32
			correct   bool
			technique string
			leap      bool
		}
		var grades []grade
		for _, g := range review.GetGrades() {
			grades = append(grades, grade{g.GetMove(), g.GetCorrect(), g.GetTechnique(), g.GetSkippedCount() > 0})
		}
		assert.Equal(t, []grade{{1, false, "", false}, {3, true, "hidden-single-in-box", false}, {4, true, "x-wing", true}}, grades)

		replay := must(p.ExportGame(p.ctx, &sudokuv1.ExportGameRequest{Id: id}))(t).GetReplay()
		again := p.create(&sudokuv1.CreateGameRequest{Problem: replay.GetProblem()})
		for _, entry := range replay.GetEntries() {
			if entry.GetUndo() {
				again = p.undo(again.GetId())
			} else {
				again = p.place(again.GetId(), int(entry.GetIndex()), uint8(entry.GetDigit()))
			}
			assert.Equal(t, entry.GetDigit(), again.GetSolution()[entry.GetIndex()])
		}
		assert.Equal(t, end.GetSolution(), again.GetSolution())
		assert.Equal(t, end.GetMoveCount(), again.GetMoveCount())
	})
}

func TestSudokuRefusesBadCreatesAndMovesAndChangesNothing(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p, line := sudokuPadOn(t, conn), sudokuXWing.String()
		for _, c := range []struct {
			reason, cause string
			req           *sudokuv1.CreateGameRequest
		}{
			{"WRONG_LENGTH", "80 cells", &sudokuv1.CreateGameRequest{Problem: make([]int32, 80)}},
			{"GIVENS_CONFLICT", "cell 0 (r1c1) and cell 1 (r1c2)", &sudokuv1.CreateGameRequest{Problem: sudoku.Grid{1, 1}.Digits()}},
			{"NO_SOLUTION", "no solution", &sudokuv1.CreateGameRequest{Text: sudokutest.Impossible.String()}},
			{"SEVERAL_SOLUTIONS", "several", &sudokuv1.CreateGameRequest{Text: sudokutest.Ambiguous.String()}},
			{"NOTHING_TO_SOLVE", "no empty cell", &sudokuv1.CreateGameRequest{Text: sudokuXWingAnswer.String()}},
			{"NO_PUZZLE", "no puzzle", &sudokuv1.CreateGameRequest{Text: "\n"}},
			{"TOO_MANY_PUZZLES", "line 2", &sudokuv1.CreateGameRequest{Text: line + "\n" + line}},
			{"INVALID_FIELD", "text", &sudokuv1.CreateGameRequest{Text: strings.Repeat(" ", 8192) + line}},
			{"CONFLICTING_FIELDS", "not both", &sudokuv1.CreateGameRequest{Text: line, Problem: sudokuXWing.Digits()}},
			{"CONFLICTING_FIELDS", "no difficulty", &sudokuv1.CreateGameRequest{Text: line, Difficulty: 1}},
			{"CONFLICTING_FIELDS", "preset", &sudokuv1.CreateGameRequest{Preset: 1, Difficulty: 2}},
			{"INVALID_SEATS", "one seat", &sudokuv1.CreateGameRequest{Match: seats(match.Me(), match.Me())}},
			{"INVALID_SEATS", "seat", &sudokuv1.CreateGameRequest{Match: seats(match.BotSeat(matchv1.Level_LEVEL_PERFECT))}},
			{"DAILY_IS_FIXED", "difficulty", &sudokuv1.CreateGameRequest{Daily: "today", Difficulty: 1}},
			{"DAILY_IS_FIXED", "text", &sudokuv1.CreateGameRequest{Daily: "today", Text: line}},
		} {
			err := failure(p.CreateGame(p.ctx, c.req))
			assertRefused(t, err, codes.InvalidArgument, c.reason)
			assert.ErrorContains(t, err, c.cause)
		}
		assert.Empty(t, must(p.ListGames(p.ctx, &sudokuv1.ListGamesRequest{}))(t).GetGames())

		id := p.create(&sudokuv1.CreateGameRequest{Text: line, Match: &matchv1.MatchOptions{HintsAllowed: new(false)}}).GetId()
		assertRefused(t, failure(p.tryPlace(id, 0, 1)), codes.InvalidArgument, "GIVEN_CHANGED")
		assertRefused(t, failure(p.tryPlace(id, 0, 0)), codes.InvalidArgument, "GIVEN_CHANGED")
		assertRefused(t, failure(p.tryPlace(id, 81, 1)), codes.InvalidArgument, "INVALID_FIELD")
		assertRefused(t, failure(p.tryPlace(id, 2, 10)), codes.InvalidArgument, "INVALID_FIELD")
		assertRefused(t, failure(p.Place(p.ctx, &sudokuv1.PlaceRequest{Id: id, Digit: new(int32(1))})), codes.InvalidArgument, "MISSING_FIELD")
		assertRefused(t, failure(p.Place(p.ctx, &sudokuv1.PlaceRequest{Id: id, Index: new(int32(2))})), codes.InvalidArgument, "MISSING_FIELD")
		assertRefused(t, failure(p.Hint(p.ctx, &sudokuv1.HintRequest{Id: id})), codes.FailedPrecondition, "HINTS_OFF")
		assert.EqualValues(t, 1, p.get(id).GetVersion())
	})
}
