package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"google.golang.org/grpc"

	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// playConnect4 counts as a fault each drop that is proved worse than another. Its agent plays at
// random, on the small board, where every grade is proved at once.
func playConnect4(ctx context.Context, conn *grpc.ClientConn, seed int64, random *rand.Rand) (report, error) {
	games := connect4v1.NewConnect4ServiceClient(conn)
	created, err := games.CreateGame(ctx, &connect4v1.CreateGameRequest{
		Seed: &seed, Preset: connect4v1.Preset_PRESET_SMALL, Bot: &matchv1.Bot{Level: matchv1.Level_LEVEL_CLASSIC},
	})
	if err != nil {
		return report{}, err
	}
	game := created.GetGame()
	for game.GetState() == matchv1.State_STATE_ACTIVE {
		// The reply holds the bot's move too.
		reply, err := games.Drop(ctx, &connect4v1.DropRequest{Id: game.GetId(), Column: new(pick(random, game.GetLegalColumns()))})
		if err != nil {
			return report{}, err
		}
		game = reply.GetGame()
	}

	reviewed, err := games.ReviewGame(ctx, &connect4v1.ReviewGameRequest{Id: game.GetId()})
	r := report{outcome: game.GetMatch().GetOutcome(), remark: "no drop is proved worse than another"}
	for _, grade := range reviewed.GetReview().GetGrades() {
		if grade.GetSeat() != 0 {
			continue
		}
		r.moves++
		if quality := grade.GetQuality(); quality == connect4aiv1.Quality_QUALITY_BEST || quality == connect4aiv1.Quality_QUALITY_UNSPECIFIED {
			continue
		}
		if r.faults++; r.faults == 1 {
			r.remark = fmt.Sprintf("move %d: column %d is a %s, column %d a %s", grade.GetMove(),
				grade.GetColumn(), grade.GetPlayed().GetSummary(), grade.GetBestColumn(), grade.GetBest().GetSummary())
		}
	}
	return r, err
}
