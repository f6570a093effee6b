package mastermindcmd

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/cmd/internal/cli"
)

func run(t *testing.T, args, input string) (stdout, stderr string, err error) {
	var out, notes strings.Builder
	cmd := Command()
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(strings.Fields(args))
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&out)
	cmd.SetErr(&notes)
	err = cmd.ExecuteContext(t.Context())
	return out.String(), notes.String(), err
}

func TestEvaluatePrintsTotalWorstAndMean(t *testing.T) {
	for args, want := range map[string]string{
		"--pegs 4 --colors 6 --strategy knuth":                  "5801\t5\t4.4761\n",
		"--pegs 4 --colors 6 --strategy most-parts --threads 3": "5668\t6\t4.3735\n",
		"--preset classic --strategy best":                      "5625\t6\t4.3403\n",
		"--pegs 4 --colors 10 --no-duplicates":                  "26274\t7\t5.2131\n",
		"--pegs 2 --colors 2":                                   "8\t3\t2.0000\n",
	} {
		stdout, stderr, err := run(t, "evaluate "+args, "")
		require.NoError(t, err)
		assert.Equal(t, want, stdout, args)
		assert.Empty(t, stderr)
	}
}

func TestEvaluateSaysWhenBestIsUnproved(t *testing.T) {
	stdout, stderr, err := run(t, "evaluate --preset hard", "")
	require.NoError(t, err)
	assert.Equal(t, "178455\t7\t5.4460\n", stdout)
	assert.Contains(t, stderr, "not proved optimal")
}

func TestBadFlagsNameTheirCause(t *testing.T) {
	for args, want := range map[string]string{
		"evaluate --pegs 0":                            "pegs must be 2 to 8, not 0",
		"evaluate --colors 13":                         "colors must be 2 to 12, not 13",
		"evaluate --pegs 5 --colors 4 --no-duplicates": "need at least 5 colors",
		"evaluate --pegs 8 --colors 12":                "429981696 secrets",
		"evaluate --strategy clever":                   `no strategy "clever"`,
		"assist --preset tiny":                         `no preset "tiny"`,
		"assist --first-color 2":                       "--first-color must be 0 or 1",
		"assist --time-limit 0":                        "--time-limit must be more than 0",
	} {
		stdout, _, err := run(t, args, "")
		assert.ErrorContains(t, err, want)
		assert.Empty(t, stdout)
	}
}

const (
	assistKnuth = "assist --preset classic --strategy knuth --time-limit 1m"
	// The game in Knuth's paper, with colors counted from 0.
	knuthsGame = `Row 1: guess 0011 (1296 codes left)
Row 2: guess 0233 (256 codes left)
Row 3: guess 2415 (44 codes left)
Row 4: guess 0351 (7 codes left)
Row 5: guess 2521 (the only code left)
Cracked on row 5: 2521
`
)

func TestAssistReadsRowsAsPeopleWriteThem(t *testing.T) {
	for name, input := range map[string]string{
		"counts":      "1 0\n0 1\n1 2\n1 1\n4 0\n",
		"patterns":    "X---\no\nBWW.\nxo--\nXXXX",
		"own guesses": "0011 1 0\n0 2 3 3 O---\n2415: 1, 2\n0351\tXO\n2521 4 0\n",
		"punctuated":  "X - - -\n0233 -> (0, 1)\n2 4 1 5 b w w\n1/1\n[2,5,2,1] = x x x x\n",
		"letters":     "bbrr 1 0\nb y g g o\nYPRW bww\nblue, green, brown, red: XO\nywyr 4 0\n",
		"from a site": "The Post Mastermind classic\n5/10, 1m2s\n⚫➖➖➖\n⚪➖➖➖\nhttps://news.example\n2415 ⚫⚪⚪➖\n⚫⚪➖➖\n⚫⚫⚫⚫\n",
		"shared":      "Parlor Mastermind classic\n5/10, 1m2s 💡\n⚫➖➖➖\n⚪\ufe0f➖➖➖\n2415 ⚫⚪⚪➖\n⚫ ⚪ ➖ ➖\n⚫⚫⚫⚫\n",
		"from a file": "\ufeff# Sunday\r\n\"0011\";1;0\r\n;;\r\n0233;0;1\r\n2415;1;2\r\n0351;1;1\r\n2521;4;0\r\n",
	} {
		stdout, stderr, err := run(t, assistKnuth, input)
		require.NoError(t, err, "%s: %s", name, stderr)
		assert.Equal(t, knuthsGame, stdout, name)
	}
}

