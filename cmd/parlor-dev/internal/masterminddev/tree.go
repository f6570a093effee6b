package masterminddev

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/cmd/internal/mastermindcmd"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
	"github.com/parlor/parlor/internal/wholefile"
)

type treeJob struct {
	widths     []string
	threads    int
	out        string
	checkpoint string
}

func newTree() *cobra.Command {
	var job treeJob
	cmd := &cobra.Command{
		Use:   "tree",
		Short: "Search for the strategy with the fewest guesses",
		Long: `Search for the strategy with the fewest guesses over all secrets, at each width in turn.
A width is the number of guesses tried in each position; "all" proves the result optimal.
Prints the total, the worst case, the mean, and "optimal" or "unproved".`,
		Example: `  parlor-dev mastermind tree --pegs 4 --colors 7 --out internal/engine/mastermind/strategy/books/4x7.txt
  parlor-dev mastermind tree --pegs 5 --colors 8 --widths 1,2,4,8 --checkpoint 5x8.json --out 5x8.txt`,
		Args: cobra.NoArgs,
	}
	readShape := mastermindcmd.ShapeFlags(cmd)
	cmd.Flags().StringSliceVar(&job.widths, "widths", []string{"1", "4", "all"}, "the widths to search at")
	cmd.Flags().StringVar(&job.out, "out", "", "the file that keeps the best tree so far")
	cmd.Flags().StringVar(&job.checkpoint, "checkpoint", "", "the file to resume from, and to save progress in")
	batch.ThreadsFlag(cmd, &job.threads)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		space, err := searchableSpace(readShape)
		if err != nil {
			return err
		}
		return job.run(cmd, strategy.NewBuilder(space))
	}
	return cmd
}

func searchableSpace(readShape func() (mastermind.Shape, error)) (*tally.Space, error) {
	shape, err := readShape()
	if err != nil {
		return nil, err
	}
	if shape.Size() > tally.MaxSecrets {
		return nil, fmt.Errorf("%v has %d codes, and the search takes at most %d", shape, shape.Size(), tally.MaxSecrets)
	}
	return tally.NewSpace(shape), nil
}

func (j treeJob) run(cmd *cobra.Command, builder *strategy.Builder) error {
	widths, err := parseWidths(j.widths)
	if err != nil {
		return err
	}
	if err := j.resume(builder); err != nil {
		return err
	}
	began := time.Now()
	for i, width := range widths {
		if err := builder.Widen(cmd.Context(), width, j.threads, func() error { return j.save(builder) }); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "width %s: %d guesses after %v\n",
			j.widths[i], builder.Book().Totals().Guesses, time.Since(began).Round(time.Millisecond))
	}
	if err := j.save(builder); err != nil {
		return err
	}
	book, proof := builder.Book(), "unproved"
	if book.Optimal {
		proof = "optimal"
	}
	totals := book.Totals()
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d\t%d\t%.4f\t%s\n", totals.Guesses, totals.Worst, totals.Mean(), proof)
	return err
}

func parseWidths(names []string) ([]int, error) {
	if len(names) == 0 {
		return nil, errors.New("--widths needs at least one width")
	}
	widths := make([]int, len(names))
	for i, name := range names {
		width, err := strconv.Atoi(name)
		switch {
		case name == "all":
			width = strategy.Exhaustive
		case err != nil || width < 1 || width > tally.MaxSecrets:
			return nil, fmt.Errorf(`a width is a number from 1 to %d or "all", not %q`, tally.MaxSecrets, name)
		}
		widths[i] = width
	}
	return widths, nil
}

func (j treeJob) resume(builder *strategy.Builder) error {
	if j.checkpoint == "" {
		return nil
	}
	text, err := os.ReadFile(j.checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var saved strategy.Checkpoint
	if err := json.Unmarshal(text, &saved); err != nil {
		return fmt.Errorf("%s is not a checkpoint: %w", j.checkpoint, err)
	}
	return builder.Resume(saved)
}

func (j treeJob) save(builder *strategy.Builder) error {
	if j.checkpoint != "" {
		text, err := json.Marshal(builder.Checkpoint())
		if err != nil {
			return err
		}
		if err := wholefile.Replace(j.checkpoint, text, wholefile.Readable); err != nil {
			return err
		}
	}
	if book := builder.Book(); book != nil && j.out != "" {
		return wholefile.Replace(j.out, []byte(book.String()), wholefile.Readable)
	}
	return nil
}
