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
	size := tableMiB(defaultMiB)
	cmd.Flags().Var(&size, "table-mb", "size of the solver's table in `MiB`")
	return func() int { return int(size) << 20 }
}

type tableMiB int

func (n *tableMiB) String() string { return strconv.Itoa(int(*n)) }
func (n *tableMiB) Type() string   { return "int" }

func (n *tableMiB) Set(text string) error {
	size, err := strconv.Atoi(text)
	if err != nil || size < minTableMiB || size > maxTableMiB {
		return fmt.Errorf("give a number from %d to %d", minTableMiB, maxTableMiB)
	}
	*n = tableMiB(size)
	return nil
}
