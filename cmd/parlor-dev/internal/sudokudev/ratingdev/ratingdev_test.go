package ratingdev

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/parlor-dev/internal/testset"
	"github.com/parlor/parlor/internal/corpus"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/logic"
)

func TestRatingsAgreeWithSudokuExplainer(t *testing.T) {
	set, err := testset.Read(corpus.Path(t, "sudoku/rated.tsv"), 0, parseRated)
	require.NoError(t, err)
	if testing.Short() {
		t.Skip("explains 2,002 puzzles")
	}

	a, err := compare(t.Context(), set)

	require.NoError(t, err)
	assert.GreaterOrEqual(t, a.samePatternRating.fraction(), 0.95)
	assert.GreaterOrEqual(t, a.sameDifficulty.fraction(), 0.95)
	assert.GreaterOrEqual(t, a.rankCorrelation, 0.97)
	assert.Equal(t, 1.0, a.soundSteps.fraction())
}

func TestRankCorrelation(t *testing.T) {
	assert.InDelta(t, 1, spearman([]logic.Rating{10, 20, 90}, []logic.Rating{12, 15, 17}), 1e-9)
	assert.InDelta(t, -1, spearman([]logic.Rating{10, 20, 90}, []logic.Rating{17, 15, 12}), 1e-9)
	// Ranks 1, 2.5, 2.5, 4 against 1, 2, 3, 4.
	assert.InDelta(t, 0.9487, spearman([]logic.Rating{10, 20, 20, 30}, []logic.Rating{10, 20, 30, 40}), 1e-4)
}

func TestAStepAgainstTheAnswerIsCaught(t *testing.T) {
	answer := sudoku.Grid{0: 5}
	right, wrong := []logic.Candidate{{Cell: 0, Digit: 5}}, []logic.Candidate{{Cell: 0, Digit: 6}}

	assert.True(t, isSound(logic.Step{Placements: right, Removals: wrong}, answer))
	assert.False(t, isSound(logic.Step{Removals: right}, answer))
	assert.False(t, isSound(logic.Step{Placements: wrong}, answer))
}

const easy = "..6.1.5..5......7..7..2......1....98.5......2..82.4..79.....4.5..26...3....1..2.."

func run(t *testing.T, command, content string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rated.tsv")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return execute(t, command, path)
}

func execute(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	cmd := Command()
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func TestAgreementCountsADifferentRating(t *testing.T) {
	out, err := run(t, "agreement", "\ufeff"+easy+"\t1.2\r\n\r\n"+easy+"\t3.0\r\n")

	require.NoError(t, err)
	assert.Contains(t, out, "same rating\t1 of 2\t50.0%")
	assert.Contains(t, out, "same difficulty\t1 of 2\t50.0%")
}

func TestSpeedRunsWithoutAPeer(t *testing.T) {
	out, err := run(t, "speed", easy+"\t1.2\n")

	require.NoError(t, err)
	assert.Regexp(t, `1\.0-2\.3\t1\t\S+\t-\t-\n$`, out)
}

func TestLatencyHasALineForEachDifficulty(t *testing.T) {
	out, err := execute(t, "latency", "--calls", "2")

	require.NoError(t, err)
	assert.Regexp(t, `^(\w+\tp50 \d.*\n){5}$`, out)
}

func TestABadLineIsNamed(t *testing.T) {
	_, err := run(t, "agreement", easy+"\t1.2\n"+easy+"\thard\n")

	assert.ErrorContains(t, err, `line 2: "hard" is not a rating`)
}
