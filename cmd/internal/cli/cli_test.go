package cli

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// execute runs a small tree whose one leaf prints its flag.
func execute(line string) (string, error) {
	solve := &cobra.Command{Use: "solve", Example: "  parlor game solve\n  parlor game solve --rate-limit 1", PreRunE: FromEnvironment}
	limit := solve.Flags().Int("rate-limit", 7, "")
	solve.Run = func(cmd *cobra.Command, _ []string) { cmd.Print(*limit) }
	group, root := &cobra.Command{Use: "game"}, &cobra.Command{Use: "parlor"}
	group.AddCommand(solve)
	root.AddCommand(group)

	var out strings.Builder
	root.SetOut(&out)
	root.SetArgs(strings.Fields(line))
	complete(root)
	err := root.Execute()
	return out.String(), err
}

func TestAMistypedCommandFailsByName(t *testing.T) {
	for line, want := range map[string]string{
		"gaem":             `unknown command "gaem"`,
		"game slove":       `"parlor game" has no command "slove"; it has solve`,
		"completion csh":   `has no command "csh"`,
		"game solve --raw": "unknown flag: --raw; see parlor game solve --help",
	} {
		_, err := execute(line)
		assert.ErrorContains(t, err, want)
	}
}

func TestCommandsThatEveryProgramHas(t *testing.T) {
	for line, want := range map[string]string{
		"version":                runtime.Version() + " " + runtime.GOOS,
		"--version":              runtime.Version() + " " + runtime.GOOS,
		"game":                   "Examples:\n  parlor game solve\n\n",
		"completion fish --help": "Examples:\n  parlor completion fish | source",
		"completion bash":        "complete -o default -F __start_parlor parlor",
	} {
		out, err := execute(line)
		require.NoError(t, err)
		assert.Contains(t, out, want)
	}
}

func TestAFlagBeatsItsVariableWhichBeatsTheDefault(t *testing.T) {
	for _, c := range []struct{ variable, flag, want string }{{"", "", "7"}, {"0", "", "0"}, {"many", "--rate-limit 3", "3"}} {
		t.Setenv("PARLOR_RATE_LIMIT", c.variable)
		out, err := execute("game solve " + c.flag)
		require.NoError(t, err)
		assert.Equal(t, c.want, out)
	}
	_, err := execute("game solve")
	assert.ErrorContains(t, err, `PARLOR_RATE_LIMIT: invalid argument "many"`)
}

func TestVersionAndHelpHaveNoVariables(t *testing.T) {
	t.Setenv("PARLOR_VERSION", "1.2.0")
	t.Setenv("PARLOR_HELP", "me")
	server := &cobra.Command{Use: "parlor-memory", PreRunE: FromEnvironment, Run: func(*cobra.Command, []string) {}}
	server.SetArgs([]string{})
	complete(server)
	assert.NoError(t, server.Execute())
}

func TestOutputThatCannotBeWrittenFailsAnyCommand(t *testing.T) {
	readOnly, err := os.Open(os.DevNull)
	require.NoError(t, err)
	defer readOnly.Close()
	for _, line := range []string{"careless", "endless", "--help", "help careless", "--version", "version", "completion bash", "completion"} {
		root := &cobra.Command{Use: "parlor"}
		root.AddCommand(
			&cobra.Command{Use: "careless", Run: func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "done") }},
			&cobra.Command{Use: "endless", Run: func(cmd *cobra.Command, _ []string) {
				for cmd.Context().Err() == nil {
					fmt.Fprintln(cmd.OutOrStdout(), "more")
				}
			}},
		)
		root.SetArgs(strings.Fields(line))
		assert.ErrorContains(t, run(t.Context(), root, readOnly), "the output could not be written", line)
	}
}
