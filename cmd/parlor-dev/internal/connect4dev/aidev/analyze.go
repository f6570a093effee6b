package aidev

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/testset"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/numbers"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
)

// survey is the record of Analyze calls on one set of positions.
type survey struct {
	times timing.Samples
	exact int
}

func (s *survey) add(reply *connect4aiv1.AnalyzeResponse, took time.Duration) {
	s.times = append(s.times, took)
	if reply.GetExact() {
		s.exact++
	}
}

func (s *survey) report(out io.Writer, name string) {
	fmt.Fprintf(out, "%s\t%d of %d exact\t%s\n", name, s.exact, len(s.times), s.times)
}

func (r *replica) timeAnalysis(ctx context.Context, moves []int) (*connect4aiv1.AnalyzeResponse, time.Duration, error) {
	request := &connect4aiv1.AnalyzeRequest{Moves: numbers.Int32s(moves)}
	start := time.Now()
	reply, err := r.Analyze(ctx, request)
	if err != nil {
		return nil, 0, fmt.Errorf("after %s: %w", connect4.FormatMoves(moves), err)
	}
	return reply, time.Since(start), nil
}

func openingsCommand(r *replica) *cobra.Command {
	var stones int
	cmd := &cobra.Command{
		Use:   "openings",
		Short: "Time Analyze on every 7 x 6 position of up to so many stones",
		Long: `A call that takes from 1 to 20 ms is made up to twice more and the quickest counts, so that a
pause of the machine is not taken for the position's cost. The number of such calls is printed.`,
		Example: "  parlor-dev connect4-ai openings --stones 7",
		Args:    cobra.NoArgs,
		RunE: r.connected(func(cmd *cobra.Command, _ []string) error {
			layer := [][]int{{}}
			for range stones + 1 {
				if err := r.surveyOpenings(cmd, layer); err != nil {
					return err
				}
				layer = nextLayer(layer)
			}
			return nil
		}),
	}
	cmd.Flags().IntVar(&stones, "stones", 7, "most stones on the board")
	return cmd
}

func (r *replica) surveyOpenings(cmd *cobra.Command, layer [][]int) error {
	var s survey
	repeats := 0
	for _, moves := range layer {
		reply, took, err := r.timeAnalysis(cmd.Context(), moves)
		for tries := 1; err == nil && tries < 3 && took >= time.Millisecond && took < 20*time.Millisecond; tries++ {
			var again time.Duration
			_, again, err = r.timeAnalysis(cmd.Context(), moves)
			took, repeats = min(took, again), repeats+1
		}
		if err != nil {
			return err
		}
		s.add(reply, took)
	}
	s.report(cmd.OutOrStdout(), fmt.Sprintf("%d stones\t%d repeats", len(layer[0]), repeats))
	return nil
}

// nextLayer returns one order of moves for each unfinished position that is a move further on.
func nextLayer(layer [][]int) [][]int {
	var next [][]int
	seen := map[connect4.Position]bool{}
	for _, moves := range layer {
		for column := 1; column <= connect4.Standard.Columns; column++ {
			longer := append(slices.Clip(moves), column)
			if position, err := connect4.ReplayUnfinished(connect4.Standard, longer); err == nil && !seen[position] {
				seen[position], next = true, append(next, longer)
			}
		}
	}
	return next
}

func analyzeCommand(r *replica) *cobra.Command {
	var first int
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Time Analyze on sets of 7 x 6 positions, at its default time limit",
		Long: `Each line of a file holds moves and their score. It fails if the bounds of the best column
leave that score out.`,
		Example: "  parlor-dev connect4-ai analyze L2_R1.txt L2_R2.txt L1_R2.txt",
		Args:    cobra.MinimumNArgs(1),
		RunE: r.connected(func(cmd *cobra.Command, paths []string) error {
			for _, path := range paths {
				if err := r.surveyFile(cmd, path, first); err != nil {
					return err
				}
			}
			return nil
		}),
	}
	cmd.Flags().IntVar(&first, "first", 0, "use only so many lines of each file (default: all)")
	return cmd
}

func (r *replica) surveyFile(cmd *cobra.Command, path string, first int) error {
	var s survey
	progress := batch.NewProgress(cmd, "positions", first)
	// Each position is analyzed as it is read, so that an error names its line.
	_, err := testset.Read(path, first, func(line string) (testset.Scored, error) {
		defer progress.Add(1)
		want, err := testset.ParseScored(line)
		if err == nil {
			err = r.surveyPosition(cmd.Context(), &s, want)
		}
		return want, err
	})
	if err != nil {
		return err
	}
	progress.Clear()
	s.report(cmd.OutOrStdout(), filepath.Base(path))
	return nil
}

func (r *replica) surveyPosition(ctx context.Context, s *survey, want testset.Scored) error {
	reply, took, err := r.timeAnalysis(ctx, want.Moves)
	if err != nil {
		return err
	}
	s.add(reply, took)
	var lowest, highest int32 = math.MinInt32, math.MinInt32
	for _, e := range reply.GetEvaluations() {
		lowest, highest = max(lowest, e.GetMinScore()), max(highest, e.GetMaxScore())
	}
	if want.Score < int(lowest) || want.Score > int(highest) {
		return fmt.Errorf("the score is %d, but the analysis has it from %d to %d", want.Score, lowest, highest)
	}
	return nil
}
