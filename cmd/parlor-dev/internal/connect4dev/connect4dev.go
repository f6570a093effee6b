// Package connect4dev is `parlor-dev connect4`: the builder and the check of the opening book, and
// the solver's benchmarks.
package connect4dev

import "github.com/spf13/cobra"

// Command returns the command.
func Command() *cobra.Command {
	books := &cobra.Command{
		Use:     "book",
		Short:   "Build and check the opening book",
		Example: "  parlor-dev connect4 book check",
	}
	books.AddCommand(newBuild(), newCheck())

	cmd := &cobra.Command{
		Use:     "connect4",
		Short:   "Build Connect 4's opening book, and measure its solver",
		Example: "  parlor-dev connect4 bench L2_R2.txt",
	}
	cmd.AddCommand(books, newBench(), newColumns(), newBoards())
	return cmd
}
