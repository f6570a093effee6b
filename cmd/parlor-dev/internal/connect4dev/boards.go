package connect4dev

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/cmd/internal/connect4cmd"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

// trompValues are the outcomes for the first player that John Tromp published.
var trompValues = []struct{ columns, rows, sign int }{
	{4, 4, 0}, {5, 4, 0}, {4, 5, 0}, {6, 4, -1}, {4, 6, 0}, {5, 5, 0}, {7, 4, 0},
	{6, 5, 0}, {5, 6, 0}, {8, 4, -1}, {7, 5, 0}, {6, 6, -1}, {8, 5, 1}, {7, 6, 1},
}

func newBoards() *cobra.Command {
	var cells, threads int
	cmd := &cobra.Command{
		Use:     "boards",
		Short:   "Solve the empty boards without the book, and compare with Tromp's values",
		Example: "  parlor-dev connect4 boards --threads 1",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().IntVar(&cells, "cells", connect4.Standard.Cells(), "leave out boards with more cells")
	tableBytes := connect4cmd.TableFlag(cmd, 64)
	batch.ThreadsFlag(cmd, &threads)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, options := solver.New(tableBytes()), solver.Options{Threads: threads}
		s.Touch()
		fmt.Fprintln(cmd.OutOrStdout(), "board\tscore\tnodes\ttime")
		for _, value := range trompValues {
			size := connect4.Size{Columns: value.columns, Rows: value.rows}
			if size.Cells() > cells {
				continue
			}
			started := time.Now()
			result := s.Solve(cmd.Context(), connect4.Empty(size), options)
			if !result.Exact() {
				return batch.ErrInterrupted
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%v\t%d\t%d\t%v\n", size, result.Min, result.Nodes, rounded(time.Since(started)))
			if cmp.Compare(result.Min, 0) != value.sign {
				return fmt.Errorf("%v scores %d, but Tromp's value is %d", size, result.Min, value.sign)
			}
		}
		return nil
	}
	return cmd
}
