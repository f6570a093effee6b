// Package memory is the Memory service.
package memory

import (
	"context"

	"github.com/parlor/parlor/internal/engine/memory"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/refusal"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	"github.com/parlor/parlor/services/internal/numbers"
)

// Service implements MemoryService.
type Service struct {
	memoryv1.UnimplementedMemoryServiceServer
	match.Keeper
	host *match.Host[*memoryv1.CreateGameRequest, board, *memoryv1.Game]
}

// New opens the service's database.
func New(ctx context.Context, config match.Config) (*Service, error) {
	host, err := match.Open(ctx, matchv1.GameKind_GAME_KIND_MEMORY, rules{}, config)
	if err != nil {
		return nil, err
	}
	return &Service{Keeper: host, host: host}, nil
}

func (s *Service) Flip(ctx context.Context, req *memoryv1.FlipRequest) (*memoryv1.FlipResponse, error) {
	reply := &memoryv1.FlipResponse{}
	game, err := s.host.Move(ctx, req, reply, func(turn match.Turn[board]) error {
		value, err := turn.Board.flip(int(req.GetIndex()), turn.Now)
		reply.Value = int32(value)
		return err
	})
	reply.Game = game
	return reply, err
}

func (s *Service) Hint(ctx context.Context, req *memoryv1.HintRequest) (*memoryv1.HintResponse, error) {
	reply := &memoryv1.HintResponse{}
	game, err := s.host.Hint(ctx, req, reply, func(turn match.Turn[board]) error {
		indexes := memory.Hint(turn.Board.cards.Shown())
		if indexes == nil {
			return refusal.NotNow("NO_HINT", "the cards seen so far give no pair to take; turn a new card")
		}
		reply.Hint = &memoryv1.Hint{Indexes: numbers.Int32s(indexes)}
		return nil
	})
	reply.Game = game
	return reply, err
}

func (s *Service) ReviewGame(ctx context.Context, req *memoryv1.ReviewGameRequest) (*memoryv1.ReviewGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	return &memoryv1.ReviewGameResponse{Game: view, Review: reviewView(game.Board.cards.Review())}, nil
}

func (s *Service) ExportGame(ctx context.Context, req *memoryv1.ExportGameRequest) (*memoryv1.ExportGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	replay := &memoryv1.Replay{Deck: numbers.Int32s(game.Board.Deck), Flips: flipViews(game.Board.cards.Flips())}
	return &memoryv1.ExportGameResponse{Game: view, Replay: replay}, nil
}
