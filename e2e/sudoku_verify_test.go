package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/internal/corpus"
	"github.com/parlor/parlor/internal/engine/sudoku"
	"github.com/parlor/parlor/internal/engine/sudoku/sudokutest"
	"github.com/parlor/parlor/internal/system/systemtest"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

var sudokuVerdicts = []struct {
	name              string
	problem, solution sudoku.Grid
	status            string
	invalid           []int32
}{
	{"solved", sudokuXWing, sudokuXWingAnswer, "valid", []int32{}},
	{"solved, with a given left out", sudokuXWing, sudokuLacking(0), "valid", []int32{}},
	{"one cell to go", sudokuXWing, sudokuLacking(2), "incomplete", []int32{}},
	{"nothing at all", sudoku.Grid{}, sudoku.Grid{}, "incomplete", []int32{}},
	{"wrong, but within the rules", sudokuXWing, sudoku.Grid{2: 1}, "incomplete", []int32{}},
	{"any answer of several", sudoku.Grid{}, sudokuXWingAnswer, "valid", []int32{}},
	{"two entries in a row", sudoku.Grid{}, sudoku.Grid{9, 9}, "invalid", []int32{0, 1}},
	{"an entry and a given", sudoku.Grid{1: 9}, sudoku.Grid{9, 9}, "invalid", []int32{0}},
	{"an entry and a given left out", sudoku.Grid{1: 9}, sudoku.Grid{9}, "invalid", []int32{0}},
	{"a column and a box", sudoku.Grid{}, sudoku.Grid{8: 3, 80: 3, 30: 5, 50: 5, 0: 5}, "invalid", []int32{8, 30, 50, 80}},
}

func TestSudokuVerifyJudgesByTheRules(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		verify := func(problem, solution []int32) (*sudokuv1.VerifyResponse, error) {
			return sudokuv1.NewSudokuServiceClient(conn).Verify(t.Context(), &sudokuv1.VerifyRequest{Problem: problem, Solution: solution})
		}
		for _, c := range sudokuVerdicts {
			reply := must(verify(c.problem.Digits(), c.solution.Digits()))(t)
			assert.Equal(t, "STATUS_"+strings.ToUpper(c.status), reply.GetStatus().String(), c.name)
			assert.Equal(t, c.invalid, append([]int32{}, reply.GetInvalidIndexes()...), c.name)
		}

		empty := make([]int32, 81)
		for _, c := range []struct {
			problem, solution []int32
			reason, cause     string
		}{
			{sudoku.Grid{40: 1}.Digits(), sudoku.Grid{40: 2}.Digits(), "GIVEN_CHANGED", "cell 40 (r5c5)"},
			{sudoku.Grid{1, 1}.Digits(), empty, "GIVENS_CONFLICT", "cell 0 (r1c1) and cell 1 (r1c2)"},
			{empty[:80], empty, "WRONG_LENGTH", "problem has 80 cells"},
			{empty, nil, "WRONG_LENGTH", "solution has 0 cells"},
			{empty, sudoku.Grid{7: 10}.Digits(), "DIGIT_OUT_OF_RANGE", "solution has 10 in cell 7"},
			{append([]int32{-1}, empty[1:]...), empty, "DIGIT_OUT_OF_RANGE", "problem has -1 in cell 0"},
		} {
			err := failure(verify(c.problem, c.solution))
			assertRefused(t, err, codes.InvalidArgument, c.reason)
			assert.ErrorContains(t, err, c.cause)
		}
	})
}

// sudokuCurl calls as curl does: a GET, or with a body, a POST that claims to be a form.
func sudokuCurl(t *testing.T, url, body string) (code int, reply string) {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, url, strings.NewReader(body)))(t)
	if body != "" {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, "application/json", response.Header.Get("Content-Type"))
	return response.StatusCode, string(must(io.ReadAll(response.Body))(t))
}

func sudokuClassicJSON(t *testing.T, problem, solution sudoku.Grid) string {
	text := must(json.Marshal(map[string][]int32{"problem": problem.Digits(), "solution": solution.Digits()}))(t)
	return strings.ReplaceAll(string(text), "0", "null")
}

func TestTheClassicSudokuRoutesKeepTheirJSON(t *testing.T) {
	t.Parallel()
	base := systemtest.Start(t).URL()
	verify := func(t *testing.T, body string) string {
		code, reply := sudokuCurl(t, base+"/sudoku/verify", body)
		require.Equal(t, http.StatusOK, code, reply)
		return reply
	}

	t.Run("verify", func(t *testing.T) {
		for _, c := range sudokuVerdicts {
			want := must(json.Marshal(map[string]any{"status": c.status, "invalidIndexes": c.invalid}))(t)
			assert.JSONEq(t, string(want), verify(t, sudokuClassicJSON(t, c.problem, c.solution)), c.name)
		}
		_, reply := sudokuCurl(t, base+"/v1/sudoku:verify", sudokuClassicJSON(t, sudokuXWing, sudokuXWingAnswer))
		assert.JSONEq(t, `{"status": "STATUS_VALID", "invalidIndexes": []}`, reply, "the new route takes nulls too")
	})

	t.Run("refusals", func(t *testing.T) {
		for body, cause := range map[string]string{
			sudokuClassicJSON(t, sudoku.Grid{1}, sudoku.Grid{2}): "cell 0 (r1c1) is a given 1",
			`{"problem": [1], "solution": [1]}`:                  "problem has 1 cell",
			`{"problem": [null, "x"]}`:                           "problem[1]",
			`{"puzzle": []}`:                                     "puzzle",
			`{"problem": [`:                                      "not valid JSON",
		} {
			code, reply := sudokuCurl(t, base+"/sudoku/verify", body)
			assert.Equal(t, http.StatusBadRequest, code)
			assert.Contains(t, reply, cause)
		}
	})

	t.Run("public cases", func(t *testing.T) {
		var cases []map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(must(os.ReadFile(corpus.Path(t, "sudoku/classic-cases.json")))(t), &cases))
		require.NotEmpty(t, cases)
		for _, c := range cases {
			body := `{"problem": ` + string(c["problem"]) + `, "solution": ` + string(c["solution"]) + `}`
			assert.JSONEq(t, string(c["expected"]), verify(t, body), "%s", c["name"])
		}
	})

	t.Run("samples", func(t *testing.T) {
		type state struct {
			verdict string
			full    bool
		}
		problems, states := map[sudoku.Grid]bool{}, map[state]bool{}
		// The four states are equally likely, so 200 samples miss one less than once in 10^24 runs.
		for len(problems) < 200 && len(states) < 4 {
			_, body := sudokuCurl(t, base+"/sudoku?_=123", "")
			require.Regexp(t, `^\{"problem":\[(([1-9]|null),){80}([1-9]|null)\],"solution":\[(([1-9]|null),){80}([1-9]|null)\]\}\n$`, body)
			var sample struct{ Problem, Solution sudoku.Grid }
			require.NoError(t, json.Unmarshal([]byte(body), &sample))
			count, _ := sudokutest.Solve(sample.Problem)
			require.Equal(t, 1, count)
			require.False(t, problems[sample.Problem], "a new puzzle each time")
			var verdict struct{ Status string }
			require.NoError(t, json.Unmarshal([]byte(verify(t, body)), &verdict))
			problems[sample.Problem], states[state{verdict.Status, sample.Solution.Filled() == sudoku.Cells}] = true, true
		}
		assert.Equal(t, map[state]bool{{"valid", true}: true, {"incomplete", false}: true, {"invalid", true}: true, {"invalid", false}: true}, states)
	})
}
