// Package sudoku is the Sudoku service: games (games.go), and calls on puzzles that need no game
// (puzzles.go, generate.go).
package sudoku

import (
	"context"

	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/slots"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// Service implements SudokuService.
type Service struct {
	sudokuv1.UnimplementedSudokuServiceServer
	match.Keeper
	host   *match.Host[*sudokuv1.CreateGameRequest, board, *sudokuv1.Game]
	search searcher
}

// New opens the service's database. The pool admits its searches.
func New(ctx context.Context, config match.Config, pool *slots.Pool) (*Service, error) {
	search := searcher{pool}
	host, err := match.Open(ctx, matchv1.GameKind_GAME_KIND_SUDOKU, rules{search}, config)
	if err != nil {
		return nil, err
	}
	return &Service{Keeper: host, host: host, search: search}, nil
}
