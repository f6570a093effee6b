package system_test

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	collectorv1 "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestOneRequestIDIsInEveryProcessesLog(t *testing.T) {
	t.Parallel()
	a := startApart(t, func(s *system.Settings) { s.LogLevel = slog.LevelDebug })
	a.letBotOpen("X-Request-Id", "r-17")
	for part, call := range map[*part]string{a.gateway: "POST /v1/connect4/games", a.connect4: "/CreateGame", a.ai: "/ChooseMove"} {
		require.NoError(t, part.Stop())
		logs := part.logs.String()
		assert.Regexp(t, call+`".*"request_id":"r-17"`, logs)
		assert.NotContains(t, logs, "eyJ", "a token is in the log")
		for line := range strings.Lines(logs) {
			assert.True(t, json.Valid([]byte(line)), line)
		}
	}
}

func TestMetricsAndProfilesAreOnTheAdminPortOnly(t *testing.T) {
	t.Parallel()
	a := startApart(t, func(*system.Settings) {})
	a.letBotOpen()
	code, reply := a.call("POST /v1/connect4-ai:analyze", `{"columns":5,"rows":4,"moves":[3,3,3,3,2,2]}`)
	require.Equal(t, http.StatusOK, code, reply)

	for part, patterns := range map[*part][]string{
		a.gateway:  {`parlor_http_requests_total{code="200",route="POST /v1/connect4/games"} 1`, `parlor_http_request_seconds_count.* 1`},
		a.connect4: {`parlor_grpc_calls_total{code="OK",method=".*/CreateGame"} 1`, `parlor_games_created_total{game="connect4"} 1`, `parlor_ready{grpc_service=".*Connect4Service"} 1`},
		a.ai: {
			`parlor_grpc_call_seconds_count{method=".*/ChooseMove"} 1`, `parlor_connect4_ai_nodes_total [1-9]`,
			`parlor_searches_queued 0`, `parlor_search_demand 0`, `go_goroutines [1-9]`,
		},
	} {
		_, metrics := a.send(part.AdminURL(), "GET /metrics", "")
		for _, pattern := range patterns {
			assert.Regexp(t, "(?m)^"+pattern, metrics)
		}
		_, profile := a.send(part.AdminURL(), "GET /debug/pprof/goroutine?debug=1", "")
		assert.Contains(t, profile, "goroutine profile")
	}
	for base, path := range map[string]string{a.gateway.URL(): "/metrics", a.gateway.URL() + "/debug": "/pprof/", a.ai.AdminURL(): "/debug/pprof/cmdline"} {
		code, _ := a.send(base, "GET "+path, "")
		assert.Equal(t, http.StatusNotFound, code, path)
	}
}

// collector receives traces by OTLP.
type collector struct {
	collectorv1.UnimplementedTraceServiceServer
	mu    sync.Mutex
	spans map[string]span
}

type span struct{ process, name, trace, parent string }

func (c *collector) Export(_ context.Context, request *collectorv1.ExportTraceServiceRequest) (*collectorv1.ExportTraceServiceResponse, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, resource := range request.GetResourceSpans() {
		var process string
		for _, attribute := range resource.GetResource().GetAttributes() {
			if attribute.GetKey() == "service.name" {
				process = attribute.GetValue().GetStringValue()
			}
		}
		for _, scope := range resource.GetScopeSpans() {
			for _, s := range scope.GetSpans() {
				c.spans[hex.EncodeToString(s.GetSpanId())] = span{process, s.GetName(), hex.EncodeToString(s.GetTraceId()), hex.EncodeToString(s.GetParentSpanId())}
			}
		}
	}
	return &collectorv1.ExportTraceServiceResponse{}, nil
}

// pathToAI returns the processes of the spans that lead to the AI's in a trace.
func (c *collector) pathToAI(trace string) (path []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.spans {
		if s.trace == trace && s.process == "parlor-connect4-ai" && strings.HasSuffix(s.name, "/ChooseMove") {
			for found := true; found; s, found = c.spans[s.parent] {
				path = append(path, s.process)
			}
		}
	}
	slices.Reverse(path)
	return slices.Compact(path)
}

// startCollector returns a collector and its URL.
func startCollector(t *testing.T) (*collector, string) {
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "20")
	traces, server := &collector{spans: map[string]span{}}, grpc.NewServer()
	collectorv1.RegisterTraceServiceServer(server, traces)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return traces, "http://" + listener.Addr().String()
}

func TestOpenTelemetrysOwnVariablesApply(t *testing.T) {
	for name, c := range map[string]struct {
		variables map[string]string
		want      []string
	}{
		"an endpoint alone": {nil, []string{"parlor"}},
		"a name":            {map[string]string{"OTEL_SERVICE_NAME": "games"}, []string{"games"}},
		"disabled":          {map[string]string{"OTEL_SDK_DISABLED": "TRUE"}, nil},
		"another protocol":  {map[string]string{"OTEL_EXPORTER_OTLP_PROTOCOL": "http/json"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			traces, endpoint := startCollector(t)
			t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint)
			for variable, value := range c.variables {
				t.Setenv(variable, value)
			}
			sys := systemtest.Start(t)
			processes := func() (names []string) {
				_, err := playersv1.NewPlayersServiceClient(sys.Conn).CreateGuest(t.Context(), &playersv1.CreateGuestRequest{})
				require.NoError(t, err)
				sys.Restart() // stopping sends what is left
				traces.mu.Lock()
				defer traces.mu.Unlock()
				for _, s := range traces.spans {
					names = append(names, s.process)
				}
				return slices.Compact(names)
			}
			got := processes()
			for tries := 0; got == nil && c.want != nil && tries < 20; tries++ { // a stop waits only a second for the collector
				got = processes()
			}
			assert.Equal(t, c.want, got)
		})
	}
}

func TestATraceRunsFromTheGatewayToTheAI(t *testing.T) {
	traces, endpoint := startCollector(t)
	const trace = "0123456789abcdef0123456789abcdef"
	a := startApart(t, func(s *system.Settings) { s.OTLPEndpoint = endpoint })
	a.letBotOpen("Traceparent", "00-"+trace+"-00000000000000aa-01")
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Equal(t, []string{"parlor-gateway", "parlor-connect4", "parlor-connect4-ai"}, traces.pathToAI(trace))
	}, patience, 20*time.Millisecond)
}

func TestPollsLeaveNoTraces(t *testing.T) {
	traces, endpoint := startCollector(t)
	const trace = "0123456789abcdef0123456789abcdef"
	a := startApart(t, func(s *system.Settings) { s.OTLPEndpoint = endpoint })
	// Each service has read both logs by the time that a later call's trace is whole.
	a.letBotOpen("Traceparent", "00-"+trace+"-00000000000000aa-01")
	require.Eventually(t, func() bool { return len(traces.pathToAI(trace)) == 3 }, patience, 20*time.Millisecond)

	traces.mu.Lock()
	defer traces.mu.Unlock()
	for _, s := range traces.spans {
		require.NotRegexp(t, "ListDeletions|ListRestrictions|Health", s.name)
	}
}
