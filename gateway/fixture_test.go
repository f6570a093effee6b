package gateway

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/rpc"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// A fixture is a real gateway before a real gRPC server, which records each call instead of playing.
type fixture struct {
	t       testing.TB
	url     string
	gateway *Gateway
	server  *rpc.Server

	mu     sync.Mutex
	last   call
	reply  proto.Message // an empty one if nil
	err    error
	stream func(grpc.ServerStream) error // ends at once if nil
}

// A call is what reached the service.
type call struct {
	method  string
	request proto.Message
	headers metadata.MD
}

func start(t testing.TB, config Config) *fixture {
	f := &fixture{t: t}
	f.server = rpc.NewServer(rpc.Config{
		Unary:  []grpc.UnaryServerInterceptor{f.answer},
		Stream: []grpc.StreamServerInterceptor{f.answerStream},
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	conn, err := rpc.Dial(listener.Addr().String(), nil)
	require.NoError(t, err)
	add := func(service Service, implementation any) {
		service.Conn = conn
		f.server.RegisterService(service.Desc, implementation)
		config.Services = append(config.Services, service)
	}
	add(Service{Name: "players", Desc: &playersv1.PlayersService_ServiceDesc}, playersv1.UnimplementedPlayersServiceServer{})
	add(Service{Name: "mastermind", Desc: &mastermindv1.MastermindService_ServiceDesc}, mastermindv1.UnimplementedMastermindServiceServer{})
	add(Service{Name: "memory", Desc: &memoryv1.MemoryService_ServiceDesc}, memoryv1.UnimplementedMemoryServiceServer{})
	add(Service{Name: "sudoku", Desc: &sudokuv1.SudokuService_ServiceDesc}, sudokuv1.UnimplementedSudokuServiceServer{})
	add(Service{Name: "connect4", Desc: &connect4v1.Connect4Service_ServiceDesc}, connect4v1.UnimplementedConnect4ServiceServer{})
	add(Service{Name: "connect4-ai", Desc: &connect4aiv1.Connect4AIService_ServiceDesc}, connect4aiv1.UnimplementedConnect4AIServiceServer{})
	go func() { _ = f.server.Serve(listener) }()

	f.gateway, err = New(config)
	require.NoError(t, err)
	web := httptest.NewServer(f.gateway)
	f.url = web.URL
	t.Cleanup(func() {
		f.gateway.EndStreams()
		web.Close()
		conn.Close()
		f.server.Stop(0)
	})
	return f
}

func methodOf(fullMethod string) protoreflect.MethodDescriptor {
	found, _ := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(strings.ReplaceAll(fullMethod[1:], "/", ".")))
	return found.(protoreflect.MethodDescriptor)
}

func (f *fixture) answer(ctx context.Context, request any, info *grpc.UnaryServerInfo, _ grpc.UnaryHandler) (any, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	headers, _ := metadata.FromIncomingContext(ctx)
	f.last = call{info.FullMethod, request.(proto.Message), headers}
	if f.reply == nil {
		return gameclient.Blank(methodOf(info.FullMethod).Output()), f.err
	}
	return f.reply, f.err
}

func (f *fixture) answerStream(_ any, stream grpc.ServerStream, info *grpc.StreamServerInfo, _ grpc.StreamHandler) error {
	request := gameclient.Blank(methodOf(info.FullMethod).Input())
	if err := stream.RecvMsg(request); err != nil {
		return err
	}
	headers, _ := metadata.FromIncomingContext(stream.Context())
	f.mu.Lock()
	f.last = call{info.FullMethod, request, headers}
	script := f.stream
	f.mu.Unlock()
	if script == nil {
		return nil
	}
	return script(stream)
}

func (f *fixture) willAnswer(reply proto.Message, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.reply, f.err = reply, err
}

func (f *fixture) willStream(script func(grpc.ServerStream) error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.stream = script
}

// open sends a request such as "GET /sudoku" with the content type of `curl -d`. Headers come in pairs.
func (f *fixture) open(line string, body io.Reader, headers ...string) *http.Response {
	f.t.Helper()
	f.mu.Lock()
	f.last = call{}
	f.mu.Unlock()
	verb, target, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(f.t.Context(), verb, f.url+target, body)
	require.NoError(f.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(f.t, err)
	return response
}

// An exchange is a finished request: the reply, and the call that it made, if any.
type exchange struct {
	code            int
	header          http.Header
	body            string
	reason, message string
	call
}

func (f *fixture) do(line, body string, headers ...string) exchange {
	f.t.Helper()
	response := f.open(line, strings.NewReader(body), headers...)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(f.t, err)

	f.mu.Lock()
	defer f.mu.Unlock()
	e := exchange{code: response.StatusCode, header: response.Header, body: string(text), call: f.last}
	var failure struct {
		Message string
		Details []struct{ Reason string }
	}
	if json.Unmarshal(text, &failure) == nil && len(failure.Details) > 0 {
		e.reason, e.message = failure.Details[0].Reason, failure.Message
	}
	return e
}
