// Evaluator plays seeded games of all four kinds, and prints how Parlor grades the moves. A seed fixes
// the puzzle and the bot, so every agent meets the same games.
//
// Each game's file has a loop that plays and a modest agent that chooses. Put your own in its place.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func main() {
	address := flag.String("address", "127.0.0.1:50051", "gRPC address of parlor serve")
	seeds := flag.Int64("seeds", 3, "games of each kind")
	flag.Parse()

	if err := run(context.Background(), *address, os.Getenv("PARLOR_TOKEN"), *seeds, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// run plays as a backend's user, or without a token as a new guest.
func run(ctx context.Context, address, token string, seeds int64, out io.Writer) error {
	conn, err := client.Dial(address, client.WithToken(token), client.WithDialOptions(grpc.WithChainUnaryInterceptor(patiently)))
	if err != nil {
		return err
	}
	defer conn.Close()
	if token != "" {
		return evaluate(client.AsPlayer(ctx, "agent"), conn, seeds, out)
	}
	guest, err := playersv1.NewPlayersServiceClient(conn).CreateGuest(ctx, &playersv1.CreateGuestRequest{DisplayName: "Agent"})
	if err != nil {
		return err
	}
	return evaluate(client.AsBearer(ctx, guest.GetToken()), conn, seeds, out)
}

// patiently waits out the rate limit, which a program reaches where a person would not.
func patiently(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	for {
		err := invoke(ctx, method, request, reply, conn, opts...)
		if client.Reason(err) != "RATE_LIMITED" {
			return err
		}
		time.Sleep(client.RetryAfter(err))
	}
}

// report is one game's review in brief.
type report struct {
	outcome *matchv1.Outcome
	// faults is how many of the moves the review holds against the agent.
	moves, faults int
	remark        string
}

var kinds = []struct {
	name string
	play func(ctx context.Context, conn *grpc.ClientConn, seed int64, random *rand.Rand) (report, error)
}{
	{"mastermind", playMastermind},
	{"memory", playMemory},
	{"connect4", playConnect4},
	{"sudoku", playSudoku},
}

func evaluate(ctx context.Context, conn *grpc.ClientConn, seeds int64, out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "game\tseed\tresult\tscore\tmoves\tfaults\tremark")
	for _, kind := range kinds {
		for seed := range seeds {
			r, err := kind.play(ctx, conn, seed, rand.New(rand.NewPCG(uint64(seed), 0)))
			if err != nil {
				return fmt.Errorf("%s with seed %d: %w", kind.name, seed, err)
			}
			own := r.outcome.GetStandings()[0]
			result := strings.ToLower(strings.TrimPrefix(own.GetVerdict().String(), "VERDICT_"))
			fmt.Fprintf(table, "%s\t%d\t%s\t%d\t%d\t%d\t%s\n", kind.name, seed, result, own.GetScore(), r.moves, r.faults, r.remark)
		}
	}
	return nil
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
