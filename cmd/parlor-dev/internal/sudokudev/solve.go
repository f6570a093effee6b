package sudokudev

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
)

func newSolve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve FILE...",
		Short: "Time each CPU path on one thread, beside other solvers",
		Long: `Time each CPU path on one thread, beside other solvers. All get the same random disguises of the
file's puzzles, so that a branch predictor cannot learn them, and all must give the same counts.

A peer reads lines of 81 characters on standard input. For each it prints a line with the number of
solutions, up to 2, as a word of its own. It is timed by its CPU time, less that for no input.`,
		Example: `  parlor-dev sudoku solve top1465.txt --peer ./tdoku-count --peer 'parlor sudoku solve --threads 1'`,
		Args:    cobra.MinimumNArgs(1),
	}
	peers := cmd.Flags().StringArray("peer", nil, "another solver's `COMMAND` line, split at spaces")
	runs := cmd.Flags().Uint("runs", 3, "how often to run each; the median counts")
	length := cmd.Flags().Duration("length", 50*time.Millisecond, "add disguises until the fastest path needs about this long")

	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		var entrants []entrant
		for _, path := range solver.Paths() {
			entrants = append(entrants, pathEntrant(path))
		}
		for _, line := range *peers {
			entrants = append(entrants, peerEntrant(line))
		}
		for _, file := range files {
			set, err := readSet(file)
			if err != nil {
				return err
			}
			if err := race(cmd, filepath.Base(file), disguises(set, *length), entrants, max(int(*runs), 1)); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func readSet(path string) (set []sudoku.Grid, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for puzzle := range forms.Read(file) {
		if puzzle.Err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, puzzle.Line, puzzle.Err)
		}
		set = append(set, puzzle.Grid)
	}
	if len(set) == 0 {
		return nil, fmt.Errorf("%s holds no puzzles", path)
	}
	return set, nil
}

// disguises returns every puzzle of the set equally often.
func disguises(set []sudoku.Grid, length time.Duration) (grids []sudoku.Grid) {
	random, results := chance.FromInt(1).Rand(), make([]solver.Result, len(set))
	for spent := time.Duration(0); spent < length || len(grids) == 0; {
		for _, grid := range set {
			grids = append(grids, grid.Shuffled(random))
		}
		start := time.Now()
		solver.SolveAll(grids[len(grids)-len(set):], results)
		spent += time.Since(start)
	}
	return grids
}

// entrant is a solver in a race. It gives each grid's count as a digit.
type entrant struct {
	name  string
	solve func(ctx context.Context, grids []sudoku.Grid) (counts []byte, took time.Duration, err error)
}

// pathEntrant is timed by the clock, which can only favour the peers.
func pathEntrant(path solver.Path) entrant {
	s, results := solver.New(path), make([]solver.Result, 1024)
	return entrant{path.String(), func(_ context.Context, grids []sudoku.Grid) ([]byte, time.Duration, error) {
		counts := make([]byte, 0, len(grids))
		start := time.Now()
		for chunk := range slices.Chunk(grids, len(results)) {
			s.SolveAll(chunk, results)
			for i := range chunk {
				counts = append(counts, byte('0'+results[i].Count))
			}
		}
		return counts, time.Since(start), nil
	}}
}

func peerEntrant(line string) entrant {
	return entrant{line, func(ctx context.Context, grids []sudoku.Grid) (counts []byte, took time.Duration, err error) {
		_, startUp, err := timing.Process(ctx, strings.Fields(line), nil)
		if err != nil {
			return nil, 0, err
		}
		input := make([]byte, 0, len(grids)*(sudoku.Cells+1))
		for _, grid := range grids {
			input = append(grid.Append(input), '\n')
		}
		output, took, err := timing.Process(ctx, strings.Fields(line), input)
		for reply := range bytes.Lines(output) {
			for word := range bytes.FieldsSeq(reply) {
				if len(word) == 1 {
					counts = append(counts, word[0])
					break
				}
			}
		}
		return counts, took - startUp, err
	}}
}

func race(cmd *cobra.Command, name string, grids []sudoku.Grid, entrants []entrant, runs int) error {
	var want []byte
	times := make([]timing.Samples, len(entrants))
	// The entrants take turns, so that a change in the machine's load touches all alike.
	for range runs {
		for i, e := range entrants {
			counts, took, err := e.solve(cmd.Context(), grids)
			if err != nil {
				return err
			}
			if want == nil {
				want = counts
			}
			if !bytes.Equal(counts, want) {
				return fmt.Errorf("%s and %s give different counts for %s", entrants[0].name, e.name, name)
			}
			times[i] = append(times[i], took)
		}
	}

	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "%s\t%d grids: %d with no solution, %d with one, %d with several\n", name, len(grids),
		bytes.Count(want, []byte("0")), bytes.Count(want, []byte("1")), bytes.Count(want, []byte("2")))
	for i, e := range entrants {
		took := times[i].At(50).Seconds()
		fmt.Fprintf(out, "%s\t%.0f a second\t%.1fx the time\t%s\n", name, float64(len(grids))/took, took/times[0].At(50).Seconds(), e.name)
	}
	return nil
}
