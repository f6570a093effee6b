package systemtest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"google.golang.org/genproto/googleapis/api/annotations"
	statuspb "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// REST lets the generated clients call the gateway at this URL, by the routes that the protos
// declare, so that one test covers both transports.
type REST string

// Invoke makes a unary call.
func (base REST) Invoke(ctx context.Context, method string, request, reply any, _ ...grpc.CallOption) error {
	body, err := base.send(ctx, method, request.(proto.Message))
	if err != nil {
		return err
	}
	defer body.Close()
	text, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	if _, ok := reply.(interface{ GetCsv() string }); ok {
		text, _ = json.Marshal(map[string]string{"csv": string(text)}) // a map of strings cannot fail
	}
	return protojson.Unmarshal(text, reply.(proto.Message))
}

// NewStream reads Server-Sent Events as a server's stream.
func (base REST) NewStream(ctx context.Context, _ *grpc.StreamDesc, method string, _ ...grpc.CallOption) (grpc.ClientStream, error) {
	return &eventStream{base: base, ctx: ctx, method: method}, nil
}

func (base REST) send(ctx context.Context, method string, message proto.Message) (io.ReadCloser, error) {
	request, err := base.request(ctx, method, message)
	if err != nil {
		return nil, err
	}
	headers, _ := metadata.FromOutgoingContext(ctx)
	for name, values := range headers {
		// HTTP needs no binary form of a header.
		request.Header[http.CanonicalHeaderKey(strings.TrimSuffix(name, "-bin"))] = values
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return nil, parseStatus(text)
}

var pathField = regexp.MustCompile(`\{\w+\}`)

func (base REST) request(ctx context.Context, method string, message proto.Message) (*http.Request, error) {
	verb, path, err := Route(method)
	if err != nil {
		return nil, err
	}
	text, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(message)
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, err
	}
	path = pathField.ReplaceAllStringFunc(path, func(field string) string {
		name := strings.Trim(field, "{}")
		defer delete(fields, name)
		return url.PathEscape(scalar(fields[name]))
	})
	if verb == http.MethodGet || verb == http.MethodDelete {
		query := url.Values{}
		for name, value := range fields {
			var items []json.RawMessage
			if json.Unmarshal(value, &items) != nil {
				items = append(items, value)
			}
			for _, item := range items {
				query.Add(name, scalar(item))
			}
		}
		return http.NewRequestWithContext(ctx, verb, string(base)+path+"?"+query.Encode(), nil)
	}
	if rule, _ := ruleOf(method); rule.GetBody() != "*" {
		text = fields[rule.GetBody()]
	} else if text, err = json.Marshal(fields); err != nil {
		return nil, err
	}
	return http.NewRequestWithContext(ctx, verb, string(base)+path, bytes.NewReader(text))
}

func scalar(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

func ruleOf(method string) (*annotations.HttpRule, error) {
	name := strings.ReplaceAll(strings.TrimPrefix(method, "/"), "/", ".")
	descriptor, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(name))
	if err != nil {
		return nil, err
	}
	return proto.GetExtension(descriptor.Options(), annotations.E_Http).(*annotations.HttpRule), nil
}

// Route returns the HTTP method and path pattern of a gRPC method.
func Route(method string) (verb, path string, err error) {
	rule, err := ruleOf(method)
	if err != nil {
		return "", "", err
	}
	for verb, path := range map[string]string{
		http.MethodGet: rule.GetGet(), http.MethodPost: rule.GetPost(), http.MethodPut: rule.GetPut(),
		http.MethodPatch: rule.GetPatch(), http.MethodDelete: rule.GetDelete(),
	} {
		if path != "" {
			return verb, path, nil
		}
	}
	return "", "", fmt.Errorf("%s has no REST route", method)
}

func parseStatus(text []byte) error {
	var failure statuspb.Status
	if err := protojson.Unmarshal(text, &failure); err != nil || failure.GetCode() == 0 {
		return fmt.Errorf("the gateway's error is not a status: %s", text)
	}
	return status.ErrorProto(&failure)
}

// eventStream has only the methods that generated clients call on a server's stream.
type eventStream struct {
	grpc.ClientStream
	base   REST
	ctx    context.Context
	method string
	lines  *bufio.Reader
	err    error
}

func (s *eventStream) SendMsg(request any) error {
	body, err := s.base.send(s.ctx, s.method, request.(proto.Message))
	if s.err = err; err == nil {
		s.lines = bufio.NewReader(body)
		context.AfterFunc(s.ctx, func() { _ = body.Close() })
	}
	return nil // as in gRPC, a refusal comes with the first receive
}

func (s *eventStream) CloseSend() error { return nil }

func (s *eventStream) RecvMsg(reply any) error {
	for failed := false; s.err == nil; {
		var line []byte
		line, s.err = s.lines.ReadBytes('\n')
		failed = failed || bytes.HasPrefix(line, []byte("event: error"))
		if data, ok := bytes.CutPrefix(line, []byte("data:")); ok && failed {
			s.err = parseStatus(data)
		} else if ok {
			return protojson.Unmarshal(data, reply.(proto.Message))
		}
	}
	return s.err
}
