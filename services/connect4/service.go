// Package connect4 is the Connect 4 service. It knows the rules, and asks the connect4-ai service
// for bots' moves, hints and reviews.
package connect4

import (
	"context"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/host"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

//go:generate go run ../internal/lifecycle

// Service implements Connect4Service.
type Service struct {
	connect4v1.UnimplementedConnect4ServiceServer
	lifecycle
}

// New opens the service's database. The AI need not be up yet.
func New(ctx context.Context, config host.Config, ai connect4aiv1.Connect4AIServiceClient) (*Service, error) {
	shared, err := openLifecycle(ctx, catalog.Connect4, rules{ai}, config)
	return &Service{lifecycle: shared}, err
}

func (s *Service) Drop(ctx context.Context, req *connect4v1.DropRequest) (*connect4v1.DropResponse, error) {
	game, err := s.host.Move(ctx, req, connect4.Drop(req.GetColumn()))
	return &connect4v1.DropResponse{Game: game}, err
}

func (s *Service) Hint(ctx context.Context, req *connect4v1.HintRequest) (*connect4v1.HintResponse, error) {
	reply := &connect4v1.HintResponse{}
	view, err := s.host.Hint(ctx, req, reply, func(game *match.Game[*board]) error {
		move, err := s.rules.chooseMove(ctx, game.Board, matchv1.Level_LEVEL_PERFECT, game.BotSeed())
		reply.Hint = &connect4v1.Hint{Column: move.GetColumn(), Exact: move.GetExact(), Evaluation: move.GetEvaluation()}
		return err
	})
	reply.Game = view
	return reply, err
}

func (s *Service) ReviewGame(ctx context.Context, req *connect4v1.ReviewGameRequest) (*connect4v1.ReviewGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	grades, err := s.rules.gradeMoves(ctx, game.Board, req.GetTimeLimit())
	review := &connect4v1.Review{Grades: grades}
	for _, grade := range grades {
		review.MoveGrades = append(review.MoveGrades, match.GradeView(int(grade.GetSeat()), regretOf(grade)))
	}
	return &connect4v1.ReviewGameResponse{Game: view, Review: review}, err
}

func (s *Service) ExportGame(ctx context.Context, req *connect4v1.ExportGameRequest) (*connect4v1.ExportGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	replay := &connect4v1.Replay{Moves: view.GetMoves(), OpeningLength: int32(game.Board.Opening)}
	return &connect4v1.ExportGameResponse{Game: view, Replay: replay}, nil
}
