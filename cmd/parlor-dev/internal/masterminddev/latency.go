package masterminddev

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/scratch"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/numbers"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

// trial is one line of the latency benchmark. Its boards have from 0 to maxRows rows, in turn.
type trial struct {
	name      string
	shape     mastermind.Shape
	strategy  mastermindv1.Strategy
	timeLimit *durationpb.Duration
	boards    int
	maxRows   int
}

func newLatency() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest",
		Short: "Time Suggest over gRPC, on every preset and on 8 x 12",
		Long: `Time Suggest over gRPC, against a server in this process. The boards hold random guesses, which
are off the embedded trees and leave more codes than good guesses do.`,
		Example: "  parlor-dev mastermind bench suggest --boards 2000",
		Args:    cobra.NoArgs,
	}
	boards := cmd.Flags().Uint("boards", 1000, "boards for each preset; 8 x 12 gets one in sixteen")
	limit := cmd.Flags().Duration("time-limit", 100*time.Millisecond, "the time limit of the last line, up to 2s")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return scratch.Everything().Run(cmd.Context(), func(conn *grpc.ClientConn) error {
			for _, t := range trials(int(*boards), *limit) {
				if err := t.run(cmd, mastermindv1.NewMastermindServiceClient(conn)); err != nil {
					return err
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			fmt.Fprintf(cmd.OutOrStdout(), "memory from the system\t%d MB\n", memory.Sys/1e6)
			return nil
		})
	}
	return cmd
}

func trials(boards int, limit time.Duration) (all []trial) {
	for _, name := range slices.Sorted(maps.Keys(mastermind.Presets)) {
		shape := mastermind.Presets[name].Shape
		all = append(all, trial{name: name, shape: shape, boards: boards, maxRows: shape.Pegs + 1})
	}
	hard := mastermind.Hard.Shape
	largest := mastermind.Shape{Pegs: mastermind.MaxPegs, Colors: mastermind.MaxColors}
	return append(all,
		trial{"hard, knuth", hard, mastermindv1.Strategy_STRATEGY_KNUTH, nil, boards, hard.Pegs + 1},
		trial{"hard, most parts", hard, mastermindv1.Strategy_STRATEGY_MOST_PARTS, nil, boards, hard.Pegs + 1},
		trial{name: "8x12", shape: largest, boards: boards / 16, maxRows: 15},
		trial{name: "8x12 within " + limit.String(), shape: largest, timeLimit: durationpb.New(limit), boards: boards / 16, maxRows: 15},
	)
}

func (t trial) run(cmd *cobra.Command, service mastermindv1.MastermindServiceClient) error {
	r := chance.FromInt(1).Rand()
	times, exact := make(timing.Samples, max(t.boards, 1)), 0
	for i := range times {
		req := &mastermindv1.SuggestRequest{
			Pegs:       new(int32(t.shape.Pegs)),
			Colors:     new(int32(t.shape.Colors)),
			Duplicates: new(!t.shape.NoDuplicates),
			Guesses:    randomRows(t.shape, i%(t.maxRows+1), r),
			Strategy:   t.strategy,
			TimeLimit:  t.timeLimit,
		}
		began := time.Now()
		reply, err := service.Suggest(cmd.Context(), req)
		times[i] = time.Since(began).Round(10 * time.Microsecond)
		if err != nil {
			return fmt.Errorf("%s, board %d: %w", t.name, i+1, err)
		}
		if reply.GetExact() {
			exact++
		}
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s\tp50 %v\tp99 %v\tmax %v\t%d%% exact\n",
		t.name, times.At(50), times.At(99), times.At(100), 100*exact/len(times))
	return nil
}

func randomRows(shape mastermind.Shape, n int, r *rand.Rand) []*mastermindv1.Guess {
	secret, rows := shape.RandomCode(r), make([]*mastermindv1.Guess, n)
	for i := range rows {
		guess := shape.RandomCode(r)
		feedback := mastermind.Judge(secret, guess)
		rows[i] = &mastermindv1.Guess{Code: numbers.Int32s(guess), Exact: int32(feedback.Exact), Partial: int32(feedback.Partial)}
	}
	return rows
}
