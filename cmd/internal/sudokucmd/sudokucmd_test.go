package sudokucmd

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/internal/batch"
	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
)

const (
	puzzle = "...6.81...4...5...5..49..6..19......4.59.....2...........8.6.946782...5..9.1....."
	answer = "937628145846715932521493867719364528485972613263581479152836794678249351394157286"
	// beyond is Arto Inkala's puzzle of 2012.
	beyond = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
)

var (
	blank    = sudoku.Grid{}.String()
	conflict = sudoku.Grid{1, 1}.String()
	// mixed has one solution, none and several.
	mixed = puzzle + "\n" + conflict + "\n" + blank + "\n"
)

func runIn(ctx context.Context, input string, args ...string) (stdout, stderr string, err error) {
	var out, errs bytes.Buffer
	cmd := Command()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(args)
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&out)
	cmd.SetErr(&errs)
	err = cmd.ExecuteContext(ctx)
	return out.String(), errs.String(), err
}

// run returns the output of a command that must succeed in silence.
func run(t *testing.T, input, line string) string {
	t.Helper()
	stdout, stderr, err := runIn(t.Context(), input, strings.Fields(line)...)
	require.NoError(t, err, line)
	require.Empty(t, stderr, line)
	return stdout
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func TestSolveInEachFormat(t *testing.T) {
	objects := []string{
		`{"puzzle":"` + puzzle + `","solutionCount":1,"answer":"` + answer + `"}`,
		`{"puzzle":"` + conflict + `","solutionCount":0,"answer":null}`,
		`{"puzzle":"` + blank + `","solutionCount":2,"answer":null}`,
	}
	for format, want := range map[string]string{
		"lines": puzzle + "\t1\t" + answer + "\n" + conflict + "\t0\t-\n" + blank + "\t2\t-\n",
		"csv":   "puzzle,solution_count,answer\n" + puzzle + ",1," + answer + "\n" + conflict + ",0,\n" + blank + ",2,\n",
		"jsonl": strings.Join(objects, "\n") + "\n",
		"JSON":  "[\n" + strings.Join(objects, ",\n") + "\n]\n",
	} {
		got := run(t, mixed, "solve --format "+format)
		assert.Equal(t, want, got, format)
		assert.Equal(t, run(t, mixed, "solve"), run(t, got, "solve"), "%s is read back", format)
	}

	grids := run(t, mixed, "solve --format grids")
	assert.True(t, strings.HasPrefix(grids, "# "+puzzle+": one solution\n+-------+-------+-------+\n| 9 3 7 | 6 2 8 | 1 4 5 |\n"), grids)
	assert.Contains(t, grids, "+\n\n# "+conflict+": no solution\n+-------+-------+-------+\n| 1 1 . |")
	assert.Contains(t, grids, blank+": several solutions")
}

func TestNoPuzzlesStillGiveAWholeDocument(t *testing.T) {
	for format, want := range map[string]string{"lines": "", "json": "[\n]\n", "csv": "puzzle,solution_count,answer\n"} {
		stdout, stderr, err := runIn(t.Context(), "# none\n", "solve", "--format", format)
		require.NoError(t, err)
		assert.Equal(t, want, stdout)
		assert.Equal(t, "line 1: the input holds no puzzles\n", stderr)
	}
}

func TestSolveReadsEverySampleFile(t *testing.T) {
	const samples = "../../../internal/engine/sudoku/forms/testdata"
	want, err := os.ReadFile(filepath.Join(samples, "expected.txt"))
	require.NoError(t, err)
	paths, err := filepath.Glob(filepath.Join(samples, "[a-z]*"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		assert.Equal(t, string(want), run(t, "", "solve "+path), path)
	}
}

func TestAPuzzleMayStandInPlaceOfTheFile(t *testing.T) {
	assert.Equal(t, puzzle+"\t1\t"+answer+"\n", run(t, blank, "solve "+puzzle))

	_, stderr, err := runIn(t.Context(), "", "solve", puzzle[1:])
	assert.ErrorIs(t, err, cli.ErrReported)
	assert.Equal(t, "line 1: the puzzle has 80 cells, not 81\n", stderr)

	_, _, err = runIn(t.Context(), "", "solve", "2026")
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestSolveKeepsTheOrderOnManyThreads(t *testing.T) {
	input := strings.Repeat(mixed, solveChunk)
	assert.Equal(t, strings.Repeat(run(t, mixed, "solve"), solveChunk), run(t, input, "solve --threads 5"))
	var all []any
	require.NoError(t, json.Unmarshal([]byte(run(t, input, "solve --threads 5 --format json")), &all))
	assert.Len(t, all, 3*solveChunk)
}

func TestBadPuzzlesAreReportedAndTheRestDone(t *testing.T) {
	input := puzzle[2:] + "\n" + conflict + "\n" + blank + "\n" + sudokutest.Impossible.String() + "\n" + puzzle + "\n"
	for _, command := range []string{"rate", "explain"} {
		stdout, stderr, err := runIn(t.Context(), input, command, "--format", "json")
		assert.ErrorIs(t, err, cli.ErrReported)
		assert.Equal(t, []string{
			"line 1: the puzzle has 79 cells, not 81",
			"line 2: the givens conflict: cell 0 (r1c1) and cell 1 (r1c2) both hold 1",
			"line 3: the puzzle has several solutions",
			"line 4: the puzzle has no solution",
		}, linesOf(stderr))
		assert.Equal(t, run(t, puzzle, command+" --format json"), stdout)
	}
}

func TestRateInEachFormat(t *testing.T) {
	// One cell of the answer is missing.
	last := "." + answer[1:]
	assert.Equal(t, last+"\t1.0\teasy\n", run(t, last, "rate"))
	assert.Equal(t, "puzzle,rating,difficulty,at_least,techniques,answer\n"+last+",1.0,easy,false,last-cell,"+answer+"\n",
		run(t, last, "rate --format csv"))
	assert.JSONEq(t, `{"puzzle":"`+last+`","rating":1,"difficulty":"easy","atLeast":false,"techniques":["last-cell"],"answer":"`+answer+`"}`,
		run(t, last, "rate --format jsonl"))
	assert.Contains(t, run(t, last, "rate --format grids"), "# easy, rated 1.0\n+-------+-------+-------+\n| . 3 7 |")
}

func TestALowerBoundIsSaidToBeOne(t *testing.T) {
	stdout, stderr, err := runIn(t.Context(), "\n"+beyond, "rate", "--format", "grids")
	require.NoError(t, err)
	assert.Regexp(t, `^# diabolical, rated at least \d+\.\d\n`, stdout)
	assert.Regexp(t, `^line 2: the puzzle is beyond the known techniques, so it is rated at least \d+\.\d\n$`, stderr)
}

func TestExplainLeadsToTheAnswerInEachFormat(t *testing.T) {
	var got explainedJSON
	require.NoError(t, json.Unmarshal([]byte(run(t, puzzle, "explain --format jsonl")), &got))
	grid := sudoku.MustParse(puzzle)
	for _, step := range got.Steps {
		for _, placed := range step.Placements {
			grid[placed.Index] = placed.Digit
		}
	}
	require.Equal(t, answer, grid.String())

	lines := linesOf(run(t, puzzle, "explain"))
	rows, err := csv.NewReader(strings.NewReader(run(t, puzzle, "explain --format csv"))).ReadAll()
	require.NoError(t, err)
	drawn := run(t, puzzle, "explain --format grids")
	require.Len(t, lines, 1+len(got.Steps))
	require.Len(t, rows, 1+len(got.Steps))
	assert.Equal(t, run(t, puzzle, "rate"), lines[0]+"\n")
	for i, step := range got.Steps {
		assert.Equal(t, append([]string{puzzle}, strings.Split(lines[i+1], "\t")...), rows[i+1])
		assert.Equal(t, []string{step.Technique, step.Explanation}, rows[i+1][3:])
		assert.Contains(t, drawn, step.Explanation)
	}
	assert.True(t, strings.HasSuffix(drawn, "| 3 9 4 | 1 5 7 | 2 8 6 |\n+-------+-------+-------+\n"))
}

func TestGeneratedPuzzlesRateAsTheySayInEachFormat(t *testing.T) {
	lines := run(t, "", "generate --count 5 --difficulty HARD --seed 0")
	require.Regexp(t, `^([.1-9]{81}\t[23]\.\d\thard\n){5}$`, lines)
	for _, format := range []string{"lines", "grids", "json", "jsonl", "csv"} {
		generated := run(t, "", "generate --count 5 --difficulty hard --seed 0 --threads 3 --format "+format)
		assert.Equal(t, lines, run(t, generated, "rate"), format)
	}
}

func TestGenerateOptions(t *testing.T) {
	unseeded := run(t, "", "generate")
	assert.Regexp(t, `^[.1-9]{81}\t\d\.\d\tmedium\n$`, unseeded)
	assert.NotEqual(t, unseeded, run(t, "", "generate"))
	assert.Regexp(t, `^([.1-9]{81}\t4\.[234]\texpert\n){3}$`, run(t, "", "generate --seed 1 --count 3 --min-rating 4.2 --max-rating 4.4"))
	assert.Contains(t, run(t, run(t, "", "generate --seed 1 --technique naked-pair"), "explain"), "\tnaked-pair\t")

	turned := run(t, "", "generate --seed -1 --symmetry half_turn")
	assert.Contains(t, turned, "medium")
	for cell := range sudoku.Cells {
		assert.Equal(t, turned[cell] == '.', turned[80-cell] == '.')
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	for line, want := range map[string]string{
		"solve --format xml":            "choose lines, grids, json, jsonl or csv",
		"solve a b":                     "at most 1 arg",
		"generate 5":                    `unknown command "5"`,
		"generate --count 0":            "--count must be at least 1",
		"generate --time-limit -1s":     "must not be negative",
		"generate --difficulty evil":    "choose easy, medium, hard, expert or diabolical",
		"generate --technique guessing": "x-wing",
		"generate --symmetry round":     "half-turn",
		"generate --min-rating 0":       "ratings go from 1.0 to 12.0",
		"generate --max-rating 2.55":    "in steps of 0.1",
		"generate --max-rating 13":      "ratings go from",
		"generate --max-rating NaN":     "ratings go from",
		"generate --difficulty easy --technique x-wing --format csv":  "a puzzle that needs x-wing is rated at least 3.2",
		"generate --min-rating 9.9 --symmetry full --time-limit 20ms": "found no puzzle rated 9.9 to 12.0 with full symmetry within the time limit",
	} {
		stdout, _, err := runIn(t.Context(), "", strings.Fields(line)...)
		assert.ErrorContains(t, err, want, line)
		assert.Empty(t, stdout, line)
	}
}

func TestAnInterruptLeavesAWholeDocument(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, command := range []string{"solve", "generate"} {
		stdout, _, err := runIn(ctx, puzzle, command, "--format", "json")
		assert.ErrorIs(t, err, batch.ErrInterrupted)
		assert.JSONEq(t, "[]", stdout)
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteFailsTheCommand(t *testing.T) {
	for _, args := range [][]string{{"solve", puzzle}, {"generate"}} {
		cmd := Command()
		cmd.SilenceUsage, cmd.SilenceErrors = true, true
		cmd.SetArgs(args)
		cmd.SetOut(fullDisk{})
		assert.ErrorIs(t, cmd.ExecuteContext(t.Context()), errFull)
	}
}
