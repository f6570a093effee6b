package system

import (
	"context"
	"maps"
	"slices"

	"google.golang.org/grpc"

	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	"github.com/parlor/parlor/services/players"
)

// Players is the players service. It calls the games to gather a player's export.
func Players() Service {
	games := map[matchv1.GameKind]API{
		matchv1.GameKind_GAME_KIND_MASTERMIND: mastermindAPI,
		matchv1.GameKind_GAME_KIND_MEMORY:     memoryAPI,
		matchv1.GameKind_GAME_KIND_CONNECT4:   connect4API,
		matchv1.GameKind_GAME_KIND_SUDOKU:     sudokuAPI,
	}
	open := func(ctx context.Context, p *Process) (implementation, error) {
		conns := make(map[matchv1.GameKind]grpc.ClientConnInterface)
		for kind, api := range games {
			if !p.deployed(api) {
				continue
			}
			conn, err := p.dial(api, false)
			if err != nil {
				return nil, err
			}
			conns[kind] = conn
		}
		return players.New(ctx, players.Config{
			Store:    p.store(),
			Calendar: p.settings.Calendar,
			Keys:     p.settings.KeyFolder(),
			Verifier: p.verifier,
			Log:      p.log,
			Games:    conns,
			NoGuests: p.settings.NoGuests,
		})
	}
	return Service{API: playersAPI, calls: slices.Collect(maps.Values(games)), flags: (*Settings).playersFlags, open: open}
}
