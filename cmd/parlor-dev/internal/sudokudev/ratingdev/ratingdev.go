// Package ratingdev holds parlor-dev's measurements of the Sudoku rater.
package ratingdev

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

// Command returns `parlor-dev sudoku-rating`.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sudoku-rating",
		Short: "Measure the Sudoku rater's agreement and speed, and the wait for a rated puzzle",
		Long:  "Each line of a FILE holds a puzzle of 81 characters and its Sudoku Explainer rating.",
	}
	cmd.AddCommand(agreementCommand(), speedCommand(), latencyCommand())
	return cmd
}

// rated is a puzzle with its reference rating.
type rated struct {
	puzzle sudoku.Grid
	rating logic.Rating
}

func parseRated(line string) (rated, error) {
	fields := strings.Fields(line)
	if len(fields) < 2 {
		return rated{}, errors.New("the puzzle has no rating after it")
	}
	puzzle, err := sudoku.Parse(fields[0])
	if err != nil {
		return rated{}, err
	}
	number, err := strconv.ParseFloat(fields[1], 64)
	if err != nil {
		return rated{}, fmt.Errorf("%q is not a rating", fields[1])
	}
	return rated{puzzle, logic.RatingOf(number)}, nil
}
