package masterminddev

import (
	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/internal/mastermindcmd"
	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
)

func newTable() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table",
		Short: "Print the values of the early positions, by which guesses are graded",
		Example: `  parlor-dev mastermind table --preset medium > 4x8.txt
  parlor-dev mastermind table --preset hard --rows 1 --width 4 > 5x8.txt`,
		Args: cobra.NoArgs,
	}
	readShape := mastermindcmd.ShapeFlags(cmd)
	rows := cmd.Flags().Uint8("rows", 2, "cover the positions after up to so many rows")
	width := cmd.Flags().String("width", "all", `the guesses to try in each position; "all" proves the values`)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		space, err := searchableSpace(readShape)
		if err != nil {
			return err
		}
		widths, err := parseWidths([]string{*width})
		if err != nil {
			return err
		}
		return strategy.WriteTable(cmd.Context(), cmd.OutOrStdout(), space, int(*rows), widths[0])
	}
	return cmd
}
