package gateway

import (
	"context"
	"net/http"
	"strings"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

const (
	playerHeader = "Parlor-Player"
	// binaryPlayerHeader holds an id as base64, for clients that cannot put UTF-8 in a header.
	binaryPlayerHeader = "Parlor-Player-Bin"
)

// headerRules routes nothing: it is the form in which grpc-gateway takes its options. That library
// always passes on Authorization, Grpc-Timeout and X-Forwarded-For, and decodes a header named -Bin.
var headerRules = runtime.NewServeMux(runtime.WithIncomingHeaderMatcher(func(name string) (string, bool) {
	return name, name == binaryPlayerHeader
}))

// forwardHeaders returns a context whose calls carry the headers that the services read.
func forwardHeaders(r *http.Request, method string) (context.Context, error) {
	for _, name := range []string{"Authorization", playerHeader, binaryPlayerHeader} {
		if len(r.Header[name]) > 1 {
			return nil, malformed("the %s header is given more than once", name)
		}
	}
	if strings.ContainsFunc(r.Header.Get("Authorization"), func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, malformed("the Authorization header may hold only printable ASCII")
	}
	ctx, err := runtime.AnnotateContext(r.Context(), headerRules, r, method)
	if err != nil {
		return nil, malformed("%s", status.Convert(err).Message())
	}
	for _, player := range r.Header[playerHeader] {
		// gRPC's text headers hold only ASCII, so an id goes on in the binary form.
		ctx = metadata.AppendToOutgoingContext(ctx, binaryPlayerHeader, player)
	}
	return ctx, nil
}
