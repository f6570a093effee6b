package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// sudokuBeyond needs chains within chains.
const sudokuBeyond = "..19..8.6.2......1....4.....3...9..2....3.79.4.9.2.5..5.4......7...........2.6..."

func sudokuSeconds(n time.Duration) *durationpb.Duration { return durationpb.New(n * time.Second) }

func sudokuReason(item *statuspb.Status) string { return client.Reason(status.ErrorProto(item)) }

// sudokuMixedBatch has a good puzzle at each end, and every kind of bad one between them.
var sudokuMixedBatch = []string{
	strings.ReplaceAll(sudokuXWing.String(), ".", "0"),
	"123",
	"?" + sudokuXWing.String()[1:],
	sudoku.Grid{1, 1}.String(),
	sudokutest.Impossible.String(),
	sudokutest.Ambiguous.String(),
	sudoku.Grid{}.String(),
	" " + sudokuLacking(0).String() + "\r\n",
}

func TestSudokuSolveAndRateGiveEachPuzzleItsOwnStatus(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		anyone, answer := sudokuv1.NewSudokuServiceClient(conn), sudokuXWingAnswer.String()

		var got []string
		solved := must(anyone.Solve(t.Context(), &sudokuv1.SolveRequest{Puzzles: sudokuMixedBatch}))(t).GetResults()
		for _, result := range solved {
			got = append(got, fmt.Sprint(result.GetSolutionCount(), " ", result.GetAnswer(), sudokuReason(result.GetError())))
		}
		assert.Equal(t, []string{"1 " + answer, "0 WRONG_LENGTH", "0 DIGIT_OUT_OF_RANGE", "0 ", "0 ", "2 ", "2 ", "1 " + answer}, got)
		assert.Equal(t, sudokuXWing.String(), solved[0].GetPuzzle())

		got = nil
		rated := must(anyone.Rate(t.Context(), &sudokuv1.RateRequest{Puzzles: sudokuMixedBatch}))(t).GetResults()
		for _, result := range rated {
			got = append(got, fmt.Sprint(result.GetRating(), " ", sudokuReason(result.GetError())))
		}
		assert.Equal(t, []string{
			"3.2 ", "0 WRONG_LENGTH", "0 DIGIT_OUT_OF_RANGE", "0 GIVENS_CONFLICT", "0 NO_SOLUTION", "0 SEVERAL_SOLUTIONS", "0 SEVERAL_SOLUTIONS", "1 ",
		}, got)
		assert.Equal(t, sudokuv1.Difficulty_DIFFICULTY_HARD, rated[0].GetDifficulty())
		assert.Equal(t, "x-wing", rated[0].GetTechniques()[len(rated[0].GetTechniques())-1])
	})
}

func TestSudokuBatchesKeepTheirOrderUpToTheirLimits(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p := sudokuPadOn(t, conn)
		puzzles := make([]string, 10_001)
		for i := range puzzles {
			puzzles[i] = sudokuLacking(i%81, i/81%81).String()
		}

		solved := must(p.Solve(p.ctx, &sudokuv1.SolveRequest{Puzzles: puzzles[:10_000], TimeLimit: sudokuSeconds(60)}))(t).GetResults()
		require.Len(t, solved, 10_000)
		answer := sudokuXWingAnswer.String()
		for i, result := range solved {
			require.True(t, result.GetPuzzle() == puzzles[i] && result.GetAnswer() == answer, "%d: %v", i, result)
		}
		padded := &sudokuv1.SolveRequest{Text: strings.Repeat("#\n", 200_001) + puzzles[0], TimeLimit: sudokuSeconds(60)}
		assert.Equal(t, answer, must(p.Solve(p.ctx, padded))(t).GetResults()[0].GetAnswer(), "only puzzles count toward the limit")
		rated := must(p.Rate(p.ctx, &sudokuv1.RateRequest{Text: strings.Join(puzzles[:1000], "\n"), TimeLimit: sudokuSeconds(60)}))(t).GetResults()
		require.Len(t, rated, 1000)
		for i, result := range rated {
			require.True(t, result.GetPuzzle() == puzzles[i] && result.GetRating() == 1, "%d: %v", i, result)
		}

		for _, c := range []struct {
			err           error
			reason, cause string
		}{
			{failure(p.Solve(p.ctx, &sudokuv1.SolveRequest{Puzzles: make([]string, 10_001)})), "INVALID_FIELD", "10000"},
			{failure(p.Solve(p.ctx, &sudokuv1.SolveRequest{Text: strings.Join(puzzles, "\n")})), "TOO_MANY_PUZZLES", "10000"},
			{failure(p.Rate(p.ctx, &sudokuv1.RateRequest{Puzzles: puzzles[:1001]})), "INVALID_FIELD", "1000"},
			{failure(p.Rate(p.ctx, &sudokuv1.RateRequest{Text: strings.Join(puzzles[:1001], "\n")})), "TOO_MANY_PUZZLES", "1000"},
			{failure(p.Generate(p.ctx, &sudokuv1.GenerateRequest{Count: 1001})), "INVALID_FIELD", "1000"},
			{failure(p.Solve(p.ctx, &sudokuv1.SolveRequest{})), "NO_PUZZLE", "puzzles or text"},
			{failure(p.Solve(p.ctx, &sudokuv1.SolveRequest{Puzzles: puzzles[:1], Text: puzzles[0]})), "CONFLICTING_FIELDS", "not both"},
			{failure(p.Rate(p.ctx, &sudokuv1.RateRequest{Text: puzzles[0], TimeLimit: sudokuSeconds(61)})), "INVALID_FIELD", "time_limit"},
			{failure(p.Rate(t.Context(), &sudokuv1.RateRequest{Text: puzzles[0], TimeLimit: sudokuSeconds(3)})), "TIME_LIMIT_NEEDS_TOKEN", "2s"},
		} {
			assertRefused(t, c.err, codes.InvalidArgument, c.reason)
			assert.ErrorContains(t, c.err, c.cause)
		}
	})
}

