package gateway

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"google.golang.org/genproto/googleapis/api/annotations"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// A route is one HTTP binding of a gRPC method. The gateway keeps its own table of them because it
// must know a request's message before the generated handler runs, to be strict about it.
type route struct {
	verb     string
	template string
	path     path
	// body is the request's field that the body fills: "*" for all of them, "" for none.
	body   string
	method protoreflect.MethodDescriptor
	conn   *grpc.ClientConn
	// handler answers a unary call.
	handler http.Handler
	// ignoresQuery is for the classic routes, whose existing clients add parameters to defeat caches.
	ignoresQuery bool
}

func (r *route) String() string { return r.verb + " " + r.template }

func (r *route) fullMethod() string {
	return fmt.Sprintf("/%s/%s", r.method.Parent().FullName(), r.method.Name())
}

func (g *Gateway) addService(service Service) error {
	if err := service.Routes(context.Background(), g.unary, service.Conn); err != nil {
		return err
	}
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service.Desc.ServiceName))
	if err != nil {
		return err
	}
	methods := found.(protoreflect.ServiceDescriptor).Methods()
	for i := range methods.Len() {
		method := methods.Get(i)
		rule := proto.GetExtension(method.Options(), annotations.E_Http).(*annotations.HttpRule)
		if rule == nil {
			continue
		}
		for _, binding := range append([]*annotations.HttpRule{rule}, rule.GetAdditionalBindings()...) {
			verb, template := verbAndTemplate(binding)
			if verb == "" || strings.ContainsAny(template, "=*") {
				return fmt.Errorf("%s: a route may hold only words, {field} and a final :verb", method.Name())
			}
			g.add(&route{verb: verb, template: template, body: binding.GetBody(), method: method, conn: service.Conn, handler: g.unary})
		}
	}
	if service.Desc.ServiceName == sudokuv1.SudokuService_ServiceDesc.ServiceName {
		g.addClassicRoutes(methods, service.Conn)
	}
	return nil
}

func (g *Gateway) add(r *route) {
	r.path = splitPath(r.template)
	g.routes = append(g.routes, r)
}

func verbAndTemplate(rule *annotations.HttpRule) (verb, template string) {
	switch pattern := rule.GetPattern().(type) {
	case *annotations.HttpRule_Get:
		return http.MethodGet, pattern.Get
	case *annotations.HttpRule_Post:
		return http.MethodPost, pattern.Post
	case *annotations.HttpRule_Put:
		return http.MethodPut, pattern.Put
	case *annotations.HttpRule_Patch:
		return http.MethodPatch, pattern.Patch
	case *annotations.HttpRule_Delete:
		return http.MethodDelete, pattern.Delete
	}
	return "", ""
}

// find returns the route of a request, or else the verbs that its path does have routes for. Like the
// generated handlers, it prefers the last route that fits.
func (g *Gateway) find(verb string, requested path) (found *route, allowed []string) {
	for _, r := range slices.Backward(g.routes) {
		if !r.path.matches(requested) {
			continue
		}
		if r.verb == verb {
			return r, nil
		}
		allowed = append(allowed, r.verb)
	}
	slices.Sort(allowed)
	return nil, slices.Compact(allowed)
}

// A path is a URL's path or a route's template, such as /v1/memory/games/{id}:flip, in pieces.
type path struct {
	segments []string
	// action is the end from the colon on, or "".
	action string
}

func splitPath(escaped string) path {
	rest, action := escaped, ""
	if colon := strings.LastIndexByte(escaped, ':'); colon > strings.LastIndexByte(escaped, '/') {
		rest, action = escaped[:colon], escaped[colon:]
	}
	return path{segments: strings.Split(rest, "/"), action: action}
}

func (p path) matches(requested path) bool {
	return p.action == requested.action && slices.EqualFunc(p.segments, requested.segments, func(want, got string) bool {
		return want == got || isVariable(want) && got != ""
	})
}

// variables returns the fields that a matching path sets.
func (p path) variables(requested path) map[string]string {
	fields := make(map[string]string)
	for i, segment := range p.segments {
		if isVariable(segment) {
			// net/http has already refused a path with a bad escape.
			fields[strings.Trim(segment, "{}")], _ = url.PathUnescape(requested.segments[i])
		}
	}
	return fields
}

func isVariable(segment string) bool { return strings.HasPrefix(segment, "{") }
