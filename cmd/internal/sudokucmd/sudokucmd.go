// Package sudokucmd is `parlor sudoku`: solving, rating, explaining and generating puzzles, with no server.
package sudokucmd

import (
	"io"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/forms"
)

// Command returns the command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sudoku",
		Short: "Solve, rate, explain and generate Sudoku puzzles",
		Example: `  parlor sudoku generate --count 10 --difficulty hard > puzzles.txt
  parlor sudoku solve puzzles.txt`,
	}
	cmd.AddCommand(newSolve(), newRate(), newExplain(), newGenerate())
	return cmd
}

const inputHelp = `

The puzzles come from FILE, or else from standard input; a puzzle of 81 characters may stand in
place of FILE. Lines of 81, grids of nine rows, .sdm, .sdk, .ss, CSV, JSON, lists from programs,
links and OpenSudoku XML are recognised by themselves. A bad puzzle is reported on standard error
with its line, the others are still done, and the exit status is 1.`

// onPuzzles makes cmd a batch command. newWorker gets the function that writes one result.
func onPuzzles[T any](cmd *cobra.Command, results layout[T], chunk int, newWorker func(writer[T]) batch.Worker[sudoku.Grid]) *cobra.Command {
	var threads int
	batch.ThreadsFlag(cmd, &threads)
	format := formatFlag(cmd)

	cmd.Long += inputHelp
	cmd.Args = cobra.MaximumNArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && isPuzzle(args[0]) {
			cmd.SetIn(strings.NewReader(args[0]))
			args = nil
		}
		frame, write := results.in(*format)
		return batch.Run(cmd, args, batch.Job[sudoku.Grid]{
			Noun: "puzzles", Read: readPuzzles, Threads: threads, Chunk: chunk, Frame: frame,
			NewWorker: func() batch.Worker[sudoku.Grid] { return newWorker(write) },
		})
	}
	return cmd
}

// isPuzzle reports whether an argument is a puzzle, perhaps with a cell too few or too many, or
// a link, and no file's name.
func isPuzzle(arg string) bool {
	_, err := os.Stat(arg)
	return err != nil && len(arg) > sudoku.Cells/2 && (strings.Trim(arg, "0123456789._*xX-") == "" || strings.Contains(arg, "://"))
}

func readPuzzles(r io.Reader) iter.Seq[batch.Item[sudoku.Grid]] {
	return func(yield func(batch.Item[sudoku.Grid]) bool) {
		empty := true
		for puzzle := range forms.Read(r) {
			empty = false
			if !yield(batch.Item[sudoku.Grid]{Line: puzzle.Line, Value: puzzle.Grid, Err: puzzle.Err}) {
				return
			}
		}
		if empty {
			yield(batch.Item[sudoku.Grid]{Line: 1, Err: batch.Note("the input holds no puzzles")})
		}
	}
}
