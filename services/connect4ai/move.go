package connect4ai

import (
	"cmp"
	"context"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/connect4/analysis"
	"github.com/parlor/parlor/internal/engine/connect4/bot"
	"github.com/parlor/parlor/internal/slots"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	"github.com/parlor/parlor/services/internal/connect4pb"
)

func (s *Service) ChooseMove(ctx context.Context, req *connect4aiv1.ChooseMoveRequest) (*connect4aiv1.ChooseMoveResponse, error) {
	limit, err := slots.TimeLimit(ctx, req.GetTimeLimit())
	if err != nil {
		return nil, err
	}
	position, _, err := connect4pb.ReadPosition(req)
	if err != nil {
		return nil, err
	}
	player := bot.Player{Solver: s.solver, Options: s.options}
	level, seed := cmp.Or(engine.Level(req.GetLevel()), engine.Medium), chance.FromOptional(req.Seed)

	move, settled := player.Glance(position, level, seed)
	if !settled {
		err = s.run(ctx, slots.Move, limit, func(ctx context.Context) { move = player.Choose(ctx, position, level, seed) })
	}
	s.nodes.Add(float64(move.Nodes))
	if err != nil {
		return nil, err
	}

	reply := &connect4aiv1.ChooseMoveResponse{Column: int32(move.Column), Exact: move.Exact}
	if level == engine.Perfect {
		s.countAnswer(move.Exact)
		bounds := analysis.Bounds{Min: move.Min, Max: move.Max}
		reply.Evaluation = evaluationProto(position, analysis.Evaluation{Column: move.Column, Bounds: bounds})
	}
	return reply, nil
}
