package connect4ai

import (
	"context"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/analysis"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/slots"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	"github.com/parlor/parlor/services/internal/connect4pb"
)

// analyst returns an analyst for one call, and the function that reports its work.
func (s *Service) analyst() (*analysis.Analyst, func()) {
	analyst := &analysis.Analyst{Solver: s.solver, Options: s.options}
	return analyst, func() { s.nodes.Add(float64(analyst.Nodes)) }
}

func (s *Service) Analyze(ctx context.Context, req *connect4aiv1.AnalyzeRequest) (*connect4aiv1.AnalyzeResponse, error) {
	limit, err := slots.TimeLimit(ctx, req.GetTimeLimit())
	if err != nil {
		return nil, err
	}
	position, _, err := connect4pb.ReadPosition(req)
	if err != nil {
		return nil, err
	}
	analyst, report := s.analyst()
	defer report()

	result := analyst.Glance(position)
	if !result.Exact() || req.GetWholeLine() {
		if err := s.run(ctx, slots.Analysis, limit, func(ctx context.Context) { analyst.Deepen(ctx, result) }); err != nil {
			return nil, err
		}
	}
	s.countAnswer(result.Exact())
	return analysisProto(result), nil
}

func (s *Service) BatchAnalyze(ctx context.Context, req *connect4aiv1.BatchAnalyzeRequest) (*connect4aiv1.BatchAnalyzeResponse, error) {
	limit, err := slots.TimeLimit(ctx, req.GetTimeLimit())
	if err != nil {
		return nil, err
	}
	var results []*connect4aiv1.AnalyzeResult
	// Even reading and glancing take a core's time when there are a thousand positions.
	if err := s.run(ctx, slots.Analysis, limit, func(ctx context.Context) { results = s.analyzeAll(ctx, req.GetPositions()) }); err != nil {
		return nil, err
	}
	return &connect4aiv1.BatchAnalyzeResponse{Results: results}, nil
}

func (s *Service) analyzeAll(ctx context.Context, items []*connect4aiv1.Position) []*connect4aiv1.AnalyzeResult {
	analyst, report := s.analyst()
	defer report()

	results := make([]*connect4aiv1.AnalyzeResult, len(items))
	analyses := make([]*analysis.Analysis, len(items))
	var unsettled []*analysis.Analysis
	for i, item := range items {
		position, err := readInTime(ctx, item)
		if err != nil {
			results[i] = &connect4aiv1.AnalyzeResult{Error: rpc.Status(err).Proto()}
		} else if analyses[i] = analyst.Glance(position); !analyses[i].Exact() {
			unsettled = append(unsettled, analyses[i])
		}
	}
	analyst.Deepen(ctx, unsettled...)
	for i, result := range analyses {
		if result != nil {
			s.countAnswer(result.Exact())
			results[i] = &connect4aiv1.AnalyzeResult{Analysis: analysisProto(result)}
		}
	}
	return results
}

func readInTime(ctx context.Context, item *connect4aiv1.Position) (connect4.Position, error) {
	if ctx.Err() != nil {
		return connect4.Position{}, refusal.Timeout("TIME_LIMIT_REACHED", "the time limit passed before this position was reached")
	}
	position, _, err := connect4pb.ReadPosition(item)
	return position, err
}

func (s *Service) GradeMoves(ctx context.Context, req *connect4aiv1.GradeMovesRequest) (*connect4aiv1.GradeMovesResponse, error) {
	limit, err := slots.TimeLimit(ctx, req.GetTimeLimit())
	if err != nil {
		return nil, err
	}
	start, moves, err := readGame(req)
	if err != nil {
		return nil, err
	}
	analyst, report := s.analyst()
	defer report()

	var grades []analysis.Grade
	if err := s.run(ctx, slots.Analysis, limit, func(ctx context.Context) { grades = analyst.Grade(ctx, start, moves) }); err != nil {
		return nil, err
	}
	reply := &connect4aiv1.GradeMovesResponse{}
	for _, grade := range grades {
		s.countAnswer(grade.Exact)
		reply.Grades = append(reply.Grades, gradeProto(grade))
	}
	return reply, nil
}

// readGame returns the position after the opening, and the moves from there.
func readGame(req *connect4aiv1.GradeMovesRequest) (connect4.Position, []int, error) {
	size, err := connect4.NewSize(int(req.GetColumns()), int(req.GetRows()))
	if err != nil {
		return connect4.Position{}, nil, err
	}
	moves, opening := numbers.Ints(req.GetMoves()), int(req.GetOpeningLength())
	if opening > len(moves) {
		return connect4.Position{}, nil, refusal.Invalid("OPENING_TOO_LONG",
			"opening_length is %d, but there are only %d moves", opening, len(moves))
	}
	if _, err := connect4.Replay(size, moves); err != nil {
		return connect4.Position{}, nil, err
	}
	start, err := connect4.Replay(size, moves[:opening])
	return start, moves[opening:], err
}
