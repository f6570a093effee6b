// Package timing sums up and lays out the times that a benchmark has measured, and times other programs.
package timing

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// Samples are the times that runs or calls took.
type Samples []time.Duration

// Since adds the time from start until now.
func (s *Samples) Since(start time.Time) { *s = append(*s, time.Since(start)) }

// At returns a percentile, by nearest rank, of at least one sample.
func (s Samples) At(percent int) time.Duration {
	return slices.Sorted(slices.Values(s))[(len(s)*percent+99)/100-1]
}

func (s Samples) String() string {
	if len(s) == 0 {
		return "no calls"
	}
	at := func(percent int) time.Duration { return s.At(percent).Round(time.Microsecond) }
	return fmt.Sprintf("p50 %v, p95 %v, p99 %v, max %v", at(50), at(95), at(99), at(100))
}

// NewTable returns a writer that lines up cells between tabs, and prints them when it is flushed.
func NewTable(out io.Writer, header string) *tabwriter.Writer {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, header)
	return table
}

// Process runs a command on an input, and returns what it prints and the CPU time that it took.
func Process(ctx context.Context, command []string, input []byte) ([]byte, time.Duration, error) {
	if len(command) == 0 {
		return nil, 0, errors.New("a peer has no command")
	}
	var complaints bytes.Buffer
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stdin, process.Stderr = bytes.NewReader(input), &complaints
	output, err := process.Output()
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w %.500s", strings.Join(command, " "), err, &complaints)
	}
	return output, process.ProcessState.UserTime() + process.ProcessState.SystemTime(), nil
}
