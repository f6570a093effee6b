package sudokudev

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/generator"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

// TestMain lets this program be a peer, which gives every line the count in its last argument.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "peer" {
		input, _ := io.ReadAll(os.Stdin)
		for line := range bytes.Lines(input) {
			fmt.Printf("%s\t%s\n", bytes.TrimSpace(line), os.Args[2])
		}
		return
	}
	m.Run()
}

func run(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	cmd := Command()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func TestARaceChecksThePeersCounts(t *testing.T) {
	set := filepath.Join(t.TempDir(), "set.txt")
	require.NoError(t, os.WriteFile(set, []byte(sudoku.Grid{1, 2}.String()), 0o600))

	out, err := run(t, "solve", set, "--length=0", "--runs=1", "--peer", os.Args[0]+" peer 2")
	require.NoError(t, err)
	assert.Contains(t, out, "1 grids: 0 with no solution, 0 with one, 1 with several\n")
	assert.Contains(t, out, "\tplain\n")

	_, err = run(t, "solve", set, "--length=0", "--runs=1", "--peer", os.Args[0]+" peer 1")
	assert.ErrorContains(t, err, "different counts")
}

func TestAPeerMustPrintItsPuzzles(t *testing.T) {
	_, err := run(t, "generate", "--length=1ms", "--peer", "easy="+os.Args[0]+" peer {count}")
	assert.ErrorContains(t, err, "printed 0 lines for 1 puzzles")
}

func TestEachMeasurementReachesItsLastCase(t *testing.T) {
	for want, args := range map[string][]string{
		"blank\tplain\t1 grids": {"stalls", "--grids=40"},
		"diabolical\t2 sound":   {"audit", "--count=2"},
	} {
		out, err := run(t, args...)
		require.NoError(t, err)
		assert.Contains(t, out, want)
	}
}

func TestTheAuditCatchesPlantedFaults(t *testing.T) {
	sound, err := generator.Generate(t.Context(), generator.Spec{Difficulty: logic.Hard}, chance.FromInt(1), 0)
	require.NoError(t, err)
	loose, misrated := sound, sound
	loose.Problem = sudoku.Grid{}
	misrated.Rating++

	seen := map[sudoku.Grid]bool{}
	assert.ErrorContains(t, audit(t.Context(), loose, logic.Hard, seen), "the one answer")
	assert.ErrorContains(t, audit(t.Context(), misrated, logic.Hard, seen), "is rated")
	assert.ErrorContains(t, audit(t.Context(), sound, logic.Easy, seen), "is rated")
	assert.NoError(t, audit(t.Context(), sound, logic.Hard, seen))
	assert.ErrorContains(t, audit(t.Context(), sound, logic.Hard, seen), "earlier puzzle")
}
