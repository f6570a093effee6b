package system

import (
	"context"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/host"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func gameAPI(game catalog.Game) API { return API{game.Name, game.Port, game.GRPC} }

func gameAPIs() (all []API) {
	for _, game := range catalog.Games {
		all = append(all, gameAPI(game))
	}
	return all
}

// gameService is the entry of a game, which calls players and perhaps others.
func gameService(game catalog.Game, open func(context.Context, *Process, host.Config) (host.Keeper, error), others ...API) Service {
	return Service{
		API:   gameAPI(game),
		calls: append(others, playersAPI),
		flags: (*Settings).gameFlags,
		open: func(ctx context.Context, p *Process) (implementation, error) {
			config, err := p.hostConfig(game)
			if err != nil {
				return nil, err
			}
			return open(ctx, p, config)
		},
	}
}

// ratingIn returns a function that asks players for somebody's rating in one game.
func ratingIn(game catalog.Game, players playersv1.PlayersServiceClient) func(context.Context, string) (*playersv1.Rating, error) {
	return func(ctx context.Context, player string) (*playersv1.Rating, error) {
		reply, err := players.ListRatings(ctx, &playersv1.ListRatingsRequest{Id: player})
		for _, rating := range reply.GetRatings() {
			if rating.GetKind() == game.Kind {
				return rating, nil
			}
		}
		return nil, err
	}
}

func (p *Process) hostConfig(game catalog.Game) (host.Config, error) {
	conn, err := p.dial(playersAPI, true)
	if err != nil {
		return host.Config{}, err
	}
	deletions, err := p.deletions()
	if err != nil {
		return host.Config{}, err
	}
	players := playersv1.NewPlayersServiceClient(conn)
	config := host.Config{
		Store: p.store(),
		Schedule: match.Schedule{
			Calendar:     p.settings.Calendar,
			StoredRealm:  p.verifier.RealmSettings,
			AbandonAfter: p.settings.AbandonAfter,
			KeepFinished: p.settings.KeepFinished,
			Reports:      p.deployed(playersAPI),
		},
		Report: func(ctx context.Context, result *matchv1.Result) error {
			_, err := players.ReportResult(ctx, &playersv1.ReportResultRequest{Result: result})
			return err
		},
		Deletions: deletions,
		Episodes:  p.settings.Episodes,
		Log:       p.log,
		Metrics:   p.metrics,
	}
	if p.deployed(playersAPI) {
		config.ReportStart, config.Rating = p.startReporter(players, game), ratingIn(game, players)
	}
	if p.settings.RateLimit > 0 {
		config.OpenGames, config.BackendOpenGames = p.settings.OpenGames, p.settings.BackendOpenGames
	}
	return config, nil
}
