package sudoku

import (
	"context"

	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/play"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/slots"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func (s *Service) Place(ctx context.Context, req *sudokuv1.PlaceRequest) (*sudokuv1.PlaceResponse, error) {
	game, err := s.host.Move(ctx, req, play.Place{Cell: int(req.GetIndex()), Digit: int(req.GetDigit())})
	return &sudokuv1.PlaceResponse{Game: game}, err
}

func (s *Service) Undo(ctx context.Context, req *sudokuv1.UndoRequest) (*sudokuv1.UndoResponse, error) {
	game, err := s.host.Move(ctx, req, play.Undo{})
	return &sudokuv1.UndoResponse{Game: game}, err
}

func (s *Service) Hint(ctx context.Context, req *sudokuv1.HintRequest) (*sudokuv1.HintResponse, error) {
	reply := &sudokuv1.HintResponse{}
	view, err := s.host.Hint(ctx, req, reply, func(game *match.Game[*board]) error {
		b := game.Board
		return s.rules.search.forGame(ctx, b.rating.Difficulty(), func(ctx context.Context) error {
			advice, err := logic.Hint(ctx, b.Grid, b.Answer)
			reply.Hint = hintView(advice)
			return err
		})
	})
	reply.Game = view
	return reply, err
}

func (s *Service) ReviewGame(ctx context.Context, req *sudokuv1.ReviewGameRequest) (*sudokuv1.ReviewGameResponse, error) {
	limit, err := slots.TimeLimit(ctx, req.GetTimeLimit())
	if err != nil {
		return nil, err
	}
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	review := &sudokuv1.Review{MistakeCount: int32(game.Board.Mistakes())}
	for _, grade := range game.Board.GradeEntries() {
		review.MoveGrades = append(review.MoveGrades, match.GradeView(0, grade))
	}
	err = s.rules.search.run(ctx, slots.Analysis, limit, func(ctx context.Context) error {
		grades, complete := game.Board.Review(ctx)
		review.Grades, review.Exact = viewsOf(grades, gradeView), complete
		return nil
	})
	return &sudokuv1.ReviewGameResponse{Game: view, Review: review}, err
}

func (s *Service) ExportGame(ctx context.Context, req *sudokuv1.ExportGameRequest) (*sudokuv1.ExportGameResponse, error) {
	game, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	replay := &sudokuv1.Replay{Problem: game.Board.Problem.Digits(), Entries: viewsOf(game.Board.Entries, entryView)}
	return &sudokuv1.ExportGameResponse{Game: view, Replay: replay}, nil
}
