package ratingdev

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/testset"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

// speedBands are the groups that are timed apart. The peer needs far longer for harder puzzles, so
// those get fewer.
var speedBands = []struct {
	low, high logic.Rating
	sample    int
}{{10, 23, 400}, {25, 49, 200}, {50, 69, 40}, {70, 79, 10}, {80, 120, 3}}

func speedCommand() *cobra.Command {
	var scale int
	cmd := &cobra.Command{
		Use:   "speed FILE [-- PEER...]",
		Short: "Time rating on one thread, beside another rater if one is given",
		Long: "The peer is a command that reads puzzles on standard input, one a line, and prints a line for each.\n" +
			"The time that it takes for one easy puzzle counts as its start-up, and is subtracted.",
		Example: `  parlor-dev sudoku-rating speed "$PARLOR_CORPUS/sudoku/rated.tsv" -- \
    java -cp SukakuExplainer.jar diuf.sudoku.test.serate --threads=1 --input=-`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, err := testset.Read(args[0], 0, parseRated)
			if err != nil {
				return err
			}
			return race(cmd, set, scale, args[1:])
		},
	}
	cmd.Flags().IntVar(&scale, "scale", 1, "multiply the size of each sample")
	return cmd
}

func race(cmd *cobra.Command, set []rated, scale int, peer []string) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	easiest := slices.MinFunc(set, func(a, b rated) int { return cmp.Compare(a.rating, b.rating) })
	startUp, err := timePeer(ctx, peer, []sudoku.Grid{easiest.puzzle})
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "ratings\tpuzzles\tParlor/s\tpeer/s\tratio")
	for _, band := range speedBands {
		puzzles := sample(set, band.low, band.high, band.sample*scale)
		if len(puzzles) == 0 {
			continue
		}
		ours, err := timeRating(ctx, puzzles)
		if err != nil {
			return err
		}
		theirs, err := timePeer(ctx, peer, puzzles)
		if err != nil {
			return err
		}
		n, beside := float64(len(puzzles)), "-\t-"
		if theirs -= startUp; theirs > 0 {
			beside = fmt.Sprintf("%.2f\t%.1f", n/theirs.Seconds(), theirs.Seconds()/ours.Seconds())
		}
		fmt.Fprintf(out, "%s-%s\t%.0f\t%.0f\t%s\n", band.low, band.high, n, n/ours.Seconds(), beside)
	}
	return nil
}

// sample returns up to size puzzles, evenly spread over those of the band.
func sample(set []rated, low, high logic.Rating, size int) []sudoku.Grid {
	band := slices.DeleteFunc(slices.Clone(set), func(r rated) bool { return r.rating < low || r.rating > high })
	size = min(size, len(band))
	var puzzles []sudoku.Grid
	for i := range size {
		puzzles = append(puzzles, band[(2*i+1)*len(band)/(2*size)].puzzle)
	}
	return puzzles
}

// timeRating makes one cold pass, as the peer does.
func timeRating(ctx context.Context, puzzles []sudoku.Grid) (time.Duration, error) {
	start := time.Now()
	for _, puzzle := range puzzles {
		if _, err := logic.Rate(ctx, puzzle); err != nil {
			return 0, err
		}
	}
	return time.Since(start), nil
}

// timePeer returns 0 if there is no peer. It takes the lesser of clock and CPU time, so that neither
// a busy machine nor a compiler's threads count against the peer.
func timePeer(ctx context.Context, peer []string, puzzles []sudoku.Grid) (time.Duration, error) {
	if len(peer) == 0 {
		return 0, nil
	}
	var input []byte
	for _, puzzle := range puzzles {
		input = append(puzzle.Append(input), '\n')
	}
	start := time.Now()
	output, cpu, err := timing.Process(ctx, peer, input)
	if err != nil {
		return 0, err
	}
	if lines := bytes.Count(output, []byte("\n")); lines != len(puzzles) {
		return 0, fmt.Errorf("the peer printed %d lines for %d puzzles", lines, len(puzzles))
	}
	return min(time.Since(start), cpu), nil
}
