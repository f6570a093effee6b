package gateway

import (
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
)

// A route is one HTTP binding of a gRPC method, as its proto declares it.
type route struct {
	verb     string
	template string
	// path is the template under the base path.
	path path
	// body is the request's field that the body fills: "*" for all of them, "" for none.
	body   string
	method protoreflect.MethodDescriptor
	conn   *grpc.ClientConn
	// classicReply, if set, gives the reply in a shape other than protobuf's JSON.
	classicReply func(proto.Message) any
}

func (r *route) String() string { return r.verb + " " + r.template }

func (g *Gateway) addService(service Service) error {
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service.Desc.ServiceName))
	if err != nil {
		return err
	}
	methods := found.(protoreflect.ServiceDescriptor).Methods()
	for i := range methods.Len() {
		method := methods.Get(i)
		add := func(r route) {
			r.path, r.method, r.conn = splitPath(g.config.BasePath+r.template), method, service.Conn
			g.routes = append(g.routes, &r)
		}
		rule := proto.GetExtension(method.Options(), annotations.E_Http).(*annotations.HttpRule)
		if rule == nil {
			continue
		}
		for _, binding := range append([]*annotations.HttpRule{rule}, rule.GetAdditionalBindings()...) {
			// The rule has a field for each verb, of which one holds the template.
			pattern := binding.ProtoReflect().WhichOneof(binding.ProtoReflect().Descriptor().Oneofs().ByName("pattern"))
			verb, template := strings.ToUpper(pattern.TextName()), binding.ProtoReflect().Get(pattern).String()
			if verb == "CUSTOM" || strings.ContainsAny(template, "=*.") {
				return fmt.Errorf("%s: a route may hold only words, {field} and a final :verb", method.Name())
			}
			add(route{verb: verb, template: template, body: binding.GetBody()})
		}
		if classic, ok := classicRoutes[string(method.FullName())]; ok {
			add(classic)
		}
	}
	return nil
}

// find returns the route of a request, or else the verbs that its path does have routes for. Of two
// routes that fit, such as /{id} and /today, the one declared later wins.
func (g *Gateway) find(verb string, requested path) (found *route, allowed []string) {
	for _, r := range slices.Backward(g.routes) {
		if !r.path.matches(requested) {
			continue
		}
		if r.verb == verb || r.verb == http.MethodGet && verb == http.MethodHead {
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
