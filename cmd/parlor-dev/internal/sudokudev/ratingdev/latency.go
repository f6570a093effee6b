package ratingdev

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/scratch"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func latencyCommand() *cobra.Command {
	var calls uint
	cmd := &cobra.Command{
		Use:     "latency",
		Short:   "Time gRPC calls that each generate one rated puzzle",
		Long:    "The calls go one at a time, without a seed, over loopback to a server in this process.",
		Example: "  parlor-dev sudoku-rating latency --calls 1000",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if calls == 0 {
				return errors.New("--calls must be at least 1")
			}
			return scratch.Everything().Run(cmd.Context(), func(conn *grpc.ClientConn) error {
				return printLatencies(cmd.Context(), cmd.OutOrStdout(), sudokuv1.NewSudokuServiceClient(conn), calls)
			})
		},
	}
	cmd.Flags().UintVar(&calls, "calls", 1000, "calls for each difficulty")
	return cmd
}

func printLatencies(ctx context.Context, out io.Writer, service sudokuv1.SudokuServiceClient, calls uint) error {
	for difficulty := logic.Easy; difficulty <= logic.Diabolical; difficulty++ {
		times := make(timing.Samples, calls)
		for i := range times {
			start := time.Now()
			if _, err := service.Generate(ctx, &sudokuv1.GenerateRequest{Difficulty: sudokuv1.Difficulty(difficulty)}); err != nil {
				return err
			}
			times[i] = time.Since(start)
		}
		fmt.Fprintf(out, "%v\t%v\n", difficulty, times)
	}
	return nil
}
