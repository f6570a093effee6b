package system

import (
	"context"
	"slices"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/match/host"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	"github.com/parlor/parlor/services/connect4"
	"github.com/parlor/parlor/services/connect4ai"
	"github.com/parlor/parlor/services/mastermind"
	"github.com/parlor/parlor/services/memory"
	"github.com/parlor/parlor/services/sudoku"
)

// This file is the table of services. Each is a function, so that a program links only those it runs.

var (
	playersAPI    = API{"players", 50052, &playersv1.PlayersService_ServiceDesc}
	connect4AIAPI = API{"connect4-ai", 50057, &connect4aiv1.Connect4AIService_ServiceDesc}

	apis = slices.SortedFunc(slices.Values(append(gameAPIs(), playersAPI, connect4AIAPI)), func(a, b API) int { return a.port - b.port })
)

// Everything is the plan of `parlor serve`.
func Everything() Plan {
	return Plan{Gateway: true, Services: []Service{Players(), Mastermind(), Memory(), Sudoku(), Connect4(), Connect4AI()}}
}

// Mastermind is the Mastermind service.
func Mastermind() Service {
	service := gameService(catalog.Mastermind, func(ctx context.Context, p *Process, config host.Config) (host.Keeper, error) {
		return mastermind.New(ctx, config, p.searches)
	})
	service.searches = true
	return service
}

// Memory is the Memory service.
func Memory() Service {
	return gameService(catalog.Memory, func(ctx context.Context, _ *Process, config host.Config) (host.Keeper, error) {
		return memory.New(ctx, config)
	})
}

// Sudoku is the Sudoku service.
func Sudoku() Service {
	service := gameService(catalog.Sudoku, func(ctx context.Context, p *Process, config host.Config) (host.Keeper, error) {
		return sudoku.New(ctx, config, p.searches)
	})
	service.searches = true
	return service
}

// Connect4 is the Connect 4 service.
func Connect4() Service {
	open := func(ctx context.Context, p *Process, config host.Config) (host.Keeper, error) {
		conn, err := p.dial(connect4AIAPI, true)
		if err != nil {
			return nil, err
		}
		return connect4.New(ctx, config, connect4aiv1.NewConnect4AIServiceClient(conn))
	}
	return gameService(catalog.Connect4, open, connect4AIAPI)
}

// Connect4AI is the Connect 4 engine.
func Connect4AI() Service {
	open := func(_ context.Context, p *Process) (implementation, error) {
		return connect4ai.New(connect4ai.Config{TableBytes: p.settings.TableMiB << 20, Slots: p.searches, Metrics: p.metrics}), p.followDeletions()
	}
	return Service{API: connect4AIAPI, stateless: true, searches: true, calls: []API{playersAPI}, flags: (*Settings).connect4AIFlags, open: open}
}
