// Parlor serves and plays Mastermind, Memory, Connect 4 and Sudoku, and runs their engines on files.
package main

import (
	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/backupcmd"
	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/cmd/internal/connect4cmd"
	"github.com/parlor/parlor/cmd/internal/keyscmd"
	"github.com/parlor/parlor/cmd/internal/mastermindcmd"
	"github.com/parlor/parlor/cmd/internal/mcpcmd"
	"github.com/parlor/parlor/cmd/internal/playcmd"
	"github.com/parlor/parlor/cmd/internal/servecmd"
	"github.com/parlor/parlor/cmd/internal/sudokucmd"
)

func main() {
	root := &cobra.Command{
		Use:   "parlor",
		Short: "A backend for Mastermind, Memory, Connect 4 and Sudoku",
	}
	root.AddCommand(
		servecmd.Command(),
		playcmd.Command(),
		mcpcmd.Command(),
		keyscmd.Token(),
		keyscmd.Keys(),
		backupcmd.Command(),
		mastermindcmd.Command(),
		connect4cmd.Command(),
		sudokucmd.Command(),
	)
	cli.Main(root)
}
