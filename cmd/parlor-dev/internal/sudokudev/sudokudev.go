// Package sudokudev is `parlor-dev sudoku`: measurements of the batch solver and the generator.
package sudokudev

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

// Command returns the command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sudoku",
		Short:   "Measure the Sudoku solver and generator",
		Example: `  parlor-dev sudoku solve "$PARLOR_CORPUS/sudoku/top1465.txt"`,
	}
	cmd.AddCommand(newSolve(), newStalls(), newGenerate(), newAudit())
	return cmd
}

var difficulties = []logic.Difficulty{logic.Easy, logic.Medium, logic.Hard, logic.Expert, logic.Diabolical}

// runPeer returns what a command line prints, and the CPU time that it took.
func runPeer(ctx context.Context, line string, input []byte) ([]byte, time.Duration, error) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return nil, 0, fmt.Errorf("the peer %q has no command", line)
	}
	process := exec.CommandContext(ctx, words[0], words[1:]...)
	process.Stdin = bytes.NewReader(input)
	output, err := process.Output()
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", line, err)
	}
	return output, process.ProcessState.UserTime() + process.ProcessState.SystemTime(), nil
}
