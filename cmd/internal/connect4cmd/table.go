package connect4cmd

import (
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/internal/engine/connect4/solver"
)

const minTableMiB, maxTableMiB = solver.MinTableBytes >> 20, min(64<<10, math.MaxInt>>20)

// TableFlag adds --table-mb to cmd, and returns a function that reads it in bytes.
func TableFlag(cmd *cobra.Command, defaultMiB int) (bytes func() int) {
	size := defaultMiB
	cmd.Flags().Func("table-mb", fmt.Sprintf("size of the solver's table in `MiB` (default %d)", defaultMiB), func(text string) (err error) {
		if size, err = strconv.Atoi(text); err != nil || size < minTableMiB || size > maxTableMiB {
			return fmt.Errorf("give a number from %d to %d", minTableMiB, maxTableMiB)
		}
		return nil
	})
	return func() int { return size << 20 }
}
