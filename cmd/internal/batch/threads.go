package batch

import (
	"cmp"
	"fmt"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"
)

const maxThreads = 1024

// ThreadsFlag adds --threads to cmd. *threads is one a core, unless the flag gives a number above 0.
func ThreadsFlag(cmd *cobra.Command, threads *int) {
	*threads = runtime.GOMAXPROCS(0)
	cmd.Flags().Func("threads", "use `N` threads (default one a core)", func(text string) error {
		count, err := strconv.Atoi(text)
		if err != nil || count < 0 || count > maxThreads {
			return fmt.Errorf("give a number from 1 to %d, or 0 for one a core", maxThreads)
		}
		*threads = cmp.Or(count, runtime.GOMAXPROCS(0))
		return nil
	})
}
