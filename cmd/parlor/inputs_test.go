package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/cmd/internal/connect4cmd"
	"github.com/parlor/parlor/cmd/internal/sudokucmd"
)

// Each row of expected.tsv has a file, a command, and either "reads" with the first field of each
// line of output, or "refuses" with a pattern that the one message matches.
func TestAwkwardFilesAreReadRightOrRefusedByName(t *testing.T) {
	const folder = "testdata/inputs"
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	require.NoError(t, err)
	for row := range strings.Lines(string(table)) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		file, command, verdict, want := fields[0], fields[1], fields[2], fields[3]
		t.Run(file, func(t *testing.T) {
			var stdout, stderr strings.Builder
			root := &cobra.Command{SilenceUsage: true, SilenceErrors: true}
			root.AddCommand(sudokucmd.Command(), connect4cmd.Command())
			root.SetArgs(append(strings.Fields(command), filepath.Join(folder, file)))
			root.SetOut(&stdout)
			root.SetErr(&stderr)
			err := root.ExecuteContext(t.Context())
			if verdict == "refuses" {
				assert.ErrorIs(t, err, cli.ErrReported)
				assert.Regexp(t, want, stderr.String())
				assert.Equal(t, 1, strings.Count(stderr.String(), "\n"), stderr.String())
				return
			}
			require.NoError(t, err, stderr.String())
			var read []string
			for line := range strings.Lines(stdout.String()) {
				read = append(read, strings.Fields(line)[0])
			}
			assert.Equal(t, strings.Fields(want), read)
		})
	}
}
