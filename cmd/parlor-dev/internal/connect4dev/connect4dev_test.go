package connect4dev

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4/book"
)

func run(ctx context.Context, args ...string) (string, error) {
	var out bytes.Buffer
	cmd := Command()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.ExecuteContext(ctx)
	return out.String(), err
}

func write(t *testing.T, content []byte) string {
	name := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(name, content, 0o600))
	return name
}

func TestBenchChecksEveryScore(t *testing.T) {
	set := write(t, []byte("226744515337 7\n121212 18\n121212 17\n"))
	out, err := run(t.Context(), "bench", "--table-mb=4", "--portable", "--threads=2", "--first=2", set)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)2 right.*\nparlor .*\n2 threads .*\nportable `, out)

	_, err = run(t.Context(), "bench", "--table-mb=4", set)
	assert.ErrorContains(t, err, "121212 got the score 18, not 17")
	_, err = run(t.Context(), "bench", write(t, []byte("\n4453\n")))
	assert.ErrorContains(t, err, `line 2: "4453" is not moves and a score`)
}

func TestAPeersAnswersAreChecked(t *testing.T) {
	set := []sample{{moves: "44", score: 1}, {moves: "4", score: -1}}
	for output, want := range map[string]time.Duration{"44 1\n4\t-1 more\n": time.Hour, "44 1\n4 -1\ncpu 0.25\n": time.Second / 4} {
		spent, err := readAnswers(output, set, time.Hour)
		require.NoError(t, err)
		assert.Equal(t, want, spent)
	}
	for output, want := range map[string]string{"44 1\n": "only 1 of 2", "44 1\n4 0": "score 0, not -1", "44 1\n5 -1": `answered 4 with "5 -1"`} {
		_, err := readAnswers(output, set, 0)
		assert.ErrorContains(t, err, want)
	}
}

func TestBoardsPrintsTheirScores(t *testing.T) {
	out, err := run(t.Context(), "boards", "--cells=24", "--table-mb=4")
	require.NoError(t, err)
	assert.Contains(t, out, "\n6x4\t-1\t")
	assert.NotContains(t, out, "5x5")
}

func TestAnInterruptedBuildKeepsItsFile(t *testing.T) {
	file := write(t, book.Default().Bytes())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := run(ctx, "book", "build", "--scores=2", "--table-mb=4", file)
	require.ErrorContains(t, err, "run the same command to go on")
	kept, err := readBook(file)
	require.NoError(t, err)
	assert.Equal(t, book.Default().Len(), kept.Len())
}

func TestBuildLeavesAnotherKindOfFileAlone(t *testing.T) {
	file := write(t, []byte("notes"))
	_, err := run(t.Context(), "book", "build", file)
	require.ErrorContains(t, err, "not a Connect 4 book")
	content, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, "notes", string(content))
}

func TestCheckFailsOnAWrongEntry(t *testing.T) {
	content := book.Default().Bytes()
	content[bytes.IndexByte(content, '\n')+8] ^= 0x10 // the score of the first entry, the empty board
	_, err := run(t.Context(), "book", "check", "--sample=0", write(t, content))
	assert.ErrorContains(t, err, "the position - has the score 0")
}
