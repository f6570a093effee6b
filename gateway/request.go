package gateway

import (
	"errors"
	"fmt"
	"net/http"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/rpc"
)

// readRequest makes a route's request from the body, the path and the query. Whatever it has no use
// for, it refuses.
func readRequest(r *http.Request, route *route, body []byte) (proto.Message, error) {
	request := gameclient.Blank(route.method.Input())
	err := fillFromBody(request, route, body)
	if err == nil {
		err = fillFromPath(request, route, r)
	}
	// Existing clients of the classic routes add parameters to defeat caches.
	if err == nil && route.classicReply == nil {
		err = fillFromQuery(request, route, r.URL.RawQuery)
	}
	if err != nil && !rpc.IsInvalidField(err) {
		err = malformed("%v", err)
	}
	return request, err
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
