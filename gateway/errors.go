package gateway

import (
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/rpc"
)

const (
	reasonTooLarge    = "REQUEST_TOO_LARGE"
	reasonWrongMethod = "METHOD_NOT_ALLOWED"
)

var errTooLarge = refusal.Limit(reasonTooLarge, "the request is larger than the limit of %d MiB", rpc.MaxMessageBytes>>20)

func malformed(format string, args ...any) error {
	return refusal.Invalid("MALFORMED_REQUEST", format, args...)
}

func noSuchRoute(r *http.Request, basePath string) error {
	return refusal.NotFound("ROUTE_NOT_FOUND", "there is no route %s; %s/docs lists them all", r.URL.EscapedPath(), basePath)
}

func wrongMethod(r *http.Request, allowed []string) error {
	return refusal.Invalid(reasonWrongMethod, "%s takes %s, not %s", r.URL.EscapedPath(), strings.Join(allowed, " or "), r.Method)
}

// statusOf gives every failure a reason: a service's, the gateway's own, or one from gRPC between them.
func (g *Gateway) statusOf(r *http.Request, err error) *status.Status {
	if received, ok := status.FromError(err); ok && client.Reason(err) != "" {
		if received.Code() != codes.InvalidArgument {
			return received
		}
		reworded := received.Proto()
		reworded.Message = useTypedNames(reworded.GetMessage(), r.URL.Query())
		return status.FromProto(reworded)
	}
	if status.Code(err) == codes.ResourceExhausted { // JSON within the limit can grow as protobuf
		err = errTooLarge
	}
	shown := rpc.Status(err)
	if shown.Code() == codes.Internal || shown.Code() == codes.Unavailable && g.stopping.Err() == nil {
		g.config.Log.WarnContext(r.Context(), "no answer from a service", "path", r.URL.Path, "error", err)
	}
	return shown
}

// writeError answers a request with a failure, and returns the HTTP status that it chose.
func (g *Gateway) writeError(w http.ResponseWriter, r *http.Request, err error) int {
	shown := g.statusOf(r, err)
	if wait := client.RetryAfter(shown.Err()); wait > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	}
	if shown.Code() == codes.Unauthenticated {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	code := httpStatus(shown)
	writeBody(w, code, "application/json", statusJSON(shown))
	return code
}

func statusJSON(shown *status.Status) []byte {
	text, err := protojson.Marshal(shown.Proto())
	if err != nil {
		return statusJSON(rpc.Status(err))
	}
	return text
}

func httpStatus(shown *status.Status) int {
	switch reason := client.Reason(shown.Err()); {
	case reason == reasonTooLarge:
		return http.StatusRequestEntityTooLarge
	case reason == reasonWrongMethod:
		return http.StatusMethodNotAllowed
	case shown.Code() == codes.FailedPrecondition:
		// A move that the game's state forbids is not a malformed request.
		return http.StatusConflict
	default:
		return runtime.HTTPStatusFromCode(shown.Code())
	}
}
