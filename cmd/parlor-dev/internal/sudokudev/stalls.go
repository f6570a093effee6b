package sudokudev

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
)

// traps are the kinds of grid on which solvers get lost.
var traps = []struct {
	name string
	// rarity divides the number of grids that are tried.
	rarity int
	grid   func(*rand.Rand) sudoku.Grid
}{
	{"sparse", 1, sudokutest.Sparse},
	{"impossible", 20, sudokutest.Impossible.Shuffled},
	{"ambiguous", 20, sudokutest.Ambiguous.Shuffled},
	{"conflicting", 20, sudoku.Grid{1, 1}.Shuffled},
	{"blank", 1000, sudoku.Grid{}.Shuffled},
}

func newStalls() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stalls",
		Short: "Find the slowest grid among those that trip solvers",
		Long: `Solve random sparse grids, and disguises of grids known to trip solvers, one at a time on each CPU
path. A grid that seems the slowest yet is timed twice more, in case the process was held up.`,
		Example: "  parlor-dev sudoku stalls --grids 100000",
		Args:    cobra.NoArgs,
	}
	grids := cmd.Flags().Uint("grids", 100000, "sparse grids; each known grid gets one disguise for every twenty")
	seed := cmd.Flags().Int64("seed", 1, "seed of the grids")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, trap := range traps {
			for _, path := range solver.Paths() {
				count, random, s := max(int(*grids)/trap.rarity, 1), chance.FromInt(*seed).Rand(), solver.New(path)
				var total, longest time.Duration
				var slowest sudoku.Grid
				for range count {
					if err := cmd.Context().Err(); err != nil {
						return err
					}
					grid := trap.grid(random)
					took := timeAlone(s, grid)
					if took > longest {
						took = min(took, timeAlone(s, grid), timeAlone(s, grid))
					}
					if total += took; took > longest {
						longest, slowest = took, grid
					}
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%s\t%v\t%d grids\tmean %v\tmax %v\t%v\n",
					trap.name, path, count, total/time.Duration(count), longest, slowest)
			}
		}
		return nil
	}
	return cmd
}

func timeAlone(s *solver.Solver, grid sudoku.Grid) time.Duration {
	grids, results := []sudoku.Grid{grid}, make([]solver.Result, 1)
	start := time.Now()
	s.SolveAll(grids, results)
	return time.Since(start)
}
