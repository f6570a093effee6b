package sudokucmd

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
)

// rateChunk is small because one puzzle can take ten thousand times as long as the next.
const rateChunk = 8

func newRate() *cobra.Command {
	return onPuzzles(&cobra.Command{
		Use:   "rate [FILE]",
		Short: "Rate puzzles by their hardest step",
		Long: `Print a line for each puzzle, with tabs between the puzzle, its rating on the Sudoku Explainer
scale, and its difficulty. Only a puzzle with exactly one solution has a rating. If a puzzle is
beyond the known techniques, a note on standard error says that its rating is a lower bound.`,
		Example: `  parlor sudoku rate puzzles.sdm
  parlor sudoku rate --format csv collection.opensudoku > ratings.csv`,
	}, ratedLayout, rateChunk, newRateWorker)
}

func newRateWorker(write writer[rated]) batch.Worker[sudoku.Grid] {
	return batch.Each(func(ctx context.Context, puzzle sudoku.Grid, out *bytes.Buffer) error {
		answer, err := solver.Answer(puzzle)
		if err != nil {
			return err
		}
		result, err := logic.Rate(ctx, puzzle)
		if err != nil {
			return err
		}
		out.Write(write(out.AvailableBuffer(), &rated{puzzle, answer, result}))
		return noteLowerBound(result)
	})
}

// noteLowerBound says what a line cannot, since programs read its rating as a number.
func noteLowerBound(result logic.Result) error {
	if !result.AtLeast {
		return nil
	}
	return batch.Note(fmt.Sprintf("the puzzle is beyond the known techniques, so it is rated at least %v", result.Rating))
}

// rated is a puzzle with one answer, as rate and generate print it.
type rated struct {
	puzzle, answer sudoku.Grid
	logic.Result
}

type ratedJSON struct {
	Puzzle     string   `json:"puzzle"`
	Rating     float64  `json:"rating"`
	Difficulty string   `json:"difficulty"`
	AtLeast    bool     `json:"atLeast"`
	Techniques []string `json:"techniques"`
	Answer     string   `json:"answer"`
}

var ratedLayout = layout[rated]{
	header: "puzzle,rating,difficulty,at_least,techniques,answer",
	line: func(text []byte, r *rated) []byte {
		return fmt.Appendf(r.puzzle.Append(text), "\t%v\t%v\n", r.Rating, r.Rating.Difficulty())
	},
	row: func(text []byte, r *rated) []byte {
		return fmt.Appendf(text, "%v,%v,%v,%t,%s,%v\n",
			r.puzzle, r.Rating, r.Rating.Difficulty(), r.AtLeast, strings.Join(r.Used.Names(), " "), r.answer)
	},
	object: func(text []byte, r *rated) []byte { return appendJSON(text, r.json()) },
	grid: func(text []byte, r *rated) []byte {
		bound := ""
		if r.AtLeast {
			bound = "at least "
		}
		return forms.AppendDrawing(fmt.Appendf(text, "# %v, rated %s%v\n", r.Rating.Difficulty(), bound, r.Rating), r.puzzle)
	},
}

func (r *rated) json() ratedJSON {
	return ratedJSON{
		Puzzle: r.puzzle.String(), Rating: r.Rating.Float(), Difficulty: r.Rating.Difficulty().String(),
		AtLeast: r.AtLeast, Techniques: r.Used.Names(), Answer: r.answer.String(),
	}
}
