package sudokudev

import (
	"context"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

func newGenerate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Time the generator on one thread, beside other generators",
		Long: `Time the generator on one thread, beside other generators. In a peer's command line, {count} stands
for the number of puzzles, which it prints one a line. It is timed by its CPU time, less that for one.`,
		Example: `  parlor-dev sudoku generate --peer 'easy=sgt-solo --generate {count} 3x3db' \
    --peer 'expert=qqwing --generate {count} --difficulty expert --one-line'`,
		Args: cobra.NoArgs,
	}
	given := cmd.Flags().StringArray("peer", nil, "`DIFFICULTY=COMMAND`: another generator's command line, split at spaces")
	length := cmd.Flags().Duration("length", time.Second, "about how long each runs")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		peers := map[logic.Difficulty][]string{}
		for _, peer := range *given {
			name, line, _ := strings.Cut(peer, "=")
			difficulty, err := logic.ParseDifficulty(name)
			if err != nil || !strings.Contains(line, "{count}") {
				return fmt.Errorf("--peer %q is not DIFFICULTY=COMMAND with {count} in the command", peer)
			}
			peers[difficulty] = append(peers[difficulty], line)
		}
		// The reader and the garbage collector must share the one thread.
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))

		for _, difficulty := range difficulties {
			ours, err := rateOf(*length, func(count int) (time.Duration, error) { return timeStream(cmd.Context(), difficulty, count) })
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%v\t%.0f a second\t1.0x the time\tparlor\n", difficulty, ours)
			for _, line := range peers[difficulty] {
				theirs, err := rateOf(*length, func(count int) (time.Duration, error) { return timePeerGenerator(cmd.Context(), line, count) })
				if err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%v\t%.0f a second\t%.1fx the time\t%s\n", difficulty, theirs, ours/theirs, line)
			}
		}
		return nil
	}
	return cmd
}

// rateOf returns the puzzles made a second, in the first of ever larger runs that is long enough.
func rateOf(length time.Duration, run func(count int) (time.Duration, error)) (float64, error) {
	startUp, err := run(1)
	for count := 4; err == nil; count *= 2 {
		var took time.Duration
		if took, err = run(1 + count); err == nil && took-startUp > length*3/4 {
			return float64(count) / (took - startUp).Seconds(), nil
		}
	}
	return 0, err
}

func timeStream(ctx context.Context, difficulty logic.Difficulty, count int) (time.Duration, error) {
	start, options := time.Now(), generator.Options{Count: int64(count), Threads: 1}
	for _, err := range generator.Stream(ctx, generator.Spec{Difficulty: difficulty}, chance.FromInt(1), options) {
		if err != nil {
			return 0, err
		}
	}
	return time.Since(start), nil
}

func timePeerGenerator(ctx context.Context, line string, count int) (time.Duration, error) {
	output, took, err := timing.Process(ctx, strings.Fields(strings.ReplaceAll(line, "{count}", strconv.Itoa(count))), nil)
	if lines := strings.Count(string(output), "\n"); err == nil && lines != count {
		return 0, fmt.Errorf("%s printed %d lines for %d puzzles", line, lines, count)
	}
	return took, err
}
