// Package memory is the Memory service.
package memory

import (
	"context"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/host"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/refusal"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

//go:generate go run ../internal/lifecycle

// Service implements MemoryService.
type Service struct {
	memoryv1.UnimplementedMemoryServiceServer
	lifecycle
}

// New opens the service's database.
func New(ctx context.Context, config host.Config) (*Service, error) {
	shared, err := openLifecycle(ctx, catalog.Memory, rules{}, config)
	return &Service{lifecycle: shared}, err
}

func (s *Service) Flip(ctx context.Context, req *memoryv1.FlipRequest) (*memoryv1.FlipResponse, error) {
	reply := &memoryv1.FlipResponse{}
	game, err := s.host.MoveWithReply(ctx, req, memory.Pick(req.GetIndex()), reply, func(b *board) {
		reply.Value = int32(b.Deck[req.GetIndex()])
	})
	reply.Game = game
	return reply, err
}

func (s *Service) Hint(ctx context.Context, req *memoryv1.HintRequest) (*memoryv1.HintResponse, error) {
	reply := &memoryv1.HintResponse{}
	view, err := s.host.Hint(ctx, req, reply, func(game *match.Game[*board]) error {
		indexes := memory.Hint(game.Board.Shown())
		if indexes == nil {
			return refusal.NotNow("NO_HINT", "the cards seen so far give no pair to take; turn a new card")
		}
		reply.Hint = &memoryv1.Hint{Indexes: numbers.Int32s(indexes)}
		return nil
	})
	reply.Game = view
	return reply, err
}

func (s *Service) ReviewGame(ctx context.Context, req *memoryv1.ReviewGameRequest) (*memoryv1.ReviewGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	return &memoryv1.ReviewGameResponse{Game: view, Review: reviewView(game.Board)}, nil
}

func (s *Service) ExportGame(ctx context.Context, req *memoryv1.ExportGameRequest) (*memoryv1.ExportGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	replay := &memoryv1.Replay{Deck: numbers.Int32s(game.Board.Deck), Flips: viewsOf(game.Board.Flips(), flipView)}
	return &memoryv1.ExportGameResponse{Game: view, Replay: replay}, nil
}
