package connect4dev

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
)

func newColumns() *cobra.Command {
	var (
		fewest, most, count int
		seed                uint64
	)
	cmd := &cobra.Command{
		Use:   "columns COMMAND...",
		Short: "Time builds of parlor that score every column of random positions",
		Long: `Starts each COMMAND, which is split at spaces, and gives it the moves of one random 7 x 6 position
at a time. It must answer each line with a line, and all must answer alike. The commands take turns
on each position. Times are by the clock, so the machine should be idle.`,
		Example: `  parlor-dev connect4 columns {new,old}"/parlor connect4 solve --each-column --threads 1"`,
		Args:    cobra.MinimumNArgs(1),
	}
	cmd.Flags().IntVar(&fewest, "fewest", 8, "the fewest `stones` in a position")
	cmd.Flags().IntVar(&most, "most", 13, "the most `stones` in a position")
	cmd.Flags().IntVar(&count, "count", 600, "positions, spread evenly over those numbers of stones")
	cmd.Flags().Uint64Var(&seed, "seed", 1, "chooses the positions")

	cmd.RunE = func(cmd *cobra.Command, commands []string) error {
		if fewest < 0 || fewest > most || most >= connect4.Standard.Cells() || count <= most-fewest {
			return errors.New("give --fewest and --most from 0 to 41, and a --count with a position for each number of stones")
		}
		var programs []*dialogue
		for _, command := range commands {
			program, err := startDialogue(cmd.Context(), command)
			if err != nil {
				return fmt.Errorf("%s: %w", command, err)
			}
			defer program.close()
			programs = append(programs, program)
		}
		random := rand.New(rand.NewPCG(seed, 0))
		for i := range count {
			_, moves := connect4test.Random(random, connect4.Standard, fewest+i%(most-fewest+1))
			if err := askAll(programs, moves); err != nil {
				return err
			}
		}
		return reportColumns(cmd.OutOrStdout(), programs, fewest, most)
	}
	return cmd
}

// dialogue is a running program that answers each line with a line.
type dialogue struct {
	process *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
	times   []time.Duration // of each position, in order
}

func startDialogue(ctx context.Context, command string) (*dialogue, error) {
	words := strings.Fields(command)
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	process := exec.CommandContext(ctx, words[0], words[1:]...)
	input, inputErr := process.StdinPipe()
	output, outputErr := process.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, process.Start()); err != nil {
		return nil, err
	}
	d := &dialogue{process: process, input: input, output: bufio.NewReader(output)}
	// A first search, which is not timed, has the program start and claim its table's memory.
	if _, err := d.ask("32751571231557"); err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

func (d *dialogue) ask(line string) (string, error) {
	if _, err := fmt.Fprintln(d.input, line); err != nil {
		return "", err
	}
	return d.output.ReadString('\n')
}

func (d *dialogue) close() {
	// Every answer is in by now, so how the program ends does not matter.
	_ = d.input.Close()
	_ = d.process.Wait()
}

func askAll(programs []*dialogue, moves []int) error {
	var first string
	for i, program := range programs {
		started := time.Now()
		answer, err := program.ask(connect4.FormatMoves(moves))
		program.times = append(program.times, time.Since(started))
		switch {
		case err != nil:
			return fmt.Errorf("command %d gave no answer: %w", i+1, err)
		case i == 0:
			first = answer
		case answer != first:
			return fmt.Errorf("command %d answered %q, but the first %q", i+1, answer, first)
		}
	}
	return nil
}

func reportColumns(w io.Writer, programs []*dialogue, fewest, most int) error {
	out := timing.NewTable(w, "stones"+strings.Repeat("\ttime\tratio", len(programs)))
	row := func(name string, figure func(times []time.Duration) time.Duration) {
		fmt.Fprint(out, name)
		for _, program := range programs {
			fmt.Fprintf(out, "\t%v\t%.2f", rounded(figure(program.times)), ratio(figure(program.times), figure(programs[0].times)))
		}
		fmt.Fprintln(out)
	}
	for stones := fewest; stones <= most; stones++ {
		row(fmt.Sprint(stones), func(times []time.Duration) time.Duration { return meanOfEvery(most-fewest+1, times[stones-fewest:]) })
	}
	row("mean", func(times []time.Duration) time.Duration { return meanOfEvery(1, times) })
	row("slowest", slices.Max)
	return out.Flush()
}

// meanOfEvery returns the mean of the first time and of every nth after it.
func meanOfEvery(nth int, times []time.Duration) time.Duration {
	var sum, count time.Duration
	for i := 0; i < len(times); i += nth {
		sum, count = sum+times[i], count+1
	}
	return sum / count
}
