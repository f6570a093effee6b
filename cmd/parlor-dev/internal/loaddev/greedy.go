package loaddev

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/refusal"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// A search is a call that takes a core. Its seed makes it the same work on an idle and a busy server.
type search struct {
	name string
	call func(ctx context.Context, conn *grpc.ClientConn, seed int64) error
}

var longest = durationpb.New(time.Minute)

// A greed is a search that goes on for as long as it may.
type greed struct {
	name    string
	service *grpc.ServiceDesc
	request proto.Message
}

var greeds = []greed{
	{"Analyze", &connect4aiv1.Connect4AIService_ServiceDesc, &connect4aiv1.AnalyzeRequest{Columns: new(int32(11)), TimeLimit: longest}},
	{"ChooseMove", &connect4aiv1.Connect4AIService_ServiceDesc, &connect4aiv1.ChooseMoveRequest{Columns: new(int32(11)), Level: matchv1.Level_LEVEL_PERFECT, TimeLimit: longest}},
	{"Suggest", catalog.Mastermind.GRPC, &mastermindv1.SuggestRequest{Pegs: new(int32(6)), Colors: new(int32(9)), TimeLimit: longest}},
	{"Generate", catalog.Sudoku.GRPC, &sudokuv1.GenerateRequest{MinRating: new(8.9), Count: 100, TimeLimit: longest}},
}

// gamesWork is what another player waits for meanwhile. Each includes the creation of its game.
var gamesWork = []search{
	{"Connect 4 bot", func(ctx context.Context, conn *grpc.ClientConn, seed int64) error {
		reply, err := connect4v1.NewConnect4ServiceClient(conn).CreateGame(ctx,
			&connect4v1.CreateGameRequest{Seed: &seed, Bot: &matchv1.Bot{Level: matchv1.Level_LEVEL_HARD, MovesFirst: true}})
		if err == nil && len(reply.GetGame().GetMoves()) == 0 {
			return errBotPutOff
		}
		return err
	}},
	{"Connect 4 hint", func(ctx context.Context, conn *grpc.ClientConn, seed int64) error {
		games := connect4v1.NewConnect4ServiceClient(conn)
		reply, err := games.CreateGame(ctx, &connect4v1.CreateGameRequest{Moves: middleGame(seed)})
		if err == nil {
			_, err = games.Hint(ctx, &connect4v1.HintRequest{Id: reply.GetGame().GetId()})
		}
		return err
	}},
	{"Mastermind bot", func(ctx context.Context, conn *grpc.ClientConn, seed int64) error {
		reply, err := mastermindv1.NewMastermindServiceClient(conn).CreateGame(ctx, &mastermindv1.CreateGameRequest{
			Seed: &seed, Mode: mastermindv1.Mode_MODE_DUEL, Bot: &matchv1.Bot{Level: matchv1.Level_LEVEL_PERFECT, MovesFirst: true},
		})
		if err == nil && len(reply.GetGame().GetGuesses()) == 0 {
			return errBotPutOff
		}
		return err
	}},
	{"Sudoku deal", func(ctx context.Context, conn *grpc.ClientConn, seed int64) error {
		_, err := sudokuv1.NewSudokuServiceClient(conn).CreateGame(ctx,
			&sudokuv1.CreateGameRequest{Seed: &seed, Difficulty: sudokuv1.Difficulty_DIFFICULTY_DIABOLICAL})
		return err
	}},
}

var errBotPutOff = errors.New("the call returned before its bot had moved")

// middleGame returns one of 49 positions that are past the opening book: two full rows, and two more discs.
func middleGame(seed int64) []int32 {
	row := []int32{1, 3, 2, 4, 5, 7, 6}
	return slices.Concat(row, row, []int32{int32(1 + seed%7), int32(1 + seed/7%7)})
}

func greedyCommand(o *options) *cobra.Command {
	var calls int
	var only string
	cmd := &cobra.Command{
		Use:   "greedy",
		Short: "Time bots, hints and deals while another caller saturates the searches",
		Long: `Each case has a server of its own. A greedy user keeps four of the longest searches for each core in
flight, while a second user makes one call at a time. The first server is idle, for comparison.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			chosen := slices.DeleteFunc(slices.Clone(greeds), func(greed greed) bool { return only != "" && greed.name != only })
			if calls < 1 || len(chosen) == 0 {
				return errors.New("--calls must be above 0, and --only one of Analyze, ChooseMove, Suggest and Generate")
			}
			idle, err := timeGamesWork(cmd.Context(), o, nil, calls)
			if err != nil {
				return err
			}
			table := timing.NewTable(cmd.OutOrStdout(), "greedy call\tgame's work\tidle p99\tbusy p99\tlonger by")
			for _, greed := range chosen {
				busy, err := timeGamesWork(cmd.Context(), o, &greed, calls)
				if err != nil {
					return fmt.Errorf("beside %s: %w", greed.name, err)
				}
				for i, work := range gamesWork {
					before, after := idle[i].At(99).Round(time.Millisecond), busy[i].At(99).Round(time.Millisecond)
					fmt.Fprintf(table, "%s\t%s\t%v\t%v\t%v\n", greed.name, work.name, before, after, after-before)
				}
			}
			return table.Flush()
		},
	}
	cmd.Flags().IntVar(&calls, "calls", 100, "calls of each sort")
	cmd.Flags().StringVar(&only, "only", "", "try just this greedy `call`")
	return cmd
}

// timeGamesWork returns the times of each of gamesWork on a new server. greed may be nil.
func timeGamesWork(ctx context.Context, o *options, greed *greed, calls int) ([]timing.Samples, error) {
	s, err := startServer(ctx, o)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	var flood sync.WaitGroup
	defer flood.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// A new server's first searches wait for the kernel to supply the solver's table.
	for _, work := range gamesWork {
		if err := work.call(client.AsPlayer(ctx, "player"), s.conn, int64(calls)); err != nil {
			return nil, fmt.Errorf("%s: %w", work.name, err)
		}
	}
	if greed != nil {
		for range 4 * runtime.GOMAXPROCS(0) {
			flood.Go(func() { stop(keepSearching(client.AsPlayer(ctx, "greedy"), s.conn, *greed)) })
		}
		time.Sleep(o.duration) // for the searches to get going
	}
	times := make([]timing.Samples, len(gamesWork))
	for seed := range int64(calls) {
		for i, work := range gamesWork {
			start := time.Now()
			if err := work.call(client.AsPlayer(ctx, "player"), s.conn, seed); err != nil {
				return nil, fmt.Errorf("%s: %w", work.name, cmp.Or(context.Cause(ctx), err))
			}
			times[i].Since(start)
		}
	}
	return times, nil
}

// keepSearching repeats a search until it fails for another reason than the load.
func keepSearching(ctx context.Context, conn *grpc.ClientConn, greed greed) error {
	for {
		err := conn.Invoke(ctx, "/"+greed.service.ServiceName+"/"+greed.name, greed.request, &emptypb.Empty{})
		if reason := client.Reason(err); err != nil && reason != refusal.ReasonOverloaded && reason != "TIME_LIMIT_REACHED" {
			return fmt.Errorf("the greedy call: %w", err)
		}
	}
}
