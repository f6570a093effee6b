package e2e

import (
	"context"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
	"github.com/parlor/parlor/internal/system"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func (p sudokuPad) generate(req *sudokuv1.GenerateRequest) []*sudokuv1.Puzzle {
	p.t.Helper()
	req.Seed, req.TimeLimit = new(int64(1)), sudokuSeconds(60)
	puzzles := must(p.Generate(p.ctx, req))(p.t).GetPuzzles()
	require.Len(p.t, puzzles, int(max(req.GetCount(), 1)))
	return puzzles
}

func TestGeneratedSudokusHaveOneAnswerAndMeetTheRequest(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p := sudokuPadOn(t, conn)
		for difficulty, band := range map[sudokuv1.Difficulty][2]float64{0: {1.6, 2.5}, 1: {1, 1.5}, 2: {1.6, 2.5}, 3: {2.6, 3.9}, 4: {4, 6.1}, 5: {6.2, 12}} {
			for _, puzzle := range p.generate(&sudokuv1.GenerateRequest{Difficulty: difficulty, Count: 3}) {
				_, answer := sudokutest.Solve(sudokuGrid(t, puzzle.GetProblem()))
				assert.Equal(t, answer.Digits(), puzzle.GetAnswer())
				assert.True(t, band[0] <= puzzle.GetRating() && puzzle.GetRating() <= band[1], "%v is rated %v", difficulty, puzzle.GetRating())
			}
		}
		assert.InDelta(t, 4.3, p.generate(&sudokuv1.GenerateRequest{MinRating: new(4.2), MaxRating: new(4.4)})[0].GetRating(), 0.11)
		assert.Contains(t, p.generate(&sudokuv1.GenerateRequest{Technique: "Naked Pair"})[0].GetTechniques(), "naked-pair")

		for symmetry, image := range map[sudokuv1.Symmetry]func(row, column int) (int, int){
			sudokuv1.Symmetry_SYMMETRY_HALF_TURN:    func(r, c int) (int, int) { return 8 - r, 8 - c },
			sudokuv1.Symmetry_SYMMETRY_QUARTER_TURN: func(r, c int) (int, int) { return c, 8 - r },
			sudokuv1.Symmetry_SYMMETRY_MIRROR:       func(r, c int) (int, int) { return r, 8 - c },
			sudokuv1.Symmetry_SYMMETRY_FLIP:         func(r, c int) (int, int) { return 8 - r, c },
			sudokuv1.Symmetry_SYMMETRY_DIAGONAL:     func(r, c int) (int, int) { return c, r },
			sudokuv1.Symmetry_SYMMETRY_FULL:         func(r, c int) (int, int) { return 8 - c, 8 - r },
		} {
			problem := p.generate(&sudokuv1.GenerateRequest{Symmetry: symmetry})[0].GetProblem()
			for cell, given := range problem {
				row, column := image(cell/9, cell%9)
				require.Equal(t, given == 0, problem[9*row+column] == 0, symmetry)
			}
		}
	})
}

func TestASudokuStreamSendsWhatGenerateMakes(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p, hard := sudokuPadOn(t, conn), sudokuv1.Difficulty_DIFFICULTY_HARD
		req := &sudokuv1.StreamPuzzlesRequest{Difficulty: hard, Count: 5, Seed: new(int64(1)), TimeLimit: sudokuSeconds(60)}
		stream := must(p.StreamPuzzles(p.ctx, req))(t)
		for _, want := range p.generate(&sudokuv1.GenerateRequest{Difficulty: hard, Count: 5}) {
			assert.True(t, proto.Equal(want, must(stream.Recv())(t).GetPuzzle()))
		}
		assert.ErrorIs(t, failure(stream.Recv()), io.EOF)

		req.Technique = "guessing"
		assertRefused(t, failure(must(p.StreamPuzzles(p.ctx, req))(t).Recv()), codes.InvalidArgument, "UNKNOWN_TECHNIQUE")
	})
}

// No puzzle of the generator's is rated as high as this, though the request is sound.
const sudokuOutOfReach = 9.9

func TestASudokuThatCannotBeMadeEndsWithTheCause(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p, brief := sudokuPadOn(t, conn), durationpb.New(20*time.Millisecond)
		for cause, req := range map[string]*sudokuv1.GenerateRequest{
			"above the highest": {MinRating: new(5.0), MaxRating: new(4.0)},
			"needs x-wing":      {Technique: "x-wing", Difficulty: sudokuv1.Difficulty_DIFFICULTY_EASY},
			"no technique":      {MinRating: new(1.21), MaxRating: new(1.49)},
		} {
			err := failure(p.Generate(p.ctx, req))
			assertRefused(t, err, codes.InvalidArgument, "IMPOSSIBLE_PUZZLE")
			assert.ErrorContains(t, err, cause)
		}

		err := failure(p.Generate(p.ctx, &sudokuv1.GenerateRequest{MinRating: new(sudokuOutOfReach), TimeLimit: brief}))
		assertRefused(t, err, codes.DeadlineExceeded, "TIME_LIMIT_REACHED")
		assert.ErrorContains(t, err, "rated 9.9")
		stream := must(p.StreamPuzzles(p.ctx, &sudokuv1.StreamPuzzlesRequest{MinRating: new(sudokuOutOfReach), TimeLimit: brief}))(t)
		assertRefused(t, failure(stream.Recv()), codes.DeadlineExceeded, "TIME_LIMIT_REACHED")
		tooMany := &sudokuv1.GenerateRequest{Difficulty: sudokuv1.Difficulty_DIFFICULTY_DIABOLICAL, Count: 1000, TimeLimit: brief}
		assertRefused(t, failure(p.Generate(p.ctx, tooMany)), codes.DeadlineExceeded, "TIME_LIMIT_REACHED")
	})
}

// With one core, a search that outlived its caller would keep the next one from it for a minute.
func TestACancelledSudokuSearchGivesUpItsCore(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		p, minute := sudokuPadOn(t, conn), sudokuSeconds(60)
		for name, search := range map[string]func(context.Context) error{
			"generate": func(ctx context.Context) error {
				return failure(p.Generate(ctx, &sudokuv1.GenerateRequest{MinRating: new(sudokuOutOfReach), TimeLimit: minute}))
			},
			"stream": func(ctx context.Context) error {
				stream, err := p.StreamPuzzles(ctx, &sudokuv1.StreamPuzzlesRequest{MinRating: new(sudokuOutOfReach), TimeLimit: minute})
				if err != nil {
					return err
				}
				return failure(stream.Recv())
			},
			"rate": func(ctx context.Context) error {
				return failure(p.Rate(ctx, &sudokuv1.RateRequest{Puzzles: slices.Repeat([]string{sudokuBeyond}, 1000), TimeLimit: minute}))
			},
		} {
			ctx, cancel := context.WithCancel(p.ctx)
			time.AfterFunc(100*time.Millisecond, cancel)
			require.Error(t, search(ctx), name)
			assert.NoError(t, failure(p.Solve(p.ctx, &sudokuv1.SolveRequest{Text: sudokuXWing.String()})), name)
		}
	}, func(s *system.Settings) { s.Searches = 1 })
}
