package loaddev

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/internal/cli"
)

// TestMain lets the commands start this binary as their server.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "load" {
		root := &cobra.Command{}
		root.AddCommand(Command())
		cli.Main(root)
		return
	}
	m.Run()
}

func TestEachCommandPrintsItsTable(t *testing.T) {
	for line, want := range map[string]string{
		"calls":                           `(?m)^move by REST +\d+ .* ms +\d+\.\d\d +move$`,
		"stored --few 100 --many 200":     `(?m)^list, 200 stored +\d+ `,
		"watchers --count 20":             `(?m)^20 +\d`,
		"watchers --count 20 --rest":      `(?m)^20 +\d`,
		"greedy --calls 1 --only Analyze": `(?m)^Analyze +Sudoku deal +\S+s +\S+s `,
		"backlog --results 50 --games 1":  `(?m)^deadline +50 +\d`,
		"episodes":                        `(?m)^Sudoku by WebSocket +\d+ .* \d+\.\d\d$`,
		"episodes --open 20":              `(?m)^Sudoku by WebSocket +20 +\S+ KB`,
		"soak --pause 0":                  `(?m)^1\t\d+\t`,
	} {
		t.Run(line, func(t *testing.T) {
			var out strings.Builder
			cmd := Command()
			cmd.SetArgs(strings.Fields(line + " --callers 4 --rounds 1 --duration 50ms"))
			cmd.SetOut(&out)
			cmd.SetErr(io.Discard)
			require.NoError(t, cmd.ExecuteContext(t.Context()))
			assert.Regexp(t, want, out.String())
		})
	}
}
