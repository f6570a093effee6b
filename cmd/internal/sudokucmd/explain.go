package sudokucmd

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
)

func newExplain() *cobra.Command {
	return onPuzzles(&cobra.Command{
		Use:   "explain [FILE]",
		Short: "Solve puzzles step by step, as a person would",
		Long: `Print each puzzle's line as "rate" does, and below it a line for each step, with tabs between its
number, its rating, its technique and its reasoning. The easiest step is always taken. Cells are
named by row and column, from r1c1 to r9c9.`,
		Example: `  parlor sudoku explain puzzle.sdk
  parlor sudoku generate --technique x-wing | parlor sudoku explain --format grids`,
	}, explainedLayout, 1, newExplainWorker)
}

func newExplainWorker(write writer[explained]) batch.Worker[sudoku.Grid] {
	return batch.Each(func(ctx context.Context, puzzle sudoku.Grid, out *bytes.Buffer) error {
		answer, err := solver.Answer(puzzle)
		if err != nil {
			return err
		}
		path, err := logic.Explain(ctx, puzzle)
		if err != nil {
			return err
		}
		out.Write(write(out.AvailableBuffer(), &explained{rated{puzzle, answer, path.Result}, path.Steps}))
		return noteLowerBound(path.Result)
	})
}

type explained struct {
	rated
	steps []logic.Step
}

var explainedLayout = layout[explained]{
	header: "puzzle,step,rating,technique,explanation",
	line: func(text []byte, e *explained) []byte {
		text = ratedLayout.line(text, &e.rated)
		for i, step := range e.steps {
			text = fmt.Appendf(text, "%d\t%v\t%v\t%s\n", i+1, step.Rating, step.Technique, step.Sentence)
		}
		return text
	},
	row: func(text []byte, e *explained) []byte {
		out := bytes.NewBuffer(text)
		rows := make([][]string, len(e.steps))
		for i, step := range e.steps {
			rows[i] = []string{e.puzzle.String(), strconv.Itoa(i + 1), step.Rating.String(), step.Technique.String(), step.Sentence}
		}
		_ = csv.NewWriter(out).WriteAll(rows) // a Buffer takes everything
		return out.Bytes()
	},
	object: func(text []byte, e *explained) []byte {
		steps := make([]stepJSON, len(e.steps))
		for i, step := range e.steps {
			steps[i] = stepJSON{
				Technique: step.Technique.String(), Rating: step.Rating.Float(), Indexes: append([]int{}, step.Cells...),
				Placements: candidatesJSON(step.Placements), Removals: candidatesJSON(step.Removals), Explanation: step.Sentence,
			}
		}
		return appendJSON(text, explainedJSON{e.json(), steps})
	},
	grid: func(text []byte, e *explained) []byte {
		text, reached := ratedLayout.grid(text, &e.rated), e.puzzle
		for i, step := range e.steps {
			text = fmt.Appendf(text, "%3d. %v (%v): %s\n", i+1, step.Technique, step.Rating, step.Sentence)
			for _, placed := range step.Placements {
				reached[placed.Cell] = placed.Digit
			}
		}
		return forms.AppendDrawing(text, reached)
	},
}

type explainedJSON struct {
	ratedJSON
	Steps []stepJSON `json:"steps"`
}

// stepJSON has the fields of the API's Step.
type stepJSON struct {
	Technique   string          `json:"technique"`
	Rating      float64         `json:"rating"`
	Indexes     []int           `json:"indexes"`
	Placements  []candidateJSON `json:"placements"`
	Removals    []candidateJSON `json:"removals"`
	Explanation string          `json:"explanation"`
}

type candidateJSON struct {
	Index int   `json:"index"`
	Digit uint8 `json:"digit"`
}

func candidatesJSON(candidates []logic.Candidate) []candidateJSON {
	list := make([]candidateJSON, len(candidates))
	for i, c := range candidates {
		list[i] = candidateJSON{c.Cell, c.Digit}
	}
	return list
}
