package main

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/engine/sudoku"
	"github.com/parlor/parlor/parlortest"
)

func newPlan(t *testing.T, server *parlortest.Server, game string, a, b agentSpec) plan {
	return plan{address: server.GRPCAddress(), agents: [2]agentSpec{a, b}, game: game, seeds: 4, atOnce: 3, maxSteps: 12, moveTime: time.Minute, folder: t.TempDir()}
}

func tableOf(t *testing.T, p plan) string {
	var out, progress strings.Builder
	require.NoError(t, p.run(t.Context(), &out, &progress))
	assert.Contains(t, progress.String(), "8 of 8 games")
	return out.String()
}

// A command that also takes the first legal move must meet the very games that the built-in agent does.
func TestEveryKindIsGradedAndTheSeedsRepeat(t *testing.T) {
	server := parlortest.Start(t, parlortest.WithFlags("--table-mb=16"))
	const firstMove = `while read -r line; do line=${line#*legal_moves???\"}; echo "${line%%\"*}"; done`
	for game := range games {
		p := newPlan(t, server, game, agentSpec{name: "first"}, agentSpec{name: firstMove})
		table := tableOf(t, p)
		assert.Contains(t, table, "seed by seed: 0.000 (0.000 to 0.000); these games do not tell them apart", game)

		lines, err := os.ReadFile(filepath.Join(p.folder, "steps.jsonl"))
		require.NoError(t, err)
		steps, endings, regret := 0, 0, 0.0
		for line := range strings.Lines(string(lines)) {
			var s step
			require.NoError(t, json.Unmarshal([]byte(line), &s))
			assert.Equal(t, s.Answer, s.Move)
			if steps, regret = steps+1, regret+s.Regret; s.Verdict != "" {
				endings++
			}
		}
		assert.Equal(t, 8, endings, game)
		assert.Positive(t, regret, game)
		assert.Regexp(t, `(?m)^a: first .*\) +`+strconv.Itoa(steps/2)+` +0$`, table)
	}
}

func TestTheReadmeShowsWhatItsCommandPrints(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	require.NoError(t, err)
	example := regexp.MustCompile("(?s)\\$ go run ./examples/evaluator (.*?)\n(.*?)```").FindStringSubmatch(string(readme))
	p := parsePlan(strings.Fields(example[1]))
	p.address, p.token, p.folder = parlortest.Start(t).GRPCAddress(), "", t.TempDir()
	var table strings.Builder
	require.NoError(t, p.run(t.Context(), &table, io.Discard))
	assert.Equal(t, example[2], table.String())
}

// model stands in for an OpenAI-compatible server. It talks a little, and then solves the Sudoku that it is shown.
func model(t *testing.T) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model    string
			Messages []message
		}
		if json.NewDecoder(r.Body).Decode(&request) != nil || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer key" {
			http.Error(w, `{"error": {"message": "wrong key"}}`, http.StatusUnauthorized)
			return
		}
		answer := "Let me think."
		if len(request.Messages) > 2 {
			var cells string
			for _, row := range regexp.MustCompile(`(?m)^r\d (.{21})`).FindAllStringSubmatch(request.Messages[1].Content, 9) {
				cells += strings.NewReplacer(" ", "", "|", "").Replace(row[1])
			}
			problem, err := sudoku.Parse(cells)
			assert.NoError(t, err, request.Messages[1].Content)
			grid, _ := sudoku.Solve(problem)
			answer = "Done.\nFinal Answer: " + grid.String()
		}
		fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", "content": %q}}]}`, answer)
	}))
	t.Cleanup(server.Close)
	return server
}

func TestAModelBehindAURLIsComparedAndCharted(t *testing.T) {
	p := newPlan(t, parlortest.Start(t), "sudoku", agentSpec{model(t).URL + "/v1", "<b>&", "key"}, agentSpec{name: "random"})
	table := tableOf(t, p)
	assert.Regexp(t, `a: <b>& +0.500 \(0.500 to 0.500\) +1.000 \(0.510 to 1.000\) +8 +4\n`, table)
	assert.Contains(t, table, "a plays better")

	svg, err := os.ReadFile(filepath.Join(p.folder, "chart.svg"))
	require.NoError(t, err)
	var drawn struct {
		Texts []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal(svg, &drawn))
	assert.Subset(t, drawn.Texts, []string{"a: <b>&", "b: random", "0.50", "1.00"})
}

func TestAFailingAgentIsNamedWithItsCause(t *testing.T) {
	server := parlortest.Start(t)
	for cause, spec := range map[string]agentSpec{
		"wrong key":                {name: model(t).URL + "/v1"},
		"gave no line with a move": {name: "true"},
		"within -move-time":        {name: "exec sleep 60"},
	} {
		p := newPlan(t, server, "memory", agentSpec{name: "first"}, spec)
		if strings.Contains(cause, "-move-time") {
			p.moveTime = 50 * time.Millisecond
		}
		err := p.run(t.Context(), io.Discard, io.Discard)
		assert.ErrorContains(t, err, "agent b")
		assert.ErrorContains(t, err, cause)
	}
}

func TestIntervals(t *testing.T) {
	assert.Equal(t, "0.500 (0.404 to 0.596)", shareOf(50, 100).String())
	assert.Equal(t, "0.000 (0.000 to 0.278)", shareOf(0, 10).String())
	var coins []float64
	for i := range 400 {
		coins = append(coins, float64(i%2))
	}
	mean := meanOf(coins) // its standard error is 0.025
	assert.InDelta(t, 0.451, mean.low, 0.006)
	assert.InDelta(t, 0.549, mean.high, 0.006)
}