func TestAssistReportsABadLineAndKeepsTheBoard(t *testing.T) {
	stdout, stderr, err := run(t, assistKnuth, "undo\n1 0\n3 1\n0011 2 0\n0019 1 0\nhello\n0 1\n1 2\n1 1\n4 0\n")
	assert.ErrorIs(t, err, cli.ErrReported)
	assert.Equal(t, knuthsGame, stdout)
	lines := strings.Split(strings.TrimSpace(stderr), "\n")
	require.Len(t, lines, 5)
	for i, want := range []string{
		"line 1: there is no row to undo",
		"line 3: row 2: 3 exact and 1 partial is impossible",
		"line 4: row 2: no code that fits the earlier rows",
		"line 5: color 9 is out of range",
		`line 6: "hello" is not a row`,
	} {
		assert.Contains(t, lines[i], want)
	}
}

func TestAssistTellsTheColorBFromABlackPin(t *testing.T) {
	stdout, _, err := run(t, "assist --pegs 3 --colors 12 --time-limit 1ms", "a b b b b b\n")
	require.NoError(t, err)
	assert.Contains(t, stdout, "Cracked on row 1: abb")
}

func TestAssistWritesColorsAsItIsTold(t *testing.T) {
	for _, c := range []struct{ flag, input, want string }{
		{"--first-color 1", "1122 1 0\n1344 0 1\n", "Row 1: guess 1122 (1296 codes left)\nRow 2: guess 1344 (256 codes left)\nRow 3: guess 3526 (44 codes left)\n"},
		{"--letters", "1 0\n0233 0 1\n", "Row 1: guess bbrr (1296 codes left)\nRow 2: guess bygg (256 codes left)\nRow 3: guess yprw (44 codes left)\n"},
	} {
		stdout, stderr, err := run(t, assistKnuth+" "+c.flag, c.input)
		require.NoError(t, err, stderr)
		assert.Equal(t, c.want, stdout)
	}
}

func TestAssistRefusesAColorInThePlayersOwnTerms(t *testing.T) {
	for _, c := range []struct{ flag, input, want string }{
		{"", "1126 1 0", "add --first-color 1"},
		{"--first-color 1", "0122 1 0", "the colors are 1 to 6"},
		{"--first-color 1 --no-duplicates", "1223 1 0", "color 2 occurs twice"},
		{"", "rgbk 1 0", "'k' is not a color: use b r y g p w"},
		{"", "rg12 1 0", "use 0 to 5, or b r y g p w"},
		{"", "blue blue brown brown", "is not a row"},
		{"--letters", "bbww", "could be a guess with no reply"},
	} {
		_, stderr, err := run(t, assistKnuth+" "+c.flag, c.input)
		assert.ErrorIs(t, err, cli.ErrReported, c.input)
		assert.Contains(t, stderr, c.want)
	}
}

func TestAssistUndoesAndQuits(t *testing.T) {
	stdout, _, err := run(t, assistKnuth, "0 0\nundo\n1 0\nquit\n0 1\n")
	require.NoError(t, err)
	lines := strings.SplitAfter(knuthsGame, "\n")
	assert.Equal(t, lines[0]+"Row 2: guess 2234 (256 codes left)\n"+lines[0]+lines[1], stdout)
}
