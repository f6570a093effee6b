package connect4cmd

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/forms"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
	"github.com/parlor/parlor/internal/slots"
)

func newSolve() *cobra.Command {
	var (
		columns, rows, firstColumn, threads int
		eachColumn, noBook                  bool
	)
	cmd := &cobra.Command{
		Use:   "solve [FILE]",
		Short: "Print the exact score of each position",
		Long: `Read a position a line from FILE or standard input, and print its moves and its score with a
tab between them. A line holds the columns played, from 1, as digits (4453), with commas
(4,10,5) or as a list ([4, 4, 5]), or "-" for none. A score or a label after them is ignored.

A score is for the side to move: 0 is a draw, a positive score is a win, and the higher it is the
sooner the win comes. There is no time limit: the opening of a board larger than 7 x 6 can take
hours or far longer.`,
		Example: `  echo 226744515337 | parlor connect4 solve
  echo - | parlor connect4 solve --each-column
  parlor connect4 solve --columns 6 --rows 5 positions.txt`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().IntVar(&columns, "columns", connect4.Standard.Columns, "columns of the board")
	cmd.Flags().IntVar(&rows, "rows", 0, "rows of the board (default one fewer than columns, and at least 4)")
	cmd.Flags().IntVar(&firstColumn, "first-column", 1, "the number of the leftmost column, 0 or 1")
	cmd.Flags().BoolVar(&eachColumn, "each-column", false, `add the score of every column, joined by commas, with "x" for a full one`)
	cmd.Flags().BoolVar(&noBook, "no-book", false, "search even where the opening book has the answer")
	tableBytes := TableFlag(cmd, 64)
	batch.ThreadsFlag(cmd, &threads)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		size, err := connect4.NewSize(columns, rows)
		if err != nil {
			return err
		}
		if firstColumn != 0 && firstColumn != 1 {
			return fmt.Errorf("--first-column must be 0 or 1, not %d", firstColumn)
		}
		s := scorer{solver: solver.New(tableBytes()), cores: slots.New(threads), eachColumn: eachColumn}
		s.options = solver.Options{Threads: s.cores.Cores(), Cores: s.cores}
		if !noBook {
			s.options.Book = book.Default()
		}
		return batch.Run(cmd, args, batch.Job[forms.Line]{
			Noun:      "positions",
			Read:      batch.Lines(forms.Reader{Size: size, FirstColumn: firstColumn, FromZero: "--first-column 0"}.Parse),
			NewWorker: func() batch.Worker[forms.Line] { return batch.Each(s.print) },
			Threads:   s.cores.Cores(),
		})
	}
	return cmd
}

// scorer gives each position a core, and lends those that have none to the hard searches.
type scorer struct {
	solver     *solver.Solver
	options    solver.Options
	cores      *slots.Pool
	eachColumn bool
}

func (s scorer) print(ctx context.Context, l forms.Line, out *bytes.Buffer) error {
	slot, err := s.cores.Acquire(ctx, slots.Analysis)
	if err != nil {
		return err
	}
	defer slot.Release()

	if !s.eachColumn {
		fmt.Fprintf(out, "%s\t%d\n", l.Written, s.solver.Solve(ctx, l.Position, s.options).Min)
		return ctx.Err()
	}
	best, _ := l.Position.ScoreRange()
	scores := make([]string, l.Position.Size().Columns)
	for i := range scores {
		scores[i] = "x"
		if l.Position.CanPlay(i + 1) {
			score := -s.solver.Solve(ctx, l.Position.After(i+1), s.options).Min
			best, scores[i] = max(best, score), strconv.Itoa(score)
		}
	}
	fmt.Fprintf(out, "%s\t%d\t%s\n", l.Written, best, strings.Join(scores, ","))
	return ctx.Err()
}
