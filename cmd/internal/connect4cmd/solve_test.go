package connect4cmd

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/internal/cli"
)

func solve(t *testing.T, input string, args ...string) (stdout, stderr string, err error) {
	var out, errOut bytes.Buffer
	cmd := Command()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(append([]string{"solve", "--table-mb=4"}, args...))
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&out)
	cmd.SetErr(&errOut)
	err = cmd.ExecuteContext(t.Context())
	return out.String(), errOut.String(), err
}

func TestSolvePrintsMovesAndScores(t *testing.T) {
	for _, c := range []struct{ name, input, args, want string }{
		{"digits", "226744515337\n121212", "--no-book", "226744515337\t7\n121212\t18\n"},
		{"a second field", "226744515337 -3\n121212\tnote\n", "", "226744515337\t7\n121212\t18\n"},
		{"commas", "1,2,1,2,1,2\n1, 2, 1, 2, 1, 2 18\n\"1,2,1,2,1,2\"", "", strings.Repeat("1,2,1,2,1,2\t18\n", 3)},
		{"a file from Windows", "\ufeff# wins\r\n\r\n121212 \r\n", "--threads 1", "121212\t18\n"},
		{"an empty board", "-", "--columns 6 --rows 4", "-\t-1\n"},
		{"the book", "-", "--each-column", "-\t1\t-2,-1,0,1,0,-1,-2\n"},
		{"rows that follow the columns", "-", "--columns 5 --each-column", "-\t0\t-1,0,0,0,-1\n"},
		{"a wide board", "10,1,10,1,10,2", "--columns 11", "10,1,10,1,10,2\t52\n"},
		{"a full column and a win", "1111232323", "--columns 4 --each-column", "1111232323\t3\tx,3,0,-3\n"},
		{"no input", "", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			stdout, stderr, err := solve(t, c.input, strings.Fields(c.args)...)
			require.NoError(t, err, stderr)
			assert.Equal(t, c.want, stdout)
		})
	}
}

func TestSpacedMovesAreRefusedWhateverTheirFirstColumn(t *testing.T) {
	_, stderr, _ := solve(t, "11 4 5\n", "--columns", "11", "--rows", "4")
	assert.Contains(t, stderr, "not spaces")
}

func TestSolveReportsBadLinesAndDoesTheRest(t *testing.T) {
	stdout, stderr, err := solve(t, "48\n4444444\n121212\n1212121\n4x\n4 4 5 3\n\"\"\n")
	require.ErrorIs(t, err, cli.ErrReported)
	assert.Equal(t, "121212\t18\n", stdout)
	assert.Equal(t, `line 1: move 2 is illegal: there is no column 8: the columns are 1 to 7
line 2: move 7 is illegal: column 4 is full
line 4: after move 7 the game is over: black has four in a line through column 1, row 1
line 5: move 2 is "x", which is not a column number
line 6: write the moves with commas or nothing between them, not spaces
line 7: there are no moves: write "-" for the empty board
`, stderr)
}

func TestSolveRefusesBadFlags(t *testing.T) {
	for args, want := range map[string]string{
		"--columns 13":           "4 to 12 columns",
		"--columns 12 --rows 10": "4 to 9 rows",
		"--table-mb 0":           "give a number from 4",
		"missing.txt":            "missing.txt",
	} {
		_, _, err := solve(t, "-", strings.Fields(args)...)
		assert.ErrorContains(t, err, want)
	}
}
