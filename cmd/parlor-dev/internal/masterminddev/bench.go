package masterminddev

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
)

// race is one job that Parlor and a peer both do, each as a process on one thread.
type race struct {
	name  string
	args  string
	total string
}

var races = []race{
	{"knuth-4x8", "evaluate --pegs 4 --colors 8 --strategy knuth", "21230"},
	{"knuth-5x8", "evaluate --pegs 5 --colors 8 --strategy knuth", "183966"},
	{"most-parts-5x8", "evaluate --pegs 5 --colors 8 --strategy most-parts", "181834"},
	{"optimal-4x6", "tree --pegs 4 --colors 6", "5625"},
	{"optimal-4x7", "tree --pegs 4 --colors 7", "11228"},
	{"optimal-4x8", "tree --pegs 4 --colors 8", "20471"},
}

func newBench() *cobra.Command {
	var names []string
	for _, r := range races {
		names = append(names, r.name)
	}
	cmd := &cobra.Command{
		Use:   "bench [CASE...]",
		Short: "Time whole strategies on one thread, beside other solvers",
		Long: "Time whole strategies on one thread, beside other solvers. Prints the median CPU time of each\n" +
			"process, and how many times as fast Parlor is. The cases are:\n\n  " + strings.Join(names, "\n  "),
		Example:   `  parlor-dev mastermind bench optimal-4x7 --peer 'optimal-4x7=./mmstrat -r p4c7r -s optimal'`,
		Args:      cobra.OnlyValidArgs,
		ValidArgs: names,
	}
	peers := cmd.Flags().StringArray("peer", nil, "CASE=COMMAND: another solver's command line for a case, split at spaces")
	runs := cmd.Flags().Uint("runs", 3, "how often to run each")
	cmd.RunE = func(cmd *cobra.Command, chosen []string) error {
		commands := map[string][][]string{}
		for _, peer := range *peers {
			name, line, _ := strings.Cut(peer, "=")
			if !slices.Contains(names, name) || strings.TrimSpace(line) == "" {
				return fmt.Errorf("--peer %q is not CASE=COMMAND with one of the cases %s", peer, strings.Join(names, ", "))
			}
			commands[name] = append(commands[name], strings.Fields(line))
		}
		for _, r := range races {
			if len(chosen) > 0 && !slices.Contains(chosen, r.name) {
				continue
			}
			if err := r.run(cmd, commands[r.name], max(int(*runs), 1)); err != nil {
				return err
			}
		}
		return nil
	}
	cmd.AddCommand(newLatency(), newLadder(), newReview())
	return cmd
}

func (r race) run(cmd *cobra.Command, peers [][]string, runs int) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ours := append([]string{self}, strings.Fields("mastermind "+r.args+" --threads 1")...)
	entrants := append([][]string{ours}, peers...)
	times := make([]timing.Samples, len(entrants))
	// The entrants take turns, so that a change in the machine's load touches all alike.
	for range runs {
		for i, line := range entrants {
			output, took, err := timing.Process(cmd.Context(), line, nil)
			if err != nil {
				return err
			}
			if i == 0 && !strings.HasPrefix(string(output), r.total+"\t") {
				return fmt.Errorf("%s gave %q, not a total of %s", r.name, output, r.total)
			}
			times[i] = append(times[i], took)
		}
	}
	own := times[0].At(50).Seconds()
	fmt.Fprintf(cmd.OutOrStdout(), "%s\tparlor\t%.3f s\n", r.name, own)
	for i, line := range peers {
		theirs := times[i+1].At(50).Seconds()
		fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\t%.3f s\t%.1fx\n", r.name, line[0], theirs, theirs/own)
	}
	return nil
}
