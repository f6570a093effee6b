// Caller is the other container of the compose tests. It calls the services by name, over gRPC.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
	"github.com/parlor/parlor/internal/numbers"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
)

func main() {
	analyses := flag.Int("analyses", 0, "time so many analyses, instead of making a game of each kind")
	callers := flag.Int("callers", 1, "analyses to ask for at once")
	flag.Parse()

	ctx, cancel := context.WithTimeout(client.AsPlayer(context.Background(), "ann"), 5*time.Minute)
	defer cancel()
	var err error
	if *analyses > 0 {
		err = timeAnalyses(ctx, *analyses, *callers)
	} else {
		err = createGames(ctx)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func dial(service string) *grpc.ClientConn {
	conn, err := client.Dial(service+":50051", client.WithToken(os.Getenv("PARLOR_TOKEN")))
	if err != nil {
		log.Fatal(err)
	}
	return conn
}

// createGames prints each game's name and id.
func createGames(ctx context.Context) error {
	for i, driver := range autoplay.Drivers(nil) {
		game, err := autoplay.Drivers(dial(driver.Name))[i].Create(ctx, "")
		if err != nil {
			return fmt.Errorf("%s: %w", driver.Name, err)
		}
		fmt.Println(driver.Name, game.GetId())
	}
	return nil
}

// timeAnalyses prints how many analyses were made in a second, after a warm-up on other positions.
func timeAnalyses(ctx context.Context, count, callers int) error {
	ai := connect4aiv1.NewConnect4AIServiceClient(dial("connect4-ai"))
	if err := analyze(ctx, ai, 1, count/4, callers); err != nil {
		return err
	}
	start := time.Now()
	if err := analyze(ctx, ai, 2, count, callers); err != nil {
		return err
	}
	fmt.Println(float64(count) / time.Since(start).Seconds())
	return nil
}

// analyze solves positions that are beyond the book, so that each one is a search.
func analyze(ctx context.Context, ai connect4aiv1.Connect4AIServiceClient, seed uint64, count, callers int) error {
	const stones = 14
	random := rand.New(rand.NewPCG(seed, 0))
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(callers)
	for range count {
		_, moves := connect4test.Random(random, connect4.Standard, stones)
		calls.Go(func() error {
			reply, err := ai.Analyze(ctx, &connect4aiv1.AnalyzeRequest{Moves: numbers.Int32s(moves), TimeLimit: durationpb.New(time.Minute)})
			if err == nil && !reply.GetExact() {
				return fmt.Errorf("%v was not solved", moves)
			}
			return err
		})
	}
	return calls.Wait()
}
