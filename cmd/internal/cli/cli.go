// Package cli holds what every Parlor command does alike: help, version, signals, errors and the exit status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// ErrReported ends a command with status 1 and no message, for failures already on stderr.
var ErrReported = errors.New("failures were reported")

// Main runs root until it returns, and exits with status 1 if it fails. An interrupt cancels the
// command's context; a second one kills the process.
func Main(root *cobra.Command) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)

	complete(root)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return
	}
	if !errors.Is(err, ErrReported) {
		fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
	}
	os.Exit(1)
}
