// Package openenv serves a game's episodes in the protocol of OpenEnv, which trainers of agents speak.
// It only translates: each reset opens one PlayEpisode stream, and each step is one message on it.
package openenv

import (
	"context"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
)

// maxMessageBytes has room for the longest move, even if JSON escapes each of its characters.
const maxMessageBytes = 512 << 10

// Config is what the bridge takes from the gateway.
type Config struct {
	Game gameclient.Client
	// Sockets is the most WebSockets at once, and Idle how long one may be silent.
	Sockets int
	Idle    time.Duration
	// Origins are the other sites whose pages may connect; "*" is any.
	Origins []string
	// Decode reads JSON into a request, as the REST routes do.
	Decode func([]byte, proto.Message) error
	// Admit counts a call without a token against the address that it came from.
	Admit func(*http.Request) error
	// Stopping ends when the gateway shuts down.
	Stopping context.Context
}

type bridge struct {
	Config
	sockets atomic.Int64
}

// Routes returns the handlers of one environment, by http.ServeMux patterns under the given path.
func Routes(path string, config Config) map[string]http.HandlerFunc {
	b := &bridge{Config: config}
	constant := func(reply any) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, reply) }
	}
	return map[string]http.HandlerFunc{
		"GET " + path + "/ws":           b.serveSocket,
		"GET " + path + "/health":       b.serveHealth,
		"GET " + path:                   constant(metadataOf(config.Game.Game)),
		"GET " + path + "/metadata":     constant(metadataOf(config.Game.Game)),
		"GET " + path + "/schema":       constant(jsontext.Value(schemas)),
		"GET " + path + "/openapi.json": constant(jsontext.Value(openAPI)),
		"GET " + path + "/state":        constant(state{}),
		"POST " + path + "/reset":       func(w http.ResponseWriter, r *http.Request) { b.serveOnce(w, r, false) },
		"POST " + path + "/step":        func(w http.ResponseWriter, r *http.Request) { b.serveOnce(w, r, true) },
		"POST " + path + "/mcp":         serveNoTools,
	}
}

func (b *bridge) serveHealth(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
	defer cancel()
	// Any answer will do: a service that is unready for want of its database still plays episodes.
	if _, err := grpc_health_v1.NewHealthClient(b.Game.Conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{}); err != nil {
		writeJSON(w, http.StatusServiceUnavailable, map[string]string{"status": "unhealthy"})
		return
	}
	writeJSON(w, http.StatusOK, map[string]string{"status": "healthy"})
}

// serveOnce answers a reset, or a reset and one step. OpenEnv keeps no episode between HTTP requests.
func (b *bridge) serveOnce(w http.ResponseWriter, r *http.Request, steps bool) {
	s := &session{bridge: b, caller: r}
	defer s.close()
	reply, err := s.playOnce(r.Context(), http.MaxBytesReader(w, r.Body, maxMessageBytes), steps)
	if err == nil {
		writeJSON(w, http.StatusOK, reply)
		return
	}
	code, known := httpStatuses[rpc.Status(err).Code()]
	if !known {
		code = http.StatusServiceUnavailable
	}
	writeJSON(w, code, failureOf(err))
}

var httpStatuses = map[codes.Code]int{
	codes.InvalidArgument:    http.StatusUnprocessableEntity,
	codes.FailedPrecondition: http.StatusConflict,
	codes.Unauthenticated:    http.StatusUnauthorized,
	codes.PermissionDenied:   http.StatusForbidden,
	codes.ResourceExhausted:  http.StatusTooManyRequests,
}

func (s *session) playOnce(ctx context.Context, body io.Reader, steps bool) (result, error) {
	text, err := io.ReadAll(body)
	if err != nil {
		return result{}, malformed("the body cannot be read, or is larger than %d KiB", maxMessageBytes>>10)
	}
	fields, err := membersOf(text)
	if err != nil {
		return result{}, err
	}
	if !steps {
		return s.reset(ctx, fields)
	}
	action := fields.take("action")
	fields.take("timeout_s", "request_id")
	if _, err := s.reset(ctx, fields); err != nil {
		return result{}, err
	}
	return s.step(action)
}

// serveNoTools is the JSON-RPC endpoint that every environment has. This one is played by steps, not by tools.
func serveNoTools(w http.ResponseWriter, r *http.Request) {
	var call struct {
		ID     any    `json:"id"`
		Method string `json:"method"`
	}
	err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, maxMessageBytes), &call)
	reply := map[string]any{"jsonrpc": "2.0", "id": call.ID}
	switch {
	case err != nil || call.Method == "":
		reply["error"] = map[string]any{"code": -32600, "message": "the request is not a JSON-RPC call"}
	case call.Method == "tools/list":
		reply["result"] = map[string]any{"tools": []any{}}
	default:
		reply["error"] = map[string]any{"code": -32601, "message": "this environment has no tools; play it by reset and step"}
	}
	writeJSON(w, http.StatusOK, reply)
}

func malformed(format string, args ...any) error {
	return refusal.Invalid("MALFORMED_REQUEST", format, args...)
}

func writeJSON(w http.ResponseWriter, code int, reply any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.MarshalWrite(w, reply) // fails only if the caller has gone
}
