package gateway

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/rpc"
)

const bodyTimeout = 30 * time.Second

// readRequest makes a route's request from the body, the path and the query. Whatever it has no use
// for, it refuses.
func readRequest(w http.ResponseWriter, r *http.Request, route *route) (proto.Message, error) {
	body, err := readBody(w, r)
	if err != nil {
		return nil, err
	}
	request := newMessage(route.method.Input())
	err = fillFromBody(request, route, body)
	if err == nil {
		err = fillFromPath(request, route, r)
	}
	// Existing clients of the classic routes add parameters to defeat caches.
	if err == nil && route.classicReply == nil {
		err = fillFromQuery(request, route, r.URL.RawQuery)
	}
	if err != nil {
		return nil, malformed("%v", err)
	}
	return request, nil
}

func fillFromBody(request proto.Message, route *route, body []byte) error {
	switch {
	case route.body == "*":
		return decodeBody(body, request)
	case route.body != "":
		return decodeBody(body, request.ProtoReflect().Mutable(fieldByName(route.method.Input(), route.body)).Message().Interface())
	case len(body) > 0 && string(body) != "{}":
		return fmt.Errorf("%s takes no body; give its fields in the query", route)
	}
	return nil
}

func fillFromPath(request proto.Message, route *route, r *http.Request) error {
	if !utf8.ValidString(r.URL.Path) {
		return errors.New("the path is not valid UTF-8")
	}
	for name, value := range route.path.variables(splitPath(r.URL.EscapedPath())) {
		field := fieldByName(route.method.Input(), name)
		if inBody := request.ProtoReflect().Get(field).String(); request.ProtoReflect().Has(field) && inBody != value {
			return fmt.Errorf("%s is %.64q in the body, but %.64q in the path", name, inBody, value)
		}
		if err := setField(request, field, name, value); err != nil {
			return err
		}
	}
	return nil
}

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
