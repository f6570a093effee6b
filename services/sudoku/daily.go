package sudoku

import (
	"context"
	"io"

	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/match/host"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func (s *Service) ImportDailies(ctx context.Context, req *sudokuv1.ImportDailiesRequest) (*sudokuv1.ImportDailiesResponse, error) {
	type entry = host.Entry[*sudokuv1.CreateGameRequest]
	dailies, err := s.host.ImportDailies(ctx, req, func(add func(entry) error) error {
		return s.rules.search.read(ctx, string(req.GetFile()), func(file io.Reader) error {
			for puzzle := range forms.Read(file) {
				settings := &sudokuv1.CreateGameRequest{Problem: puzzle.Grid.Digits()}
				if err := add(entry{Line: puzzle.Line, Settings: settings, Err: puzzle.Err}); err != nil {
					return err
				}
			}
			return nil
		})
	})
	return &sudokuv1.ImportDailiesResponse{Dailies: dailyViews(dailies)}, err
}
