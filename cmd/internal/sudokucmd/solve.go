package sudokucmd

import (
	"bytes"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
	"github.com/parlor/parlor/internal/engine/sudoku/solver"
)

// solveChunk keeps the solver's lanes full, and a chunk with its output in the cache.
const solveChunk = 1024

func newSolve() *cobra.Command {
	return onPuzzles(&cobra.Command{
		Use:   "solve [FILE]",
		Short: "Solve puzzles, and count their solutions",
		Long: `Print a line for each puzzle, with tabs between the puzzle, its number of solutions (0, 1, or 2
for several), and the solution if there is exactly one, else "-".`,
		Example: `  parlor sudoku solve puzzles.sdm
  parlor sudoku solve --format grids ...6.81...4...5...5..49..6..19......4.59.....2...........8.6.946782...5..9.1.....`,
	}, solvedLayout, solveChunk, newSolveWorker)
}

func newSolveWorker(write writer[solved]) batch.Worker[sudoku.Grid] {
	fastest, results := solver.New(solver.Fastest()), make([]solver.Result, solveChunk)
	var text []byte
	return func(_ context.Context, puzzles []sudoku.Grid, out *bytes.Buffer, _ func(int, error)) {
		fastest.SolveAll(puzzles, results)
		text = text[:0]
		var one solved
		for i := range puzzles {
			one = solved{&puzzles[i], &results[i]}
			text = write(text, &one)
		}
		out.Write(text)
	}
}

type solved struct {
	puzzle *sudoku.Grid
	*solver.Result
}

// These avoid fmt and encoding/json, which take longer than an easy puzzle does.
var solvedLayout = layout[solved]{
	header: "puzzle,solution_count,answer",
	line:   func(text []byte, s *solved) []byte { return s.fields(text, '\t', "-") },
	row:    func(text []byte, s *solved) []byte { return s.fields(text, ',', "") },
	object: func(text []byte, s *solved) []byte {
		text = s.puzzle.Append(append(text, `{"puzzle":"`...))
		text = append(append(text, `","solutionCount":`...), byte('0'+s.Count))
		if s.Count != 1 {
			return append(text, `,"answer":null}`...)
		}
		return append(s.Answer.Append(append(text, `,"answer":"`...)), `"}`...)
	},
	grid: func(text []byte, s *solved) []byte {
		verdict := [...]string{"no solution", "one solution", "several solutions"}[s.Count]
		text = fmt.Appendf(text, "# %v: %s\n", s.puzzle, verdict)
		if s.Count != 1 {
			return forms.AppendDrawing(text, *s.puzzle)
		}
		return forms.AppendDrawing(text, s.Answer)
	},
}

func (s *solved) fields(text []byte, delimiter byte, noAnswer string) []byte {
	text = append(s.puzzle.Append(text), delimiter, byte('0'+s.Count), delimiter)
	if s.Count != 1 {
		return append(append(text, noAnswer...), '\n')
	}
	return append(s.Answer.Append(text), '\n')
}
