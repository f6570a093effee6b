package batch

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
)

const maxThreads = 1024

// ThreadsFlag adds --threads to cmd. It leaves *threads at 0, for one a core, unless it is given.
func ThreadsFlag(cmd *cobra.Command, threads *int) {
	cmd.Flags().Var((*threadCount)(threads), "threads", "use `N` threads (default one a core)")
}

type threadCount int

func (n *threadCount) String() string { return strconv.Itoa(int(*n)) }
func (n *threadCount) Type() string   { return "int" }

func (n *threadCount) Set(text string) error {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 || count > maxThreads {
		return fmt.Errorf("give a number from 1 to %d, or 0 for one a core", maxThreads)
	}
	*n = threadCount(count)
	return nil
}
