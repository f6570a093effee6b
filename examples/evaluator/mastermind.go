package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"google.golang.org/grpc"

	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// playMastermind counts as a fault each guess that the feedback had ruled out, unless the engine chose it too.
func playMastermind(ctx context.Context, conn *grpc.ClientConn, seed int64, random *rand.Rand) (report, error) {
	games := mastermindv1.NewMastermindServiceClient(conn)
	created, err := games.CreateGame(ctx, &mastermindv1.CreateGameRequest{Seed: &seed, Preset: mastermindv1.Preset_PRESET_CLASSIC})
	if err != nil {
		return report{}, err
	}
	game := created.GetGame()
	for game.GetState() == matchv1.State_STATE_ACTIVE {
		reply, err := games.Guess(ctx, &mastermindv1.GuessRequest{Id: game.GetId(), Code: chooseCode(game, random)})
		if err != nil {
			return report{}, err
		}
		game = reply.GetGame()
	}

	reviewed, err := games.ReviewGame(ctx, &mastermindv1.ReviewGameRequest{Id: game.GetId()})
	r := report{outcome: game.GetMatch().GetOutcome(), remark: "codes left:"}
	for _, grade := range reviewed.GetReview().GetGrades() {
		r.moves++
		r.remark += fmt.Sprint(" ", grade.GetCodesAfter())
		if !grade.GetPossible() && !slices.Equal(grade.GetGuess().GetCode(), grade.GetBestCode()) {
			r.faults++
		}
	}
	return r, err
}

// chooseCode draws codes until one fits the black pins of every row. It ignores the white ones.
func chooseCode(game *mastermindv1.Game, random *rand.Rand) []int32 {
	code := make([]int32, game.GetPegs())
	contradicts := func(row *mastermindv1.Guess) bool {
		var exact int32
		for peg, digit := range row.GetCode() {
			if code[peg] == digit {
				exact++
			}
		}
		return exact != row.GetExact()
	}
	for {
		for peg := range code {
			code[peg] = random.Int32N(game.GetColors())
		}
		if !slices.ContainsFunc(game.GetGuesses(), contradicts) {
			return code
		}
	}
}
