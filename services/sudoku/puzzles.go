package sudoku

import (
	"context"

	statuspb "google.golang.org/genproto/googleapis/rpc/status"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/slots"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// solveChunk keeps the solver's lanes full, yet lets a cancelled call stop soon on the hardest grids.
const solveChunk = 128

func (s *Service) Verify(_ context.Context, req *sudokuv1.VerifyRequest) (*sudokuv1.VerifyResponse, error) {
	problem, err := sudoku.FromDigits("problem", req.GetProblem())
	if err != nil {
		return nil, err
	}
	solution, err := sudoku.FromDigits("solution", req.GetSolution())
	if err != nil {
		return nil, err
	}
	verdict, err := sudoku.Verify(problem, solution)
	if err != nil {
		return nil, err
	}
	return &sudokuv1.VerifyResponse{Status: statuses[verdict.Status], InvalidIndexes: numbers.Int32s(verdict.InvalidCells)}, nil
}

func (s *Service) Solve(ctx context.Context, req *sudokuv1.SolveRequest) (*sudokuv1.SolveResponse, error) {
	results, err := batch[sudokuv1.SolveResult]{
		limit: maxToSolve,
		chunk: solveChunk,
		work:  solveItems,
		refused: func(puzzle string, why *statuspb.Status) *sudokuv1.SolveResult {
			return &sudokuv1.SolveResult{Puzzle: puzzle, Error: why}
		},
	}.run(ctx, s.rules.search, req)
	return &sudokuv1.SolveResponse{Results: results}, err
}

func solveItems(_ context.Context, items []item, results []*sudokuv1.SolveResult) {
	grids, solved := make([]sudoku.Grid, len(items)), make([]solver.Result, len(items))
	for i, item := range items {
		grids[i] = item.grid
	}
	solver.SolveAll(grids, solved)
	for i, item := range items {
		if item.err != nil {
			continue
		}
		results[i] = &sudokuv1.SolveResult{Puzzle: item.text(), SolutionCount: int32(solved[i].Count)}
		if solved[i].Count == 1 {
			results[i].Answer = solved[i].Answer.String()
		}
	}
}

func (s *Service) Rate(ctx context.Context, req *sudokuv1.RateRequest) (*sudokuv1.RateResponse, error) {
	results, err := batch[sudokuv1.RateResult]{
		limit: maxToRate,
		chunk: 1,
		work: func(ctx context.Context, items []item, results []*sudokuv1.RateResult) {
			results[0] = rateItem(ctx, items[0])
		},
		refused: func(puzzle string, why *statuspb.Status) *sudokuv1.RateResult {
			return &sudokuv1.RateResult{Puzzle: puzzle, Error: why}
		},
	}.run(ctx, s.rules.search, req)
	return &sudokuv1.RateResponse{Results: results}, err
}

func rateItem(ctx context.Context, item item) *sudokuv1.RateResult {
	if item.err != nil {
		return nil
	}
	if _, err := solver.Answer(item.grid); err != nil {
		return &sudokuv1.RateResult{Puzzle: item.text(), Error: rpc.Status(err).Proto()}
	}
	rated, err := logic.Rate(ctx, item.grid)
	if err != nil {
		return nil
	}
	return &sudokuv1.RateResult{
		Puzzle:     item.text(),
		Rating:     rated.Rating.Float(),
		Difficulty: difficultyView(rated.Rating),
		AtLeast:    rated.AtLeast,
		Techniques: rated.Used.Names(),
	}
}

func (s *Service) Explain(ctx context.Context, req *sudokuv1.ExplainRequest) (*sudokuv1.ExplainResponse, error) {
	limit, err := slots.TimeLimit(ctx, req.GetTimeLimit())
	if err != nil {
		return nil, err
	}
	problem, err := s.rules.search.readOne(ctx, req.GetProblem(), req.GetText())
	if err != nil {
		return nil, err
	}
	reply := &sudokuv1.ExplainResponse{}
	err = s.rules.search.run(ctx, slots.Analysis, limit, func(ctx context.Context) error {
		answer, err := solver.Answer(problem)
		if err != nil {
			return err
		}
		path, err := logic.Explain(ctx, problem)
		reply.Puzzle = puzzleView(generator.Puzzle{Problem: problem, Answer: answer, Result: path.Result})
		reply.Steps = viewsOf(path.Steps, stepView)
		return err
	})
	return reply, err
}

// GetSample does not queue, for the same reason as a deal of its difficulty.
func (s *Service) GetSample(ctx context.Context, _ *sudokuv1.GetSampleRequest) (*sudokuv1.GetSampleResponse, error) {
	puzzle, err := generator.Generate(ctx, generator.Spec{Difficulty: logic.Medium}, chance.Fresh(), 0)
	if err != nil {
		return nil, err
	}
	solution := play.Sample(chance.Fresh().Rand(), puzzle.Problem, puzzle.Answer)
	return &sudokuv1.GetSampleResponse{Problem: puzzle.Problem.Digits(), Solution: solution.Digits()}, nil
}
