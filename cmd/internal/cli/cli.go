// Package cli holds what every Parlor command does alike: help, version, signals, errors and the exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"
)

// ErrReported ends a command with status 1 and no message, for failures already on stderr.
var ErrReported = errors.New("failures were reported")

// Main runs root until it returns, and exits with status 1 if it fails or its output cannot be
// written. An interrupt cancels the command's context; a second one kills the process.
func Main(root *cobra.Command) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)

	err := run(ctx, root, os.Stdout)
	if err == nil {
		return
	}
	if !errors.Is(err, ErrReported) {
		fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
	}
	os.Exit(1)
}

// run watches every write to stdout, so that no command has to check its own: the first one that
// fails cancels the command, and becomes its error.
func run(ctx context.Context, root *cobra.Command, stdout file) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	out := &output{file: stdout, cancel: cancel}
	root.SetOut(out)
	complete(root)

	err := root.ExecuteContext(ctx)
	if failure := out.failure.Load(); failure != nil {
		return fmt.Errorf("the output could not be written: %w", *failure)
	}
	return err
}

// file is as much of an os.File as it takes to drive a terminal.
type file interface {
	io.ReadWriteCloser
	Fd() uintptr
}

type output struct {
	file
	cancel  context.CancelFunc
	failure atomic.Pointer[error]
}

func (o *output) Write(p []byte) (int, error) {
	n, err := o.file.Write(p)
	if err != nil {
		o.failure.CompareAndSwap(nil, new(err))
		o.cancel()
	}
	return n, err
}
