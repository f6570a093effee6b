package connect4

import (
	"context"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/slots"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// This file asks the connect4-ai service about a board. Its errors are refusals.

func (r rules) chooseMove(ctx context.Context, b *board, level matchv1.Level, seed chance.Seed) (*connect4aiv1.ChooseMoveResponse, error) {
	move, err := r.ai.ChooseMove(slots.Forward(ctx), &connect4aiv1.ChooseMoveRequest{
		Columns: new(int32(b.Columns)),
		Rows:    new(int32(b.Rows)),
		Moves:   numbers.Int32s(b.Moves),
		Level:   level,
		Seed:    new(seed.Rand().Int64()),
	})
	return move, rpc.FromStatus(err)
}

func (r rules) gradeMoves(ctx context.Context, b *board, timeLimit *durationpb.Duration) ([]*connect4aiv1.Grade, error) {
	reply, err := r.ai.GradeMoves(slots.Forward(ctx), &connect4aiv1.GradeMovesRequest{
		Columns:       new(int32(b.Columns)),
		Rows:          new(int32(b.Rows)),
		Moves:         numbers.Int32s(b.Moves),
		OpeningLength: int32(b.Opening),
		TimeLimit:     timeLimit,
	})
	return reply.GetGrades(), rpc.FromStatus(err)
}
