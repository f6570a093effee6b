// Parlor-dev measures Parlor and rebuilds its embedded tables. It is for contributors: it is in no
// release, and its flags may change.
package main

import (
	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/connect4dev"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/connect4dev/aidev"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/loaddev"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/masterminddev"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/playersdev"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/sudokudev"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/sudokudev/ratingdev"
)

func main() {
	root := &cobra.Command{
		Use:   "parlor-dev",
		Short: "Benchmarks and table builders for Parlor's contributors",
	}
	root.AddCommand(
		loaddev.Command(),
		masterminddev.Command(),
		connect4dev.Command(),
		aidev.Command(),
		sudokudev.Command(),
		ratingdev.Command(),
		playersdev.Command(),
	)
	cli.Main(root)
}
