package batch

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/internal/cli"
)

// halving prints half of each even number, and fails on an odd one after starting its line.
func halving(threads, chunk int) Job[int] {
	return Job[int]{
		Noun: "numbers", Read: Lines(strconv.Atoi), Threads: threads, Chunk: chunk,
		NewWorker: func() Worker[int] {
			return Each(func(_ context.Context, n int, out *bytes.Buffer) error {
				fmt.Fprintln(out, n/2)
				if n%2 == 1 {
					return fmt.Errorf("%d is odd", n)
				}
				return nil
			})
		},
	}
}

func command(ctx context.Context, in io.Reader) (cmd *cobra.Command, stdout, stderr *bytes.Buffer) {
	cmd, stdout, stderr = &cobra.Command{}, &bytes.Buffer{}, &bytes.Buffer{}
	cmd.SetContext(ctx)
	cmd.SetIn(in)
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	return cmd, stdout, stderr
}

func TestResultsKeepInputOrder(t *testing.T) {
	var in, want strings.Builder
	for n := range 5000 {
		fmt.Fprintln(&in, 2*n)
		fmt.Fprintln(&want, n)
	}
	path := filepath.Join(t.TempDir(), "numbers.txt")
	require.NoError(t, os.WriteFile(path, []byte(in.String()), 0o600))

	for _, job := range []Job[int]{halving(1, 0), halving(7, 0), halving(3, 64), halving(0, 4096)} {
		for _, args := range [][]string{nil, {"-"}, {path}} {
			cmd, stdout, stderr := command(t.Context(), strings.NewReader(in.String()))
			require.NoError(t, Run(cmd, args, job))
			assert.Equal(t, want.String(), stdout.String())
			assert.Empty(t, stderr.String())
		}
	}
}

func TestBadItemsAreReportedAndTheRestDone(t *testing.T) {
	cmd, stdout, stderr := command(t.Context(), strings.NewReader("\ufeff# numbers\r\n2\r\n\r\n3\r\nx\r\n 8 "))
	require.ErrorIs(t, Run(cmd, nil, halving(2, 16)), cli.ErrReported)
	assert.Equal(t, "1\n4\n", stdout.String())
	assert.Regexp(t, `^line 4: 3 is odd\nline 5: .*"x".*\n$`, stderr.String())
}

func TestUnreadableInputIsAnError(t *testing.T) {
	cmd, stdout, stderr := command(t.Context(), io.MultiReader(strings.NewReader("2\n4\n"), iotest.ErrReader(errors.New("disk on fire"))))
	require.ErrorIs(t, Run(cmd, []string{filepath.Join(t.TempDir(), "absent")}, halving(1, 1)), os.ErrNotExist)
	require.ErrorContains(t, Run(cmd, []string{t.TempDir()}, halving(1, 1)), "is a folder")
	require.ErrorIs(t, Run(cmd, nil, halving(1, 1)), cli.ErrReported)
	assert.Equal(t, "1\n2\n", stdout.String())
	assert.Equal(t, "line 3: disk on fire\n", stderr.String())
}

func TestAPipeIsAnsweredLineByLineUntilInterrupted(t *testing.T) {
	questions, ask := io.Pipe()
	answers, answer := io.Pipe()
	defer func() { assert.NoError(t, ask.Close()) }()
	ctx, interrupt := context.WithCancel(t.Context())
	cmd, _, _ := command(ctx, questions)
	cmd.SetOut(answer)
	ended := make(chan error)
	go func() { ended <- Run(cmd, nil, halving(2, 1000)) }()

	replies := bufio.NewScanner(answers)
	for n := range 3 {
		fmt.Fprintln(ask, 2*n)
		require.True(t, replies.Scan())
		assert.Equal(t, strconv.Itoa(n), replies.Text())
	}
	interrupt()
	require.ErrorIs(t, <-ended, ErrInterrupted)
}

type endlessTwos struct{}

func (endlessTwos) Read(p []byte) (int, error) { return copy(p, "2\n"), nil }

func TestAClosedOutputEndsEndlessInput(t *testing.T) {
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	cmd, _, _ := command(t.Context(), endlessTwos{})
	cmd.SetOut(writer)
	require.ErrorIs(t, Run(cmd, nil, halving(2, 8)), io.ErrClosedPipe)
}

func TestProgressAppearsOnlyOnLongRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cmd, _, screen := command(t.Context(), nil)
		progress := NewProgress(cmd, "puzzles", 400)
		assert.Nil(t, progress.screen, "a buffer is no terminal")
		progress.screen = screen

		progress.Add(50)
		assert.Empty(t, screen.String())
		time.Sleep(2 * time.Second)
		progress.Add(50)
		progress.Clear()
		const line = "100 puzzles, 50 a second, 25%"
		assert.Equal(t, "\r"+line+"\r"+strings.Repeat(" ", len(line))+"\r", screen.String())
	})
}

func TestThreadsFlagRefusesNonsense(t *testing.T) {
	var threads int
	cmd := &cobra.Command{}
	ThreadsFlag(cmd, &threads)
	for _, bad := range []string{"-1", "two", "100000"} {
		require.ErrorContains(t, cmd.Flags().Set("threads", bad), "from 1 to 1024")
	}
	require.NoError(t, cmd.Flags().Set("threads", "3"))
	assert.Equal(t, 3, threads)
}
