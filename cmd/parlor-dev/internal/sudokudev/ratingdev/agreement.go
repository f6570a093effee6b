package ratingdev

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/testset"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
)

// patternRating is the highest rating below the uniqueness techniques. Above it the rating can
// depend on which of two equally easy steps is taken.
const patternRating logic.Rating = 44

func agreementCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "agreement FILE",
		Short:   "Compare ratings with the file's, and check every step against the answer",
		Example: `  parlor-dev sudoku-rating agreement "$PARLOR_CORPUS/sudoku/rated.tsv"`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, err := testset.Read(args[0], 0, parseRated)
			if err != nil {
				return err
			}
			a, err := compare(cmd.Context(), set)
			if err != nil {
				return err
			}
			a.print(cmd.OutOrStdout())
			return nil
		},
	}
}

// share counts the cases in which something held.
type share struct{ held, of int }

func (s *share) count(held bool) {
	s.of++
	if held {
		s.held++
	}
}

func (s share) fraction() float64 { return float64(s.held) / float64(max(s.of, 1)) }

func (s share) String() string {
	return fmt.Sprintf("%d of %d\t%.1f%%", s.held, s.of, 100*s.fraction())
}

type agreement struct {
	samePatternRating, sameRating, sameDifficulty, solved, soundSteps share
	rankCorrelation                                                   float64
}

func compare(ctx context.Context, set []rated) (agreement, error) {
	var a agreement
	var ours, theirs []logic.Rating
	for _, item := range set {
		solved := solver.Solve(item.puzzle)
		if solved.Count != 1 {
			return a, fmt.Errorf("%s does not have exactly one solution", item.puzzle)
		}
		path, err := logic.Explain(ctx, item.puzzle)
		if err != nil {
			return a, err
		}
		if item.rating <= patternRating {
			a.samePatternRating.count(path.Rating == item.rating)
		}
		a.sameRating.count(path.Rating == item.rating)
		a.sameDifficulty.count(path.Rating.Difficulty() == item.rating.Difficulty())
		a.solved.count(!path.AtLeast)
		for _, step := range path.Steps {
			a.soundSteps.count(isSound(step, solved.Answer))
		}
		ours, theirs = append(ours, path.Rating), append(theirs, item.rating)
	}
	a.rankCorrelation = spearman(ours, theirs)
	return a, nil
}

func isSound(step logic.Step, answer sudoku.Grid) bool {
	isTrue := func(c logic.Candidate) bool { return answer[c.Cell] == c.Digit }
	isFalse := func(c logic.Candidate) bool { return !isTrue(c) }
	return !slices.ContainsFunc(step.Removals, isTrue) && !slices.ContainsFunc(step.Placements, isFalse)
}

func (a agreement) print(out io.Writer) {
	fmt.Fprintf(out, "same rating, up to %s\t%s\n", patternRating, a.samePatternRating)
	fmt.Fprintf(out, "same rating\t%s\n", a.sameRating)
	fmt.Fprintf(out, "same difficulty\t%s\n", a.sameDifficulty)
	fmt.Fprintf(out, "solved by logic\t%s\n", a.solved)
	fmt.Fprintf(out, "steps true to the answer\t%s\n", a.soundSteps)
	fmt.Fprintf(out, "rank correlation\t%.4f\n", a.rankCorrelation)
}

// spearman returns the correlation of the two lists' ranks.
func spearman(a, b []logic.Rating) float64 {
	x, y := centredRanks(a), centredRanks(b)
	var xy, xx, yy float64
	for i := range x {
		xy, xx, yy = xy+x[i]*y[i], xx+x[i]*x[i], yy+y[i]*y[i]
	}
	return xy / math.Sqrt(xx*yy)
}

// centredRanks gives each rating its rank less the mean rank. Ties share their mean.
func centredRanks(ratings []logic.Rating) []float64 {
	sorted := slices.Sorted(slices.Values(ratings))
	ranks := make([]float64, len(ratings))
	for i, rating := range ratings {
		below, _ := slices.BinarySearch(sorted, rating)
		upTo, _ := slices.BinarySearch(sorted, rating+1)
		ranks[i] = float64(below+upTo-len(ratings)) / 2
	}
	return ranks
}
