package connect4dev

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/cmd/internal/connect4cmd"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
	"github.com/parlor/parlor/internal/wholefile"
)

const checkpointEvery = time.Minute

func newBuild() *cobra.Command {
	plan, threads := book.Shipped, 0
	cmd := &cobra.Command{
		Use:   "build FILE",
		Short: "Compute what the book in FILE lacks",
		Long: `Computes the perfect player's own lines as either side, and then the score of every position up
to 12 stones. FILE is also the checkpoint: it is rewritten every minute and at the end, is a valid
book each time, and is where the next run goes on from. Only the positions with 12 stones are
searched. The others are deduced from them when the run ends or is interrupted.`,
		Example: "  parlor-dev connect4 book build internal/engine/connect4/book/7x6.book",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().IntVar(&plan.LineStones, "lines", plan.LineStones, "the most `stones` with which the perfect player has a move")
	limit := cmd.Flags().Duration("for", 0, "stop after this long, such as 2h (default when the book is complete)")
	tableBytes := connect4cmd.TableFlag(cmd, 1024)
	batch.ThreadsFlag(cmd, &threads)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		from, err := readBook(args[0])
		if errors.Is(err, fs.ErrNotExist) {
			from, err = book.Empty(plan), nil
		}
		if err != nil {
			return err
		}
		builder, err := book.NewBuilder(plan, from, solver.New(tableBytes()), threads)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if *limit > 0 {
			ctx, cancel := context.WithTimeout(cmd.Context(), *limit)
			defer cancel()
			cmd.SetContext(ctx)
		}
		return build(cmd, builder, args[0])
	}
	return cmd
}

func build(cmd *cobra.Command, builder *book.Builder, file string) error {
	started := time.Now()
	checkpoint := func() error {
		b, p := builder.Book(), builder.Progress()
		cmd.PrintErrf("%s: %s, %d of %d; %d million nodes, %s of CPU\n",
			time.Since(started).Round(time.Second), cmp.Or(p.Stage, "starting"), p.Done, p.Total, p.Nodes/1e6, cpuTime().Round(time.Second))
		return wholefile.Replace(file, b.Bytes(), wholefile.Readable)
	}
	if err := checkpoint(); err != nil {
		return err
	}

	finished := make(chan error, 1)
	go func() { finished <- builder.Run(cmd.Context()) }()
	for ticks := time.Tick(checkpointEvery); ; {
		select {
		case <-ticks:
			// The work stays in memory, and the next checkpoint may succeed.
			if err := checkpoint(); err != nil {
				cmd.PrintErrln(err)
			}
		case interrupted := <-finished:
			if err := checkpoint(); err != nil || !errors.Is(interrupted, context.Canceled) {
				return err
			}
			return fmt.Errorf("interrupted: run the same command to go on from %s", file)
		}
	}
}

func readBook(file string) (*book.Book, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	b, err := book.Parse(string(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return b, nil
}
