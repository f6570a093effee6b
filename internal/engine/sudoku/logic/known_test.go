package logic

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/sudoku"
)

// Known is a line of testdata/rated.tsv.
type Known struct {
	Puzzle  sudoku.Grid
	Rating  Rating
	Hardest Technique
}

// KnownPuzzles leaves out the slowest puzzles in a short run.
func KnownPuzzles(tb testing.TB) []Known {
	tb.Helper()
	text, err := os.ReadFile("testdata/rated.tsv")
	require.NoError(tb, err)
	var all []Known
	for line := range strings.Lines(string(text)) {
		if line[0] == '#' {
			continue
		}
		fields := strings.Fields(line)
		hardest, err := ParseTechnique(fields[2])
		require.NoError(tb, err)
		known := Known{sudoku.MustParse(fields[0]), Rating(fields[1][0]-'0')*10 + Rating(fields[1][2]-'0'), hardest}
		if !testing.Short() || known.Rating < 84 || known.Rating == 88 {
			all = append(all, known)
		}
	}
	return all
}

// KnownPuzzle returns a puzzle whose hardest step is of the technique.
func KnownPuzzle(tb testing.TB, hardest Technique) sudoku.Grid {
	tb.Helper()
	for _, known := range KnownPuzzles(tb) {
		if known.Hardest == hardest {
			return known.Puzzle
		}
	}
	require.FailNow(tb, "no known puzzle needs "+hardest.String())
	return sudoku.Grid{}
}
