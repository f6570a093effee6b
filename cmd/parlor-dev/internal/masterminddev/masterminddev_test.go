package masterminddev

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/strategy"
	"github.com/parlor/parlor/internal/engine/mastermind/tally"
)

func run(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	cmd := Command()
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	require.NoError(t, cmd.ExecuteContext(t.Context()))
	return out.String()
}

func TestTreeResumesAndWritesABook(t *testing.T) {
	book, checkpoint := filepath.Join(t.TempDir(), "3x8.txt"), filepath.Join(t.TempDir(), "3x8.json")
	build := func(widths string) string {
		return run(t, "tree", "--preset", "easy", "--widths", widths, "--out", book, "--checkpoint", checkpoint)
	}
	assert.Contains(t, build("1"), "\tunproved")
	assert.Regexp(t, `^2359\t.*\toptimal\n$`, build("all"))
	assert.Contains(t, build("1"), "\toptimal", "the checkpoint keeps the proof")

	text, err := os.ReadFile(book)
	require.NoError(t, err)
	parsed, err := strategy.ParseBook(tally.NewSpace(mastermind.Easy.Shape), string(text))
	require.NoError(t, err)
	assert.Equal(t, 2359, parsed.Totals().Guesses)
}

func TestBenchmarksPrintALineForEachCase(t *testing.T) {
	assert.Equal(t, 5, strings.Count(run(t, "bench", "bots", "--preset", "easy", "--games", "4"), "guesses alone"))
	assert.Equal(t, 5, strings.Count(run(t, "bench", "review", "--preset", "easy", "--games", "2"), "100.0% exact"))
	assert.Equal(t, 9, strings.Count(run(t, "bench", "suggest", "--boards", "3", "--time-limit", "1ms"), "p99"))
}

func TestTablePrintsALineForEachLargePosition(t *testing.T) {
	assert.Contains(t, run(t, "table", "--preset", "classic", "--rows", "1"), " 0000:0,0\n")
}
