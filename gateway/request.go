package gateway

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"google.golang.org/grpc/metadata"

	"github.com/parlor/parlor/internal/rpc"
)

const (
	playerHeader = "Parlor-Player"
	bodyTimeout  = 30 * time.Second
)

// prepare refuses all that the generated handlers would drop in silence, and rewrites the rest of the
// request into the form that they expect.
func prepare(w http.ResponseWriter, r *http.Request, route *route) error {
	if !utf8.ValidString(r.URL.Path) {
		return malformed("the path is not valid UTF-8")
	}
	if err := checkHeaders(r.Header); err != nil {
		return err
	}
	if err := normalizeQuery(r.URL, route); err != nil {
		return err
	}
	body, err := readBody(w, r)
	if err != nil {
		return err
	}
	if route.body == "" && len(body) > 0 && string(body) != "{}" {
		return malformed("%s takes no body; give its fields in the query", route)
	}
	if err := checkAgainstPath(body, route, r.URL); err != nil {
		return err
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	r.Header.Set("Content-Type", "application/json") // whatever `curl -d` called it
	return nil
}

// checkAgainstPath refuses a body that has another id than its path, which would overrule it.
func checkAgainstPath(body []byte, route *route, address *url.URL) error {
	if !bytes.Contains(body, []byte(`"id"`)) {
		return nil
	}
	var named struct {
		ID string `json:"id"`
	}
	_ = json.Unmarshal(body, &named) // the handler words what is wrong with a body
	if id := route.path.variables(splitPath(address.EscapedPath()))["id"]; id != "" && named.ID != "" && named.ID != id {
		return malformed("id is %.64q in the body, but %.64q in the path", named.ID, id)
	}
	return nil
}

func checkHeaders(headers http.Header) error {
	for _, name := range []string{"Authorization", playerHeader} {
		if len(headers[name]) > 1 {
			return malformed("the %s header is given more than once", name)
		}
	}
	if strings.ContainsFunc(headers.Get("Authorization"), func(r rune) bool { return r < ' ' || r > '~' }) {
		return malformed("the Authorization header may hold only printable ASCII")
	}
	return nil
}

// forwardPlayer uses the header's binary form, because gRPC's text headers hold only ASCII.
func forwardPlayer(_ context.Context, r *http.Request) metadata.MD {
	if player, given := r.Header[playerHeader]; given {
		return metadata.MD{"parlor-player-bin": player}
	}
	return nil
}

func noHeader(string) (string, bool) { return "", false }

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	if r.ContentLength == 0 {
		return nil, nil
	}
	if r.ContentLength > rpc.MaxMessageBytes {
		return nil, errTooLarge
	}
	// The server has no read timeout, because that would also end streams.
	controller := http.NewResponseController(w)
	_ = controller.SetReadDeadline(time.Now().Add(bodyTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, rpc.MaxMessageBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errTooLarge
	}
	if err != nil {
		return nil, malformed("the body did not arrive whole")
	}
	_ = controller.SetReadDeadline(time.Time{})
	return bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF"))), nil
}
