package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
)

// trainer speaks OpenEnv on one socket.
type trainer struct {
	*websocket.Conn
	t *testing.T
}

type envReply struct {
	Type string
	Data struct {
		Observation           map[string]any
		Reward                *float64
		Done                  bool
		Code, Reason, Message string
		EpisodeID             string `json:"episode_id"`
		StepCount             int    `json:"step_count"`
	}
}

func dialEnv(t *testing.T, sys *systemtest.System, game string, header http.Header) (trainer, error) {
	socket, response, err := websocket.DefaultDialer.DialContext(t.Context(), "ws"+strings.TrimPrefix(sys.URL(), "http")+"/env/"+game+"/ws", header)
	if err == nil {
		t.Cleanup(func() { _, _ = response.Body.Close(), socket.Close() })
	}
	return trainer{socket, t}, err
}

func (c trainer) ask(kind, data string) envReply {
	c.t.Helper()
	require.NoError(c.t, c.WriteMessage(websocket.TextMessage, []byte(`{"type":"`+kind+`","data":`+data+`}`)))
	return c.next()
}

func (c trainer) next() (reply envReply) {
	c.t.Helper()
	require.NoError(c.t, c.ReadJSON(&reply))
	return reply
}

func TestOpenEnvPlaysTheSameEpisodesAsGRPC(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t, func(s *system.Settings) { s.BasePath = "/games" })
	for kind, settings := range shortGames {
		steps := playEpisode(t, gameclient.Client{Game: kind, Conn: sys.Conn}, settings+`,"seed":3`, nil, randomAgent(1))
		env := must(dialEnv(t, sys, kind.Name, nil))(t)
		for range 2 {
			first := env.ask("reset", `{"seed":3,"episode_id":"run 1","daily":null,`+settings+`}`).Data
			assert.Nil(t, first.Reward)
			assert.Equal(t, steps[0].GetObservation().GetRules(), first.Observation["rules"], first.Message)
			for _, want := range steps[1:] {
				got := env.ask("step", `{"move":"Final Answer: `+want.GetGrade().GetMove()+`","metadata":{}}`).Data
				assert.Equal(t, []any{want.GetObservation().GetText(), want.GetReward(), want.GetDone()}, []any{got.Observation["text"], *got.Reward, got.Done})
				for field := range got.Observation {
					assert.Contains(t, []string{"text", "legal_moves", "outcome"}, field)
				}
			}
			state := env.ask("state", "{}").Data
			assert.Equal(t, []any{"run 1", len(steps) - 1}, []any{state.EpisodeID, state.StepCount})
			assert.Equal(t, "NO_EPISODE", env.ask("step", `{"move":"1"}`).Data.Reason)
		}
	}
}

func TestOpenEnvAnswersBadInputAndGoesOn(t *testing.T) {
	t.Parallel()
	env := must(dialEnv(t, systemtest.Start(t), "memory", nil))(t)
	for _, c := range []struct{ kind, data, code, says string }{
		{"step", `{"move":"1"}`, "SESSION_ERROR", "send a reset"},
		{"reset", `{`, "INVALID_JSON", "JSON"},
		{"dance", `{}`, "UNKNOWN_TYPE", "reset"},
		{"reset", `[]`, "VALIDATION_ERROR", "object"},
		{"reset", `{"colour":1}`, "VALIDATION_ERROR", "colour"},
		{"reset", `{"rows":99}`, "VALIDATION_ERROR", "rows"},
		{"reset", `{"max_steps":-1}`, "VALIDATION_ERROR", "max_steps"},
		{"reset", `{"daily":"today"}`, "VALIDATION_ERROR", "daily"},
		{"reset", `{"token":7}`, "VALIDATION_ERROR", "token"},
		{"reset", `{"token":"a\nb"}`, "EXECUTION_ERROR", "token"},
		{"step", `{"card":1}`, "VALIDATION_ERROR", "move"},
	} {
		reply := env.ask(c.kind, c.data)
		assert.Equal(t, "error "+c.code, reply.Type+" "+reply.Data.Code, c.data)
		assert.Contains(t, reply.Data.Message, c.says)
	}
	env.ask("reset", `{"preset":"easy","max_illegal_moves":2}`)
	assert.Contains(t, env.ask("step", `{"move":0}`).Data.Observation["text"], "Card 0 is face up")
	assert.Contains(t, env.ask("step", `{"move":"`+strings.Repeat("hmm ", 20_000)+`\u0000 1"}`).Data.Observation["text"], "card 1 showed")
	assert.Equal(t, "MOVE_AMBIGUOUS", env.ask("step", `{"move":"2 or 3"}`).Data.Observation["illegal_reason"])
	last := env.ask("step", `{"move":""}`).Data
	assert.Equal(t, []any{true, -1.0, "loss"}, []any{last.Done, *last.Reward, last.Observation["outcome"]})
}

func TestOpenEnvKeepsToTheServersLimits(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t, func(s *system.Settings) { s.Episodes.Open, s.RequireToken = 1, true })
	env, token := must(dialEnv(t, sys, "memory", nil))(t), sys.BackendToken("lab")
	assert.Equal(t, "TOKEN_REQUIRED", env.ask("reset", "{}").Data.Reason)
	for range 2 {
		assert.Equal(t, "observation", env.ask("reset", `{"token":"`+token+`"}`).Type)
	}
	assert.Equal(t, "CAPACITY_REACHED", must(dialEnv(t, sys, "memory", nil))(t).next().Data.Code)
	assert.Equal(t, "observation", must(dialEnv(t, sys, "sudoku", http.Header{"Authorization": {"Bearer " + token}}))(t).ask("reset", "{}").Type)
	assert.ErrorIs(t, failure(dialEnv(t, sys, "connect4", http.Header{"Origin": {"https://elsewhere.example"}})), websocket.ErrBadHandshake)

	hasty := systemtest.Start(t, func(s *system.Settings) { s.Episodes.Idle = 50 * time.Millisecond })
	assert.Equal(t, "EPISODE_IDLE", must(dialEnv(t, hasty, "memory", nil))(t).next().Data.Reason)

	limited := must(dialEnv(t, systemtest.Start(t, func(s *system.Settings) { s.RateLimit = 10 }), "memory", nil))(t)
	for range 25 {
		assert.Equal(t, "observation", limited.ask("reset", "{}").Type, "a reset past the burst waits")
	}
}

func TestOpenEnvDescribesItself(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	for _, c := range []struct{ method, path, body, want string }{
		{"GET", "/health", "", `"status":"healthy"`},
		{"GET", "/metadata", "", `"name":"parlor-`},
		{"GET", "/schema", "", `"required":["move"]`},
		{"GET", "/openapi.json", "", `"version":"1.0.0"`},
		{"GET", "/state", "", `"step_count":0`},
		{"POST", "/mcp", "{}", `"jsonrpc":"2.0"`},
		{"POST", "/reset", "", `"rules":`},
		{"POST", "/step", `{"seed":1,"action":{"move":"?"}}`, `"reward":-1`},
	} {
		for _, game := range catalog.Games {
			request := must(http.NewRequestWithContext(t.Context(), c.method, sys.URL()+"/env/"+game.Name+c.path, strings.NewReader(c.body)))(t)
			response, err := http.DefaultClient.Do(request)
			require.NoError(t, err)
			body := must(io.ReadAll(response.Body))(t)
			require.NoError(t, response.Body.Close())
			assert.True(t, response.StatusCode == http.StatusOK && json.Valid(body), "%s: %s", c.path, body)
			assert.Contains(t, string(body), c.want)
		}
	}
}
