package sudoku_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/corpus"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/refusal"
)

var (
	problem = sudoku.MustParse("...6.81...4...5...5..49..6..19......4.59.....2...........8.6.946782...5..9.1.....")
	answer  = sudoku.MustParse("937628145846715932521493867719364528485972613263581479152836794678249351394157286")
)

func TestVerifyJudgesByTheRules(t *testing.T) {
	for name, c := range map[string]struct {
		problem, solution sudoku.Grid
		status            string
		invalid           []int
	}{
		"the answer":                      {problem, answer, "valid", []int{}},
		"nothing entered":                 {problem, sudoku.Grid{}, "incomplete", []int{}},
		"a wrong digit that breaks none":  {problem, sudoku.Grid{0: 3}, "incomplete", []int{}},
		"two entries in a row":            {sudoku.Grid{}, sudoku.Grid{0: 9, 1: 9}, "invalid", []int{0, 1}},
		"two entries in a column":         {sudoku.Grid{}, sudoku.Grid{8: 2, 80: 2}, "invalid", []int{8, 80}},
		"two entries in a box":            {sudoku.Grid{}, sudoku.Grid{30: 5, 50: 5}, "invalid", []int{30, 50}},
		"an entry against a given":        {sudoku.Grid{1: 9}, sudoku.Grid{0: 9, 1: 9}, "invalid", []int{0}},
		"an entry against an empty given": {sudoku.Grid{1: 9}, sudoku.Grid{0: 9}, "invalid", []int{0}},
		"givens left empty count as full": {answer, sudoku.Grid{}, "valid", []int{}},
	} {
		t.Run(name, func(t *testing.T) {
			verdict, err := sudoku.Verify(c.problem, c.solution)
			require.NoError(t, err)
			assert.Equal(t, c.status, verdict.Status.String())
			assert.Equal(t, c.invalid, verdict.InvalidCells)
		})
	}
}

func TestRefusalsNameTheCell(t *testing.T) {
	verify := func(problem, solution sudoku.Grid) error {
		_, err := sudoku.Verify(problem, solution)
		return err
	}
	failure := func(_ sudoku.Grid, err error) error { return err }
	for _, c := range []struct {
		err             error
		reason, message string
	}{
		{verify(sudoku.Grid{1, 1}, sudoku.Grid{}), "GIVENS_CONFLICT", "cell 0 (r1c1) and cell 1 (r1c2)"},
		{verify(problem, sudoku.Grid{3: 7}), "GIVEN_CHANGED", "cell 3 (r1c4) is a given 6"},
		{verify(sudoku.Grid{80: 10}, sudoku.Grid{}), "DIGIT_OUT_OF_RANGE", "problem has 10 in cell 80"},
		{verify(problem, sudoku.Grid{9: 12}), "DIGIT_OUT_OF_RANGE", "solution has 12 in cell 9"},
		{failure(sudoku.FromDigits("problem", make([]int32, 80))), "WRONG_LENGTH", "problem has 80 cells"},
		{failure(sudoku.FromDigits("problem", []int{80: -1})), "DIGIT_OUT_OF_RANGE", "-1 in cell 80"},
		{failure(sudoku.FromDigits("problem", []int{80: 257})), "DIGIT_OUT_OF_RANGE", "257 in cell 80"},
		{failure(sudoku.Parse("123")), "WRONG_LENGTH", "3 cells"},
		{failure(sudoku.Parse(strings.Repeat(".", 80) + "é")), "DIGIT_OUT_OF_RANGE", "cell 80 (r9c9) holds 'é'"},
	} {
		require.ErrorContains(t, c.err, c.message)
		assert.Equal(t, c.reason, refusal.Reason(c.err))
	}
}

func TestClassicCases(t *testing.T) {
	text, err := os.ReadFile(corpus.Path(t, "sudoku/classic-cases.json"))
	require.NoError(t, err)
	var cases []struct {
		Name              string
		Problem, Solution sudoku.Grid
		Expected          struct {
			Status         string
			InvalidIndexes []int
		}
	}
	require.NoError(t, json.Unmarshal(text, &cases))
	require.NotEmpty(t, cases)
	for _, c := range cases {
		verdict, err := sudoku.Verify(c.Problem, c.Solution)
		require.NoError(t, err, c.Name)
		assert.Equal(t, c.Expected.Status, verdict.Status.String(), c.Name)
		assert.Equal(t, c.Expected.InvalidIndexes, verdict.InvalidCells, c.Name)
	}
}

func TestGridSurvivesTextAndDigits(t *testing.T) {
	assert.Equal(t, problem, sudoku.MustParse(problem.String()))
	again, err := sudoku.FromDigits("problem", problem.Digits())
	require.NoError(t, err)
	assert.Equal(t, problem, again)
	assert.Equal(t, 26, problem.Filled())
}

func TestPeers(t *testing.T) {
	assert.Equal(t, [20]uint8{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 18, 19, 20, 27, 36, 45, 54, 63, 72}, sudoku.Peers[0])
}

func TestShuffledKeepsTheRules(t *testing.T) {
	random := chance.FromInt(1).Rand()
	for range 100 {
		shuffled := answer.Shuffled(random)
		require.NoError(t, sudoku.CheckGivens(shuffled))
		assert.Equal(t, sudoku.Cells, shuffled.Filled())
		assert.NotEqual(t, answer, shuffled)
	}
}
