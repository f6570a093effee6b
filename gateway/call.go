package gateway

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/parlor/parlor/internal/gameclient"
)

// callTimeout outlasts the longest search and its wait in a queue.
const callTimeout = 90 * time.Second

// replyJSON shows zeros and empty lists, so that a client finds every field but the optional ones.
var replyJSON = protojson.MarshalOptions{EmitDefaultValues: true}

// serveCall turns an HTTP request into its route's gRPC call, and writes the reply. The error that it
// returns has yet to be written.
func (g *Gateway) serveCall(w http.ResponseWriter, r *http.Request, route *route) error {
	if err := g.limits.admit(r, route); err != nil {
		return err
	}
	ctx, err := forwardHeaders(r, gameclient.Path(route.method))
	if err != nil {
		return err
	}
	body, release, err := g.readBody(w, r)
	// The budget is for requests: it is given back before a slow reader can keep it.
	release = sync.OnceFunc(release)
	defer release()
	if err != nil {
		return err
	}
	request, err := readRequest(r, route, body)
	if err != nil {
		return err
	}
	if route.method.IsStreamingServer() {
		release()
		return g.serveEvents(w, r.WithContext(ctx), route, request)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	reply := gameclient.Blank(route.method.Output())
	if err := route.conn.Invoke(ctx, gameclient.Path(route.method), request, reply); err != nil {
		return err
	}
	release()
	if route.classicReply != nil {
		writeJSON(w, http.StatusOK, route.classicReply(reply))
		return nil
	}
	if table, ok := reply.(interface{ GetCsv() string }); ok {
		writeBody(w, http.StatusOK, "text/csv; charset=utf-8", []byte(table.GetCsv()))
		return nil
	}
	text, err := replyJSON.Marshal(reply)
	if err == nil {
		writeBody(w, http.StatusOK, "application/json", text)
	}
	return err
}

// writeJSON is for the gateway's own replies, whose types can always be written.
func writeJSON(w http.ResponseWriter, code int, reply any) {
	text, _ := json.Marshal(reply)
	writeBody(w, code, "application/json", append(text, '\n'))
}

func writeBody(w http.ResponseWriter, code int, contentType string, text []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
	_, _ = w.Write(text) // fails only if the caller has gone
}
