package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

// span is how many flips the agent remembers.
const span = 6

// playMemory counts as a fault each miss that a perfect memory would have avoided.
func playMemory(ctx context.Context, conn *grpc.ClientConn, seed int64, random *rand.Rand) (report, error) {
	games := memoryv1.NewMemoryServiceClient(conn)
	created, err := games.CreateGame(ctx, &memoryv1.CreateGameRequest{Seed: &seed, Preset: memoryv1.Preset_PRESET_EASY, RevealDelay: durationpb.New(0)})
	if err != nil {
		return report{}, err
	}
	game := created.GetGame()
	var seen []*memoryv1.Flip
	for game.GetState() == matchv1.State_STATE_ACTIVE {
		index := chooseCard(game.GetLegalIndexes(), seen, random)
		reply, err := games.Flip(ctx, &memoryv1.FlipRequest{Id: game.GetId(), Index: &index})
		if err != nil {
			return report{}, err
		}
		game, seen = reply.GetGame(), append(seen, &memoryv1.Flip{Index: index, Value: reply.GetValue()})
	}

	reviewed, err := games.ReviewGame(ctx, &memoryv1.ReviewGameRequest{Id: game.GetId()})
	review := reviewed.GetReview()
	return report{
		outcome: game.GetMatch().GetOutcome(),
		moves:   int(game.GetMoveCount()),
		faults:  len(review.GetMisses()),
		remark:  fmt.Sprintf("perfect play averages %.1f moves", review.GetOptimalMeanMoves()),
	}, err
}

// chooseCard turns the open card's partner if it remembers that, and otherwise any card.
func chooseCard(legal []int32, seen []*memoryv1.Flip, random *rand.Rand) int32 {
	if len(seen)%2 == 1 {
		open := seen[len(seen)-1]
		for _, flip := range seen[max(len(seen)-span, 0):] {
			if flip.GetValue() == open.GetValue() && slices.Contains(legal, flip.GetIndex()) {
				return flip.GetIndex()
			}
		}
	}
	return pick(random, legal)
}
