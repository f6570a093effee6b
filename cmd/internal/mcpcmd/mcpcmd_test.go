package mcpcmd

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/internal/cli"
	"github.com/parlor/parlor/parlortest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// TestMain lets a test start this binary as `parlor mcp`.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "mcp" {
		root := &cobra.Command{}
		root.AddCommand(Command())
		cli.Main(root)
		return
	}
	m.Run()
}

// assistant is the SDK's own client.
type assistant struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T, transport mcp.Transport) assistant {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return assistant{session, t}
}

type bearer string

func (token bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	if request = request.Clone(request.Context()); token != "" {
		request.Header.Set("Authorization", "Bearer "+string(token))
	}
	return http.DefaultTransport.RoundTrip(request)
}

func overHTTP(t *testing.T, server *parlortest.Server, token string) assistant {
	return connect(t, &mcp.StreamableClientTransport{Endpoint: server.URL() + "/mcp", HTTPClient: &http.Client{Transport: bearer(token)}})
}

func userToken(t *testing.T, server *parlortest.Server, user string, scopes ...playersv1.Scope) string {
	players := playersv1.NewPlayersServiceClient(server.Dial(client.WithToken(server.BackendToken("site"))))
	reply, err := players.CreateToken(client.AsPlayer(t.Context(), user), &playersv1.CreateTokenRequest{Scopes: scopes})
	require.NoError(t, err)
	return reply.GetToken()
}

func (a assistant) try(tool, arguments string) (text string, failed bool) {
	a.t.Helper()
	result, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	require.NoError(a.t, err)
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (a assistant) call(tool, arguments string) string {
	a.t.Helper()
	text, failed := a.try(tool, arguments)
	require.False(a.t, failed, text)
	return text
}

func (a assistant) refusal(tool, arguments string) string {
	a.t.Helper()
	text, failed := a.try(tool, arguments)
	require.True(a.t, failed, text)
	return text
}

// start returns the arguments that name a new game, and its first board.
func (a assistant) start(game, settings string) (names, text string) {
	text = a.call("start_game", `{"game": "`+game+`", "settings": `+settings+`}`)
	return `"game": "` + game + `", "id": "` + strings.Fields(text)[2] + `"`, text
}

// playOut takes the first legal move each time, and returns the review.
func (a assistant) playOut(game, settings string) string {
	names, text := a.start(game, settings)
	legal := regexp.MustCompile(`Legal moves: (\S+)`)
	for moves := 0; legal.MatchString(text); moves++ {
		require.Less(a.t, moves, 100)
		text = a.call("play_move", `{`+names+`, "move": "I play `+legal.FindStringSubmatch(text)[1]+`"}`)
	}
	assert.Contains(a.t, a.call("list_games", `{"game": "`+game+`"}`), "finished")
	return a.call("review_game", `{`+names+`}`)
}

func TestAnAssistantPlaysAndSolvesOnBothTransports(t *testing.T) {
	for name, open := range map[string]func(*testing.T) assistant{
		"http": func(t *testing.T) assistant {
			server := parlortest.Start(t, parlortest.WithFlags("--base-path=/games", "--table-mb=4"))
			return overHTTP(t, server, userToken(t, server, "ann"))
		},
		"stdio, with no server": func(t *testing.T) assistant {
			return connect(t, &mcp.CommandTransport{Command: exec.Command(os.Args[0], "mcp", "--data", t.TempDir())})
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := open(t)
			assert.Regexp(t, `seat 0 played 1: regret [0-9.]+, best \d`, a.playOut("connect4", `{"preset": "small", "bot": {"level": "perfect"}}`))
			assert.Contains(t, a.playOut("mastermind", `{"pegs": 2, "colors": 3, "maxGuesses": 2, "seed": 1}`), "1. seat 0 played 00")
			assert.Contains(t, a.playOut("memory", `{"rows": 2, "columns": 2, "revealDelay": "0s", "bot": {"level": "perfect"}}`), "1. seat 0 played 0: regret 0")

			const answer = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"
			names, _ := a.start("sudoku", `{"text": "..`+answer[2:]+`"}`)
			assert.Contains(t, a.call("solve_sudoku", `{"text": "..`+answer[2:]+`"}`), answer)
			assert.Contains(t, a.call("explain_sudoku", `{"text": "..`+answer[2:]+`"}`), "technique")
			a.call("play_move", `{`+names+`, "move": "`+answer+`"}`)
			assert.Contains(t, a.refusal("resign_game", `{`+names+`}`), "GAME_OVER")

			assert.Contains(t, a.call("analyze_connect4", `{"moves": [1, 2, 1, 2, 1, 2]}`), "win in 1 move")
			assert.Regexp(t, `"codesLeft": ?1\b`, a.call("suggest_mastermind", `{"pegs": 2, "colors": 2, "guesses": [{"code": [0, 0], "exact": 0, "partial": 0}]}`))
			assert.Regexp(t, `"codesLeft": ?2\b`, a.call("suggest_mastermind", `{"pegs": 2, "colors": 2, "guesses": [{"code": [0, 0], "exact": 1}]}`))
		})
	}
}

func TestTheTokenDecidesWhatAnAssistantMayDo(t *testing.T) {
	server := parlortest.Start(t)
	ann, bob := overHTTP(t, server, userToken(t, server, "ann", playersv1.Scope_SCOPE_PLAY)), overHTTP(t, server, userToken(t, server, "bob"))
	names, _ := ann.start("connect4", "{}")
	assert.Contains(t, ann.refusal("analyze_connect4", "{}"), "SCOPE_REQUIRED")
	assert.Contains(t, bob.refusal("observe_game", "{"+names+"}"), "GAME_NOT_FOUND")

	nobody := overHTTP(t, server, "")
	assert.Contains(t, nobody.refusal("start_game", `{"game": "memory"}`), "TOKEN_REQUIRED")
	assert.Contains(t, nobody.call("analyze_connect4", "{}"), "win in")
}

func TestMistakesAreExplained(t *testing.T) {
	server := parlortest.Start(t)
	a := overHTTP(t, server, userToken(t, server, "ann"))
	names, _ := a.start("connect4", "{}")
	assert.Contains(t, a.refusal("start_game", `{"game": "chess"}`), "the games are connect4, mastermind")
	assert.Contains(t, a.refusal("start_game", `{"game": "sudoku", "settings": {"level": 3}}`), `unknown field "level"`)
	assert.Contains(t, a.refusal("play_move", `{`+names+`, "move": "3 or 4"}`), "MOVE_AMBIGUOUS")
	assert.Contains(t, a.refusal("review_game", `{`+names+`}`), "GAME_NOT_OVER")

	request, err := http.NewRequest(http.MethodPost, server.URL()+"/mcp", strings.NewReader(strings.Repeat(" ", 100_000)))
	require.NoError(t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	reply, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer reply.Body.Close()
	assert.Equal(t, http.StatusRequestEntityTooLarge, reply.StatusCode)
}
