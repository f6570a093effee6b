package connect4dev

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/cmd/internal/connect4cmd"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/testset"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// contender solves a set from a cold table, and fails on a wrong score.
type contender struct {
	name string
	run  func(ctx context.Context, set []testset.Scored) (cost, error)
}

// cost is what solving a set took. A peer has only cpu.
type cost struct {
	cpu, wall time.Duration
	nodes     int64
}

func newBench() *cobra.Command {
	var (
		first, rounds, threads int
		allPaths               bool
		peers                  []string
	)
	cmd := &cobra.Command{
		Use:   "bench FILE...",
		Short: "Time the solver without the book, beside other solvers",
		Long: `Solves each FILE of positions on 7 x 6, a line of moves and score each, and fails on a wrong
score. The table starts empty for each file and is kept between its positions. The contenders take
turns, and each one's median round is printed, as means for a position.

` + peerHelp,
		Example: `  parlor-dev connect4 bench --first 200 --peer pons=./c4solver L1_R2.txt
  parlor-dev connect4 bench --threads 2 --paths --rounds 3 L2_R2.txt`,
		Args: cobra.MinimumNArgs(1),
	}
	cmd.Flags().IntVar(&first, "first", 0, "use only the first `N` positions of each file (default all)")
	cmd.Flags().IntVar(&rounds, "rounds", 1, "times that each contender solves each file")
	cmd.Flags().IntVar(&threads, "threads", 1, "also time so many threads on one position at a time")
	cmd.Flags().BoolVar(&allPaths, "paths", false, "also time the slower paths that this processor has: avx2, plain")
	cmd.Flags().StringArrayVar(&peers, "peer", nil, "also time another solver, as `NAME=COMMAND`; may be repeated")
	tableBytes := connect4cmd.TableFlag(cmd, 64)

	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		paths := solver.Paths()
		contenders := []contender{own("parlor", paths[0], tableBytes(), 1)}
		if threads > 1 {
			contenders = append(contenders, own(fmt.Sprintf("%d threads", threads), paths[0], tableBytes(), threads))
		}
		if allPaths {
			for _, path := range paths[1:] {
				contenders = append(contenders, own(string(path), path, tableBytes(), 1))
			}
		}
		for _, flag := range peers {
			peer, err := newPeer(flag)
			if err != nil {
				return err
			}
			contenders = append(contenders, peer)
		}
		for _, file := range files {
			set, err := testset.Read(file, first, testset.ParseScored)
			if err != nil {
				return err
			}
			costs, err := race(cmd.Context(), contenders, set, max(rounds, 1))
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			if err := report(cmd, filepath.Base(file), len(set), contenders, costs); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func own(name string, path solver.Path, tableBytes, threads int) contender {
	return contender{name, func(ctx context.Context, set []testset.Scored) (t cost, err error) {
		runtime.GC() // gives back the last round's table
		s := solver.NewOn(path, tableBytes)
		s.Touch()
		started, spent := time.Now(), cpuTime()
		for _, want := range set {
			result := s.Solve(ctx, want.Position, solver.Options{Threads: threads})
			if !result.Exact() {
				return t, batch.ErrInterrupted
			}
			if err := want.Check(result.Min); err != nil {
				return t, err
			}
			t.nodes += result.Nodes
		}
		t.cpu, t.wall = cpuTime()-spent, time.Since(started)
		return t, nil
	}}
}

// race returns each contender's median round.
func race(ctx context.Context, contenders []contender, set []testset.Scored, rounds int) ([]cost, error) {
	all := make([][]cost, len(contenders))
	for range rounds {
		for i, c := range contenders {
			t, err := c.run(ctx, set)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			all[i] = append(all[i], t)
		}
	}
	medians := make([]cost, len(all))
	for i, costs := range all {
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.cpu, b.cpu) })
		medians[i] = costs[rounds/2]
	}
	return medians, nil
}

func report(cmd *cobra.Command, name string, count int, contenders []contender, costs []cost) error {
	out := timing.NewTable(cmd.OutOrStdout(), fmt.Sprintf("%s, %d right\tCPU\tratio\twall\tspeed-up\tnodes", name, count))
	for i, t := range costs {
		fmt.Fprintf(out, "%s\t%v\t%.2f\t", contenders[i].name, rounded(t.cpu/time.Duration(count)), ratio(t.cpu, costs[0].cpu))
		if t.wall > 0 {
			fmt.Fprintf(out, "%v\t%.2f\t%d", rounded(t.wall/time.Duration(count)), ratio(costs[0].wall, t.wall), t.nodes/int64(count))
		} else {
			fmt.Fprint(out, "-\t-\t-")
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out)
	return out.Flush()
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

// rounded keeps three digits.
func rounded(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}
