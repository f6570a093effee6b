// Package connect4cmd is `parlor connect4`: the solver on files, with no server.
package connect4cmd

import "github.com/spf13/cobra"

// Command returns the command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "connect4",
		Short:   "Solve Connect 4 positions",
		Example: "  echo 4453 | parlor connect4 solve --each-column",
	}
	cmd.AddCommand(newSolve())
	return cmd
}
