package masterminddev

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
)

func newLatency() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest",
		Short: "Time Suggest on every preset and on 8 x 12",
		Long: `Time Suggest on boards of random guesses, which are off the embedded trees and leave more
codes than good guesses do. The last lines search 8 x 12 thoroughly, up to the time limit.`,
		Example: "  parlor-dev mastermind bench suggest --boards 2000",
		Args:    cobra.NoArgs,
	}
	boards := cmd.Flags().Uint("boards", 1000, "boards for each preset; 8 x 12 gets one in twenty-five")
	limit := cmd.Flags().Duration("time-limit", 100*time.Millisecond, "the time limit of a thorough search")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, name := range slices.Sorted(maps.Keys(mastermind.Presets)) {
			q := breaker.Question{Shape: mastermind.Presets[name].Shape}
			if err := timeSuggest(cmd, name, q, int(*boards), 2*time.Second); err != nil {
				return err
			}
		}
		q := breaker.Question{Shape: mastermind.Shape{Pegs: mastermind.MaxPegs, Colors: mastermind.MaxColors}}
		if err := timeSuggest(cmd, "8x12", q, int(*boards)/25, 2*time.Second); err != nil {
			return err
		}
		q.Effort = breaker.Thorough
		if err := timeSuggest(cmd, "8x12 within "+limit.String(), q, int(*boards)/25, *limit); err != nil {
			return err
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		fmt.Fprintf(cmd.OutOrStdout(), "memory from the system\t%d MB\n", memory.Sys/1e6)
		return nil
	}
	return cmd
}

func timeSuggest(cmd *cobra.Command, name string, q breaker.Question, boards int, limit time.Duration) error {
	r := chance.FromInt(1).Rand()
	times, exact := make([]time.Duration, max(boards, 1)), 0
	for i := range times {
		q.Rows = randomRows(q.Shape, i%(q.Shape.Pegs+2), r)
		ctx, cancel := context.WithTimeout(cmd.Context(), limit)
		began := time.Now()
		suggestion, err := breaker.Suggest(ctx, q)
		times[i] = time.Since(began).Round(10 * time.Microsecond)
		cancel()
		if err != nil {
			return err
		}
		if suggestion.Exact {
			exact++
		}
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s\tp50 %v\tp99 %v\tmax %v\t%d%% exact\n",
		name, percentile(times, 50), percentile(times, 99), percentile(times, 100), 100*exact/len(times))
	return nil
}

func randomRows(shape mastermind.Shape, n int, r *rand.Rand) []mastermind.Row {
	secret, rows := shape.RandomCode(r), make([]mastermind.Row, n)
	for i := range rows {
		guess := shape.RandomCode(r)
		rows[i] = mastermind.Row{Guess: guess, Feedback: mastermind.Judge(secret, guess)}
	}
	return rows
}
