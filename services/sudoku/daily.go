package sudoku

import (
	"bytes"
	"context"

	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/match/host"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func (s *Service) ImportDailies(ctx context.Context, req *sudokuv1.ImportDailiesRequest) (*sudokuv1.ImportDailiesResponse, error) {
	type entry = host.Entry[*sudokuv1.CreateGameRequest]
	dailies, err := s.host.ImportDailies(ctx, req, func(yield func(entry) bool) {
		for puzzle := range forms.Read(bytes.NewReader(req.GetFile())) {
			if !yield(entry{Line: puzzle.Line, Settings: &sudokuv1.CreateGameRequest{Problem: puzzle.Grid.Digits()}, Err: puzzle.Err}) {
				return
			}
		}
	})
	return &sudokuv1.ImportDailiesResponse{Dailies: dailyViews(dailies)}, err
}
