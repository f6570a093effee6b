package system

import (
	"context"

	"github.com/parlor/parlor/internal/match"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
	"github.com/parlor/parlor/services/connect4"
	"github.com/parlor/parlor/services/connect4ai"
	"github.com/parlor/parlor/services/mastermind"
	"github.com/parlor/parlor/services/memory"
	"github.com/parlor/parlor/services/sudoku"
)

// This file is the table of services. Each is a function, so that a program links only those it runs.

var (
	playersAPI    = API{"players", "127.0.0.1:50052", &playersv1.PlayersService_ServiceDesc}
	mastermindAPI = API{"mastermind", "127.0.0.1:50053", &mastermindv1.MastermindService_ServiceDesc}
	memoryAPI     = API{"memory", "127.0.0.1:50054", &memoryv1.MemoryService_ServiceDesc}
	sudokuAPI     = API{"sudoku", "127.0.0.1:50055", &sudokuv1.SudokuService_ServiceDesc}
	connect4API   = API{"connect4", "127.0.0.1:50056", &connect4v1.Connect4Service_ServiceDesc}
	connect4AIAPI = API{"connect4-ai", "127.0.0.1:50057", &connect4aiv1.Connect4AIService_ServiceDesc}

	apis = []API{playersAPI, mastermindAPI, memoryAPI, sudokuAPI, connect4API, connect4AIAPI}
)

// Everything is the plan of `parlor serve`.
func Everything() Plan {
	return Plan{Gateway: true, Services: []Service{Players(), Mastermind(), Memory(), Sudoku(), Connect4(), Connect4AI()}}
}

// Mastermind is the Mastermind service.
func Mastermind() Service {
	service := gameService(mastermindAPI, func(ctx context.Context, p *Process, config match.Config) (match.Keeper, error) {
		return mastermind.New(ctx, config, p.searches)
	})
	service.searches = true
	return service
}

// Memory is the Memory service.
func Memory() Service {
	return gameService(memoryAPI, func(ctx context.Context, _ *Process, config match.Config) (match.Keeper, error) {
		return memory.New(ctx, config)
	})
}

// Sudoku is the Sudoku service.
func Sudoku() Service {
	service := gameService(sudokuAPI, func(ctx context.Context, p *Process, config match.Config) (match.Keeper, error) {
		return sudoku.New(ctx, config, p.searches)
	})
	service.searches = true
	return service
}

// Connect4 is the Connect 4 service.
func Connect4() Service {
	open := func(ctx context.Context, p *Process, config match.Config) (match.Keeper, error) {
		conn, err := p.dial(connect4AIAPI, true)
		if err != nil {
			return nil, err
		}
		return connect4.New(ctx, config, connect4aiv1.NewConnect4AIServiceClient(conn))
	}
	return gameService(connect4API, open, connect4AIAPI)
}

// Connect4AI is the Connect 4 engine.
func Connect4AI() Service {
	open := func(_ context.Context, p *Process) (implementation, error) {
		return connect4ai.New(connect4ai.Config{TableBytes: p.settings.TableMiB << 20, Slots: p.searches, Metrics: p.metrics}), p.followDeletions()
	}
	return Service{API: connect4AIAPI, stateless: true, searches: true, calls: []API{playersAPI}, flags: (*Settings).connect4AIFlags, open: open}
}
