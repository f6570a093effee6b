// Package mastermindcmd is `parlor mastermind`: the engine's strategies, and advice at the table.
package mastermindcmd

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
)

// Command returns the command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mastermind",
		Short: "Evaluate Mastermind strategies, or get help with a game",
		Example: `  parlor mastermind evaluate --pegs 4 --colors 6 --strategy knuth
  parlor mastermind assist --preset classic`,
	}
	cmd.AddCommand(Evaluate(), newAssist())
	return cmd
}

// ShapeFlags adds the flags that choose a shape, and returns a function that reads them.
func ShapeFlags(cmd *cobra.Command) func() (mastermind.Shape, error) {
	presets := strings.Join(slices.Sorted(maps.Keys(mastermind.Presets)), ", ")
	flags := cmd.Flags()
	preset := flags.String("preset", "medium", "named settings: "+presets)
	pegs := flags.Int("pegs", 0, "pegs in a code, 2 to 8 (default: the preset's)")
	colors := flags.Int("colors", 0, "colors, 2 to 12 (default: the preset's)")
	noDuplicates := flags.Bool("no-duplicates", false, "no color twice in a secret or a guess (default: the preset's)")

	return func() (mastermind.Shape, error) {
		settings, ok := mastermind.Presets[strings.ReplaceAll(strings.ToLower(*preset), "_", "-")]
		if !ok {
			return mastermind.Shape{}, fmt.Errorf("there is no preset %q: use one of %s", *preset, presets)
		}
		shape := settings.Shape
		if flags.Changed("pegs") {
			shape.Pegs = *pegs
		}
		if flags.Changed("colors") {
			shape.Colors = *colors
		}
		if flags.Changed("no-duplicates") {
			shape.NoDuplicates = *noDuplicates
		}
		return shape, shape.Validate()
	}
}

func strategyFlag(cmd *cobra.Command) func() (breaker.Strategy, error) {
	name := cmd.Flags().String("strategy", "best", "knuth, most-parts or best")
	return func() (breaker.Strategy, error) { return breaker.ParseStrategy(*name) }
}
