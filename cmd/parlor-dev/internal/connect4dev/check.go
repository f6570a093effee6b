package connect4dev

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

func newCheck() *cobra.Command {
	var (
		sample, threads int
		seed            uint64
	)
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Check the book in FILE, or the embedded one",
		Long: `Proves each inner entry against its children, and solves a random sample of the others afresh.
It fails if any entry is wrong, and names the position.`,
		Example: "  parlor-dev connect4 book check --sample 2000 --seed 7",
		Args:    cobra.MaximumNArgs(1),
	}
	cmd.Flags().IntVar(&sample, "sample", 500, "outer entries to solve again")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "chooses the sample")
	batch.ThreadsFlag(cmd, &threads)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		b := book.Default()
		if len(args) > 0 {
			if b, err = readBook(args[0]); err != nil {
				return err
			}
		}
		out, audit := cmd.OutOrStdout(), book.Check(b, book.Shipped)
		fmt.Fprintf(out, "entries\t%d\ninner\t%d\nouter\t%d\nscores missing\t%d\n", b.Len(), audit.Inner, len(audit.Outer), audit.Missing)

		random := rand.New(rand.NewPCG(seed, 0))
		solved := audit.Resolve(cmd.Context(), solver.New(64<<20), cmp.Or(threads, runtime.GOMAXPROCS(0)), sample, random)
		if cmd.Context().Err() != nil {
			return batch.ErrInterrupted
		}
		fmt.Fprintf(out, "solved again\t%d\n", solved)
		return audit.Err()
	}
	return cmd
}
