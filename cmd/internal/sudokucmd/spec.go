package sudokucmd

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

// specFlags adds the flags that say what a puzzle must be like, and returns a function that reads them.
func specFlags(cmd *cobra.Command) func() (generator.Spec, error) {
	var spec generator.Spec
	flags := cmd.Flags()
	flags.Func("difficulty", "`NAME` is easy, medium, hard, expert or diabolical (default medium, unless a rating or a technique is given)",
		into(&spec.Difficulty, logic.ParseDifficulty))
	flags.Func("min-rating", "the lowest `RATING` to accept, such as 4.2", into(&spec.MinRating, parseRating))
	flags.Func("max-rating", "the highest `RATING` to accept", into(&spec.MaxRating, parseRating))
	flags.Func("technique", "the `NAME` of a technique that the puzzle must need, such as x-wing; a wrong name lists them all",
		into(&spec.Technique, logic.ParseTechnique))

	var symmetries []string
	for _, symmetry := range generator.Symmetries() {
		symmetries = append(symmetries, symmetry.String())
	}
	flags.Func("symmetry", "the `PATTERN` of the givens: "+strings.Join(symmetries, ", ")+" (default none)",
		into(&spec.Symmetry, generator.ParseSymmetry))

	return func() (generator.Spec, error) {
		if spec == (generator.Spec{Symmetry: spec.Symmetry}) {
			spec.Difficulty = logic.Medium
		}
		return spec, spec.Validate()
	}
}

func into[T any](value *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*value, err = parse(text)
		return err
	}
}

// parseRating refuses to round, which could widen the range that was asked for.
func parseRating(text string) (logic.Rating, error) {
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		if rating := logic.RatingOf(number); rating >= logic.MinRating && rating.Float() == number {
			return rating, nil
		}
	}
	return 0, fmt.Errorf("ratings go from %v to %v, in steps of 0.1", logic.MinRating, logic.MaxRating)
}
