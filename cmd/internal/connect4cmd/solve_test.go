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
		{"lists", "[1, 2, 1, 2, 1, 2]\n[1 2 1 2 1 2] 18\n\"[1, 2, 1, 2, 1, 2]\",18\n('1', '2', '1', '2', '1', '2')", "", strings.Repeat("1,2,1,2,1,2\t18\n", 4)},
		{"short lists", "[]\n[4]", "", "-\t1\n4\t-1\n"},
		{"CSV", "```csv\n121212,18\n,,\n121212;18\n\"121212\",\"win\"", "", strings.Repeat("121212\t18\n", 3)},
		{"scores and labels", "44 1\n44 12\n44 98\n44 1 4453\n44 1,2,1,3,1,2,1", "", strings.Repeat("44\t1\n", 5)},
		{"columns from 0", "010101\n3\n[0,1,0,1,0,1]", "--first-column 0", "010101\t18\n3\t-1\n0,1,0,1,0,1\t18\n"},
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

func TestALineThatCouldBeMisreadIsRefusedByName(t *testing.T) {
	for _, c := range []struct{ input, args, want string }{
		{"3302", "", "add --first-column 0"},
		{"37", "--first-column 0", "there is no column 7: the columns are 0 to 6"},
		{"0000000", "--first-column 0", "move 7 is illegal: column 0 is full"},
		{"0101010", "--first-column 0", "through column 0, row 1"},
		{"44 53 21", "", `the second field, "53", is no score`},
		{"#REF!,3", "", "not a column number"},
		{"44 21", "", "could be moves"},
		{"33 02", "--first-column 0", "could be moves"},
		{"1 4453", "", "could be moves"},
		{"1\t3302\t-2", "", "could be moves"},
		{"12 4,4,5", "", "could be moves"},
		{"123,4453", "", "could be moves"},
		{"1,4453", "", `the field "4453" is no column but could be moves`},
		{"4,001", "--first-column 0", "could be moves"},
		{`"001,4"`, "", "could be moves"},
		{"7 [4, 4, 5]", "", "could be moves"},
		{"x,o" + strings.Repeat(",b", 40) + ",win", "", "is a board"},
		{"1 -1" + strings.Repeat(" 0", 40), "", "is a board"},
		{strings.Repeat("0", 40) + "12", "", "is a board"},
		{"- - - X O - -", "", "is a board"},
	} {
		stdout, stderr, err := solve(t, c.input, strings.Fields(c.args)...)
		assert.ErrorIs(t, err, cli.ErrReported, c.input)
		assert.Contains(t, stderr, c.want, c.input)
		assert.Empty(t, stdout, c.input)
	}
}

func TestSolveRefusesBadFlags(t *testing.T) {
	for args, want := range map[string]string{
		"--columns 13":           "4 to 12 columns",
		"--columns 12 --rows 10": "4 to 9 rows",
		"--first-column 2":       "must be 0 or 1",
		"--table-mb 0":           "give a number from 4",
		"missing.txt":            "missing.txt",
	} {
		_, _, err := solve(t, "-", strings.Fields(args)...)
		assert.ErrorContains(t, err, want)
	}
}
