// Package sudoku is the Sudoku service: games (games.go), and calls on puzzles that need no game
// (puzzles.go, generate.go).
package sudoku

import (
	"context"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/match/episode"
	"github.com/parlor/parlor/internal/match/host"
	"github.com/parlor/parlor/internal/slots"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

//go:generate go run ../internal/lifecycle

// Service implements SudokuService.
type Service struct {
	sudokuv1.UnimplementedSudokuServiceServer
	host.Keeper
	host     *host.Host[*sudokuv1.CreateGameRequest, *board, *sudokuv1.Game]
	episodes *episode.Server[*sudokuv1.CreateGameRequest, *board]
	search   searcher
}

// New opens the service's database. The pool admits its searches.
func New(ctx context.Context, config host.Config, pool *slots.Pool) (*Service, error) {
	search := searcher{pool}
	games, err := host.Open(ctx, catalog.Sudoku, rules{search}, config)
	if err != nil {
		return nil, err
	}
	episodes := episode.NewServer(catalog.Sudoku.Name, rules{search}, config.Episodes, config.Metrics)
	return &Service{Keeper: games, host: games, episodes: episodes, search: search}, nil
}
