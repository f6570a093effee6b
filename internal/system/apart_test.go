package system_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/testlog"
)

const patience = time.Minute

// A part is one process of a system whose parts are apart.
type part struct {
	*system.Process
	plan     system.Plan
	settings system.Settings
	logs     *testlog.Buffer
}

// apart is the path of a move against a bot, each step in a process of its own, as under compose.
type apart struct {
	t                              *testing.T
	web                            *http.Client
	ai, players, connect4, gateway *part
}

func startApart(t *testing.T, configure func(*system.Settings)) *apart {
	data, addresses := t.TempDir(), map[string]string{}
	start := func(plan system.Plan) *part {
		settings := system.Embedded(data)
		settings.Admin, settings.LogFormat = "127.0.0.1:0", "json"
		for name, address := range addresses {
			*settings.Addresses[name] = address
		}
		configure(&settings)
		p := startPart(t, plan, settings)
		for _, service := range plan.Services {
			_, port, _ := net.SplitHostPort(p.GRPCAddress())
			addresses[service.Name] = "localhost:" + port
		}
		return p
	}
	a := &apart{t: t, web: http.DefaultClient}
	a.players, a.ai = start(alone(system.Players())), start(alone(system.Connect4AI()))
	a.connect4 = start(alone(system.Connect4()))
	a.gateway = start(system.Plan{Gateway: true})
	return a
}

func alone(service system.Service) system.Plan {
	return system.Plan{Services: []system.Service{service}}
}

func startPart(t *testing.T, plan system.Plan, settings system.Settings) *part {
	logs := &testlog.Buffer{}
	process, err := system.Start(t.Context(), plan, settings, logs)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, process.Stop()) })
	settings.GRPC, settings.HTTP = process.GRPCAddress(), process.HTTPAddress()
	return &part{process, plan, settings, logs}
}

func (p *part) probe(ctx context.Context) error { return system.Probe(ctx, p.plan, p.settings) }

// send makes a request such as "GET /readyz" of the server at base. Headers come in pairs.
func (a *apart) send(base, line, body string, headers ...string) (int, string) {
	a.t.Helper()
	verb, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(a.t.Context(), verb, base+path, strings.NewReader(body))
	require.NoError(a.t, err)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := a.web.Do(request)
	require.NoError(a.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(a.t, err)
	return response.StatusCode, string(text)
}

// call is send to the gateway, with a backend's token.
func (a *apart) call(line, body string, headers ...string) (int, string) {
	a.t.Helper()
	token, err := a.players.settings.KeyFolder().BackendToken("site", time.Now())
	require.NoError(a.t, err)
	return a.send(a.gateway.URL(), line, body, append(headers, "Authorization", "Bearer "+token, "Parlor-Player", "ann")...)
}

// letBotOpen makes one request that passes through the gateway and connect4 to the AI.
func (a *apart) letBotOpen(headers ...string) {
	a.t.Helper()
	code, reply := a.call("POST /v1/connect4/games", `{"bot":{"level":"beginner","movesFirst":true}}`, headers...)
	require.Equal(a.t, http.StatusOK, code, reply)
	require.Regexp(a.t, `"moves": ?\[\d\]`, reply)
}
