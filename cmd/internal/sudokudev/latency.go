package sudokudev

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func newLatency() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "latency",
		Short: "Time Generate calls for one puzzle, through gRPC",
		Example: `  parlor serve --rate-limit 0 &
  parlor-dev sudoku latency --calls 1000`,
		Args: cobra.NoArgs,
	}
	address := cmd.Flags().String("address", "127.0.0.1:50051", "gRPC address of a running Sudoku service")
	calls := cmd.Flags().Uint("calls", 1000, "calls for each difficulty, one after another")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		conn, err := client.Dial(*address)
		if err != nil {
			return err
		}
		defer conn.Close()
		service := sudokuv1.NewSudokuServiceClient(conn)

		for _, difficulty := range difficulties {
			number := sudokuv1.Difficulty_value["DIFFICULTY_"+strings.ToUpper(difficulty.String())]
			times := make([]time.Duration, max(*calls, 1))
			for i := range times {
				start := time.Now()
				if _, err := service.Generate(cmd.Context(), &sudokuv1.GenerateRequest{Difficulty: sudokuv1.Difficulty(number)}); err != nil {
					return err
				}
				times[i] = time.Since(start).Round(10 * time.Microsecond)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%v\tp50 %v\tp99 %v\tmax %v\n",
				difficulty, percentile(times, 50), percentile(times, 99), percentile(times, 100))
		}
		return nil
	}
	return cmd
}