func TestSudokuTextIsReadInEveryForm(t *testing.T) {
	const samples = "../internal/engine/sudoku/forms/testdata"
	want := string(must(os.ReadFile(filepath.Join(samples, "expected.txt")))(t)[:sudoku.Cells])
	paths := must(filepath.Glob(filepath.Join(samples, "[a-z]*.*")))(t)
	eachTransport(t, func(t *testing.T, conn conn) {
		p := sudokuPadOn(t, conn)
		for _, path := range paths {
			text := string(must(os.ReadFile(path))(t))
			solved := must(p.Solve(p.ctx, &sudokuv1.SolveRequest{Text: text}))(t).GetResults()
			require.Len(t, solved, 1, path)
			assert.Equal(t, want, solved[0].GetPuzzle(), path)
			assert.Equal(t, want, sudokuGrid(t, p.create(&sudokuv1.CreateGameRequest{Text: text}).GetProblem()).String(), path)
		}

		damaged := "\ufeff# mine\r\n" + want + "\r\n" + want[:80] + "\r\n" + want + "\r\n"
		rated := must(p.Rate(p.ctx, &sudokuv1.RateRequest{Text: damaged}))(t).GetResults()
		require.Len(t, rated, 3)
		assert.Regexp(t, `^line 3: .*80`, rated[1].GetError().GetMessage())
		assert.Equal(t, want, rated[2].GetPuzzle())
		assert.ErrorContains(t, failure(p.Explain(p.ctx, &sudokuv1.ExplainRequest{Text: damaged})), "line 3")
	})
}

func TestSudokuExplainWalksToTheAnswerOrSaysAtLeast(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p := sudokuPadOn(t, conn)
		path := must(p.Explain(t.Context(), &sudokuv1.ExplainRequest{Text: sudokuXWing.String()}))(t)
		grid := sudokuXWing.Digits()
		for _, step := range path.GetSteps() {
			assert.Contains(t, path.GetPuzzle().GetTechniques(), step.GetTechnique())
			for _, removed := range step.GetRemovals() {
				assert.NotEqualValues(t, sudokuXWingAnswer[removed.GetIndex()], removed.GetDigit())
			}
			for _, placed := range step.GetPlacements() {
				grid[placed.GetIndex()] = placed.GetDigit()
			}
		}
		assert.Equal(t, sudokuXWingAnswer.Digits(), grid)
		assert.Equal(t, grid, path.GetPuzzle().GetAnswer())
		assert.Equal(t, 3.2, path.GetPuzzle().GetRating())
		assert.False(t, path.GetPuzzle().GetAtLeast())

		beyond := must(p.Explain(p.ctx, &sudokuv1.ExplainRequest{Text: sudokuBeyond, TimeLimit: sudokuSeconds(60)}))(t).GetPuzzle()
		assert.True(t, beyond.GetAtLeast())
		assert.GreaterOrEqual(t, beyond.GetRating(), 9.0)
		assert.True(t, p.create(&sudokuv1.CreateGameRequest{Text: sudokuBeyond}).GetAtLeast())

		assertRefused(t, failure(p.Explain(p.ctx, &sudokuv1.ExplainRequest{Text: sudokutest.Ambiguous.String()})), codes.InvalidArgument, "SEVERAL_SOLUTIONS")
		assertRefused(t, failure(p.Explain(p.ctx, &sudokuv1.ExplainRequest{})), codes.InvalidArgument, "NO_PUZZLE")
	})
}

func TestSudokuWorkThatOutlastsItsTimeLimitSaysSo(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p, instant := sudokuPadOn(t, conn), durationpb.New(time.Nanosecond)
		puzzles := append(slices.Repeat([]string{sudokuBeyond}, 2), "123")

		rated := must(p.Rate(p.ctx, &sudokuv1.RateRequest{Puzzles: puzzles, TimeLimit: instant}))(t).GetResults()
		solved := must(p.Solve(p.ctx, &sudokuv1.SolveRequest{Puzzles: puzzles, TimeLimit: instant}))(t).GetResults()
		for i, want := range []string{"TIME_LIMIT_REACHED", "TIME_LIMIT_REACHED", "WRONG_LENGTH"} {
			assert.Equal(t, want, sudokuReason(rated[i].GetError()))
			assert.Equal(t, want, sudokuReason(solved[i].GetError()))
		}
		assert.Equal(t, sudokuBeyond, rated[0].GetPuzzle())
		assertRefused(t, failure(p.Explain(p.ctx, &sudokuv1.ExplainRequest{Text: sudokuXWing.String(), TimeLimit: instant})), codes.DeadlineExceeded, "TIME_LIMIT_REACHED")
	})
}
