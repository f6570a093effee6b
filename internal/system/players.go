package system

import (
	"context"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/catalog"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	"github.com/parlor/parlor/services/players"
)

// Players is the players service. It calls the games to gather a player's export.
func Players() Service {
	open := func(ctx context.Context, p *Process) (implementation, error) {
		conns := make(map[matchv1.GameKind]grpc.ClientConnInterface)
		for _, game := range catalog.Games {
			api := gameAPI(game)
			if !p.deployed(api) {
				continue
			}
			conn, err := p.dial(api, false)
			if err != nil {
				return nil, err
			}
			conns[game.Kind] = conn
		}
		return players.New(ctx, players.Config{
			Store:    p.store(),
			Calendar: p.settings.Calendar,
			Keys:     p.settings.KeyFolder(),
			Verifier: p.verifier,
			Log:      p.log,
			Games:    conns,
			NoGuests: p.settings.NoGuests,
			Metrics:  p.metrics,

			WebhookNetworks: p.settings.WebhookNetworks,
		})
	}
	return Service{API: playersAPI, calls: gameAPIs(), flags: (*Settings).playersFlags, open: open}
}
