package connect4dev

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/testset"
	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/book"
	"github.com/parlor/parlor/internal/engine/connect4/solver"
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
	out, err := run(t.Context(), "bench", "--table-mb=4", "--paths", "--threads=2", "--first=2", set)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)2 right.*\nparlor .*\n2 threads `, out)
	for _, path := range solver.Paths()[1:] {
		assert.Contains(t, out, "\n"+string(path)+" ")
	}

	_, err = run(t.Context(), "bench", "--table-mb=4", set)
	assert.ErrorContains(t, err, "121212 got the score 18, not 17")
	_, err = run(t.Context(), "bench", write(t, []byte("\n4453\n")))
	assert.ErrorContains(t, err, `line 2: "4453" is not moves and a score`)
}

func TestAPeersAnswersAreChecked(t *testing.T) {
	set := []testset.Scored{{Written: "44", Score: 1}, {Written: "4", Score: -1}}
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

func TestColumnsTimesCommandsThatAnswerAlike(t *testing.T) {
	if _, err := exec.LookPath("sed"); err != nil {
		t.Skip(err)
	}
	out, err := run(t.Context(), "columns", "--fewest=0", "--most=1", "--count=4", "cat", "cat")
	require.NoError(t, err)
	assert.Regexp(t, `^stones.*\n0 .* 1\.00 .*\n1 .*\nmean .*\nslowest .*\n$`, out)

	_, err = run(t.Context(), "columns", "cat", "sed -u s/^/x/")
	assert.ErrorContains(t, err, `command 2 answered "x`)
	_, err = run(t.Context(), "columns", "--most=42", "cat")
	assert.ErrorContains(t, err, "from 0 to 41")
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
	_, err := run(ctx, "book", "build", "--table-mb=4", file)
	require.ErrorContains(t, err, "run the same command to go on")
	kept, err := readBook(file)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(book.Default().Bytes(), kept.Bytes()))
}

func TestBuildLeavesAnotherKindOfFileAlone(t *testing.T) {
	file := write(t, []byte("notes"))
	_, err := run(t.Context(), "book", "build", file)
	require.ErrorContains(t, err, "not a Connect 4 book")
	content, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, "notes", string(content))
}

func smallBook(t *testing.T) []byte {
	plan := book.Plan{Size: connect4.Size{Columns: 4, Rows: 4}, LineStones: 1, ScoreStones: 2}
	builder, err := book.NewBuilder(plan, book.Empty(plan), solver.New(0), 1)
	require.NoError(t, err)
	require.NoError(t, builder.Run(t.Context()))
	return builder.Book().Bytes()
}

func TestCheckCountsTheLayersAndSavesItsSample(t *testing.T) {
	sample := filepath.Join(t.TempDir(), "sample")
	out, err := run(t.Context(), "book", "check", "--sample=3", "--save", sample, write(t, smallBook(t)))
	require.NoError(t, err)
	assert.Equal(t, "stones\tinner\touter\tmissing\n0\t1\t0\t0\n1\t2\t0\t0\n2\t0\t8\t0\nsolved again\t3\n", out)
	saved, err := os.ReadFile(sample)
	require.NoError(t, err)
	assert.Regexp(t, `^(\d\d -?\d\n){3}$`, string(saved))
}

func TestCheckFailsOnAWrongEntry(t *testing.T) {
	content := smallBook(t)
	content[bytes.IndexByte(content, '\n')+4] += 7 // the high byte of the first word, which starts with the empty board
	_, err := run(t.Context(), "book", "check", "--sample=0", write(t, content))
	assert.ErrorContains(t, err, "the position - has the score 1")
}
