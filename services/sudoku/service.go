// Package sudoku is the Sudoku service: games (games.go), and calls on puzzles that need no game
// (puzzles.go, generate.go).
package sudoku

import (
	"context"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/match/host"
	"github.com/parlor/parlor/internal/slots"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

//go:generate go run ../internal/lifecycle

// Service implements SudokuService.
type Service struct {
	sudokuv1.UnimplementedSudokuServiceServer
	lifecycle
}

// New opens the service's database. The pool admits its searches.
func New(ctx context.Context, config host.Config, pool *slots.Pool) (*Service, error) {
	shared, err := openLifecycle(ctx, catalog.Sudoku, rules{searcher{pool}}, config)
	return &Service{lifecycle: shared}, err
}
