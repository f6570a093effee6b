package connect4dev

import (
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
	"github.com/parlor/parlor/internal/wholefile"
)

func newCheck() *cobra.Command {
	var (
		sample, threads int
		seed            uint64
		sampleFile      string
	)
	cmd := &cobra.Command{
		Use:   "check [FILE]",
		Short: "Check the book in FILE, or the embedded one",
		Long: `Proves each inner entry against its children, and solves a random sample of the others afresh.
It prints what the book holds and lacks for each number of stones.
It fails if any entry is wrong, and names the position.`,
		Example: "  parlor-dev connect4 book check --sample 2000 --seed 7",
		Args:    cobra.MaximumNArgs(1),
	}
	cmd.Flags().IntVar(&sample, "sample", 500, "outer entries to solve again")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "chooses the sample")
	cmd.Flags().StringVar(&sampleFile, "save", "", "write the sample and its scores to `FILE`, so that bench can hold a peer to them")
	batch.ThreadsFlag(cmd, &threads)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		b := book.Default()
		if len(args) > 0 {
			if b, err = readBook(args[0]); err != nil {
				return err
			}
		}
		audit := book.Check(b, sample, rand.New(rand.NewPCG(seed, 0)))
		printLayers(cmd.OutOrStdout(), audit.Layers)
		if sampleFile != "" {
			if err := writeSample(sampleFile, b, audit.Sample); err != nil {
				return err
			}
		}
		audit.Resolve(cmd.Context(), solver.New(64<<20), threads)
		if cmd.Context().Err() != nil {
			return batch.ErrInterrupted
		}
		fmt.Fprintf(cmd.OutOrStdout(), "solved again\t%d\n", len(audit.Sample))
		return audit.Err()
	}
	return cmd
}

func printLayers(out io.Writer, layers []book.Layer) {
	fmt.Fprintln(out, "stones\tinner\touter\tmissing")
	for stones, layer := range layers {
		fmt.Fprintf(out, "%d\t%d\t%d\t%d\n", stones, layer.Inner, layer.Outer, layer.Missing)
	}
}

// writeSample writes positions with the book's scores, as a set that bench reads.
func writeSample(file string, b *book.Book, positions []connect4.Position) error {
	var set []byte
	for _, position := range positions {
		score, _ := b.Score(position)
		set = fmt.Appendf(set, "%s %d\n", book.Name(position), score)
	}
	return wholefile.Replace(file, set, wholefile.Readable)
}
