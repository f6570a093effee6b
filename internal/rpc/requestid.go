package rpc

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"strings"

	"google.golang.org/grpc/metadata"
)

// RequestIDHeader carries the id that ties together a request's log lines in every process. It has
// nothing to do with the request_id field that makes a write safe to repeat.
const RequestIDHeader = "x-request-id"

type requestIDKey struct{}

// WithRequestID returns a context whose request id is the one offered, or a new one if that is not
// up to 64 printable characters.
func WithRequestID(ctx context.Context, offered string) context.Context {
	unprintable := func(r rune) bool { return r <= ' ' || r > '~' }
	if offered == "" || len(offered) > 64 || strings.ContainsFunc(offered, unprintable) {
		offered = strconv.FormatUint(rand.Uint64()|1<<63, 16)
	}
	return context.WithValue(ctx, requestIDKey{}, offered)
}

// RequestID returns the id of the request that ctx belongs to, or "".
func RequestID(ctx context.Context) string {
	id, _ := ctx.Value(requestIDKey{}).(string)
	return id
}

func withIncomingRequestID(ctx context.Context) context.Context {
	if offered := metadata.ValueFromIncomingContext(ctx, RequestIDHeader); len(offered) > 0 {
		return WithRequestID(ctx, offered[0])
	}
	return WithRequestID(ctx, "")
}

// requestIDForwarder is a "credential" to gRPC, whose hook for those adds a header to calls and streams alike.
type requestIDForwarder struct{}

func (requestIDForwarder) RequireTransportSecurity() bool { return false }

func (requestIDForwarder) GetRequestMetadata(ctx context.Context, _ ...string) (map[string]string, error) {
	return map[string]string{RequestIDHeader: RequestID(ctx)}, nil
}

// LogRequestIDs wraps a log handler so that whatever is logged with a request's context has its id.
func LogRequestIDs(handler slog.Handler) slog.Handler { return requestIDHandler{handler} }

type requestIDHandler struct{ slog.Handler }

func (h requestIDHandler) Handle(ctx context.Context, record slog.Record) error {
	if id := RequestID(ctx); id != "" {
		record.AddAttrs(slog.String("request_id", id))
	}
	return h.Handler.Handle(ctx, record)
}

func (h requestIDHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return requestIDHandler{h.Handler.WithAttrs(attrs)}
}

func (h requestIDHandler) WithGroup(name string) slog.Handler {
	return requestIDHandler{h.Handler.WithGroup(name)}
}
