// Package masterminddev is `parlor-dev mastermind`: the builder of the embedded strategies, and the
// engine's benchmarks.
package masterminddev

import (
	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/mastermindcmd"
)

// Command returns the command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mastermind",
		Short: "Build Mastermind's strategy trees, and measure its engine",
	}
	cmd.AddCommand(newTree(), newTable(), newBench(), mastermindcmd.Evaluate())
	return cmd
}
