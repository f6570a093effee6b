package system

import (
	"context"

	"github.com/parlor/parlor/internal/match"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// gameService is the entry of a game, which calls players and perhaps others.
func gameService(api API, open func(context.Context, *Process, match.Config) (match.Keeper, error), others ...API) Service {
	return Service{
		API:   api,
		calls: append(others, playersAPI),
		flags: (*Settings).gameFlags,
		open: func(ctx context.Context, p *Process) (implementation, error) {
			config, err := p.matchConfig()
			if err != nil {
				return nil, err
			}
			return open(ctx, p, config)
		},
	}
}

func (p *Process) matchConfig() (match.Config, error) {
	conn, err := p.dial(playersAPI, true)
	if err != nil {
		return match.Config{}, err
	}
	deletions, err := p.deletions()
	if err != nil {
		return match.Config{}, err
	}
	players := playersv1.NewPlayersServiceClient(conn)
	config := match.Config{
		Store:    p.store(),
		Calendar: p.settings.Calendar,
		Report: func(ctx context.Context, result *matchv1.Result) error {
			_, err := players.ReportResult(ctx, &playersv1.ReportResultRequest{Result: result})
			return err
		},
		Deletions:    deletions,
		AbandonAfter: p.settings.AbandonAfter,
		KeepFinished: p.settings.KeepFinished,
		Log:          p.log,
		Metrics:      p.metrics,
	}
	if p.settings.RateLimit > 0 {
		config.OpenGames, config.BackendOpenGames = p.settings.OpenGames, p.settings.BackendOpenGames
	}
	return config, nil
}
