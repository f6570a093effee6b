// Package connect4 is the Connect 4 service. It knows the rules, and asks the connect4-ai service
// for bots' moves, hints and reviews.
package connect4

import (
	"context"

	"github.com/parlor/parlor/internal/match"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// Service implements Connect4Service.
type Service struct {
	connect4v1.UnimplementedConnect4ServiceServer
	match.Keeper
	host *match.Host[*connect4v1.CreateGameRequest, board, *connect4v1.Game]
	ai   ai
}

// New opens the service's database. The AI need not be up yet.
func New(ctx context.Context, config match.Config, client connect4aiv1.Connect4AIServiceClient) (*Service, error) {
	host, err := match.Open(ctx, matchv1.GameKind_GAME_KIND_CONNECT4, rules{ai{client}}, config)
	if err != nil {
		return nil, err
	}
	return &Service{Keeper: host, host: host, ai: ai{client}}, nil
}

func (s *Service) Drop(ctx context.Context, req *connect4v1.DropRequest) (*connect4v1.DropResponse, error) {
	game, err := s.host.Move(ctx, req, nil, func(turn match.Turn[board]) error {
		return turn.Board.drop(int(req.GetColumn()))
	})
	return &connect4v1.DropResponse{Game: game}, err
}

func (s *Service) Hint(ctx context.Context, req *connect4v1.HintRequest) (*connect4v1.HintResponse, error) {
	reply := &connect4v1.HintResponse{}
	game, err := s.host.Hint(ctx, req, reply, func(turn match.Turn[board]) error {
		move, err := s.ai.chooseMove(ctx, &turn.Board, matchv1.Level_LEVEL_PERFECT, turn.BotSeed())
		reply.Hint = &connect4v1.Hint{Column: move.GetColumn(), Exact: move.GetExact(), Evaluation: move.GetEvaluation()}
		return err
	})
	reply.Game = game
	return reply, err
}

func (s *Service) ReviewGame(ctx context.Context, req *connect4v1.ReviewGameRequest) (*connect4v1.ReviewGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	grades, err := s.ai.grade(ctx, &game.Board, req.GetTimeLimit())
	return &connect4v1.ReviewGameResponse{Game: view, Review: &connect4v1.Review{Grades: grades}}, err
}

func (s *Service) ExportGame(ctx context.Context, req *connect4v1.ExportGameRequest) (*connect4v1.ExportGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	replay := &connect4v1.Replay{Moves: view.GetMoves(), OpeningLength: int32(game.Board.Opening)}
	return &connect4v1.ExportGameResponse{Game: view, Replay: replay}, nil
}
