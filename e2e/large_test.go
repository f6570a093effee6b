package e2e

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/rpc"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// nearlyFull leaves a request room for the names around its one large value.
const nearlyFull = rpc.MaxMessageBytes - 200

// A requestList is a list in a method's request, with the fields that lead to it.
type requestList struct {
	method protoreflect.MethodDescriptor
	path   []protoreflect.FieldDescriptor
}

func requestLists(t *testing.T) (lists []requestList) {
	var search func(protoreflect.MethodDescriptor, protoreflect.MessageDescriptor, []protoreflect.FieldDescriptor)
	search = func(method protoreflect.MethodDescriptor, message protoreflect.MessageDescriptor, above []protoreflect.FieldDescriptor) {
		for i := range message.Fields().Len() {
			field := message.Fields().Get(i)
			require.False(t, field.IsMap() || slices.Contains(above, field), "nothing limits a map or a recursive message, such as %s", field.FullName())
			path := append(slices.Clone(above), field)
			if field.IsList() {
				lists = append(lists, requestList{method, path})
			}
			if field.Message() != nil {
				search(method, field.Message(), path)
			}
		}
	}
	protoregistry.GlobalFiles.RangeFiles(func(file protoreflect.FileDescriptor) bool {
		for i := 0; strings.HasPrefix(file.Path(), "parlor/") && i < file.Services().Len(); i++ {
			methods := file.Services().Get(i).Methods()
			for m := range methods.Len() {
				search(methods.Get(m), methods.Get(m).Input(), nil)
			}
		}
		return true
	})
	require.Greater(t, len(lists), 20)
	return lists
}

func TestEveryListInARequestHasALimit(t *testing.T) {
	for _, list := range requestLists(t) {
		field := list.path[len(list.path)-1]
		assert.Less(t, rpc.MaxItems(field), math.MaxInt32, "give %s a (buf.validate.field).repeated.max_items", field.FullName())
	}
}

// A largeRequest is ready to send by either transport, so that many callers can share its bytes.
type largeRequest struct {
	name       string
	method     protoreflect.MethodDescriptor
	wire, json []byte
}

// overfilled returns the request in which the list has as many of the shortest items as will fit.
func (l requestList) overfilled() largeRequest {
	field := l.path[len(l.path)-1]
	nest := func(field protoreflect.FieldDescriptor, content []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, field.Number(), protowire.BytesType), content)
	}
	wire, item := nest(field, make([]byte, nearlyFull)), "0,"
	if empty := nest(field, nil); field.Kind() == protoreflect.StringKind {
		wire, item = bytes.Repeat(empty, nearlyFull/len(empty)), `"",`
	} else if field.Message() != nil {
		wire, item = bytes.Repeat(empty, nearlyFull/len(empty)), "{},"
	}
	text := strings.TrimSuffix(strings.Repeat(item, nearlyFull/len(item)), ",")
	for i, step := range slices.Backward(l.path) {
		if step.IsList() {
			text = "[" + text + "]"
		}
		text = fmt.Sprintf("{%q:%s}", step.JSONName(), text)
		if i < len(l.path)-1 {
			wire = nest(step, wire)
		}
	}
	return largeRequest{string(l.method.Name()) + " " + string(field.FullName()), l.method, wire, []byte(text)}
}

// worstRequests are one of each kind that is costly to refuse, or to answer with a refusal for each item.
func worstRequests(t *testing.T) []largeRequest {
	memory, sudoku := memoryv1.File_parlor_memory_v1_service_proto.Services().Get(0).Methods(), sudokuv1.File_parlor_sudoku_v1_service_proto.Services().Get(0).Methods()
	of := func(name string, method protoreflect.MethodDescriptor, request proto.Message) largeRequest {
		return largeRequest{name, method, must(proto.Marshal(request))(t), must(protojson.Marshal(request))(t)}
	}
	create, solve := memory.ByName("CreateGame"), sudoku.ByName("Solve")
	match := create.Input().Fields().ByName("match")
	return []largeRequest{
		requestList{create, []protoreflect.FieldDescriptor{match, match.Message().Fields().ByName("seats")}}.overfilled(),
		of("a long label", create, &memoryv1.CreateGameRequest{Match: &matchv1.MatchOptions{Label: strings.Repeat("x", nearlyFull)}}),
		of("a text of short lines", solve, &sudokuv1.SolveRequest{Text: strings.Repeat("1\n", nearlyFull/3)}),
		of("a batch of long puzzles", solve, &sudokuv1.SolveRequest{Puzzles: slices.Repeat([]string{strings.Repeat("1", 200)}, 10_000)}),
	}
}

// watchedServer is `parlor serve` in a process of its own, whose memory is no other test's.
type watchedServer struct {
	t           *testing.T
	conn        *grpc.ClientConn
	rest, admin string
}

func startWatchedServer(t *testing.T) watchedServer {
	freeAddress := func() string {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
		defer listener.Close()
		return listener.Addr().String()
	}
	s := watchedServer{t: t, rest: freeAddress(), admin: freeAddress()}
	address, _ := systemtest.StartChild(t, "everything", "--data", t.TempDir(), "--http", s.rest, "--admin", s.admin)
	s.conn = must(client.Dial(address, client.WithDialOptions(grpc.WithDisableRetry())))(t)
	t.Cleanup(func() { s.conn.Close() })
	return s
}

func (s watchedServer) megabytes(metric string) float64 {
	response, err := http.Get("http://" + s.admin + "/metrics")
	require.NoError(s.t, err)
	defer response.Body.Close()
	line := regexp.MustCompile(`(?m)^` + metric + ` (.*)$`).FindSubmatch(must(io.ReadAll(response.Body))(s.t))
	return must(strconv.ParseFloat(string(line[1]), 64))(s.t) / 1e6
}

// rawCodec sends bytes as they are, and ignores the reply.
type rawCodec struct{}

func (rawCodec) Name() string                  { return "proto" }
func (rawCodec) Marshal(v any) ([]byte, error) { return v.([]byte), nil }
func (rawCodec) Unmarshal([]byte, any) error   { return nil }

// transports return a request's reason for refusal, "OK", or else what went wrong.
func (s watchedServer) transports(request largeRequest) map[string]func() string {
	ways := map[string]func() string{"gRPC": func() string {
		err := s.conn.Invoke(s.t.Context(), gameclient.Path(request.method), request.wire, nil, grpc.ForceCodec(rawCodec{}))
		if status.Code(err) == codes.OK {
			return "OK"
		}
		return client.Reason(err) + ": " + err.Error()
	}}
	verb, path, err := systemtest.Route(gameclient.Path(request.method))
	if err != nil || verb == http.MethodGet {
		return ways
	}
	ways["REST"] = func() string {
		sent, _ := http.NewRequestWithContext(s.t.Context(), verb, "http://"+s.rest+strings.NewReplacer("{", "", "}", "").Replace(path), bytes.NewReader(request.json))
		response, err := http.DefaultClient.Do(sent)
		if err != nil {
			return err.Error()
		}
		defer response.Body.Close()
		if response.StatusCode == http.StatusOK {
			_, _ = io.Copy(io.Discard, response.Body)
			return "OK"
		}
		text, _ := io.ReadAll(response.Body)
		return string(text)
	}
	return ways
}

func TestNoRefusalOfALargeRequestCostsOver32MB(t *testing.T) {
	if testing.Short() {
		t.Skip("sends a hundred megabytes")
	}
	t.Parallel()
	s := startWatchedServer(t)
	try := func(request largeRequest, want string) {
		for transport, send := range s.transports(request) {
			before := s.megabytes("go_memstats_alloc_bytes_total")
			answer := send()
			cost := s.megabytes("go_memstats_alloc_bytes_total") - before
			assert.Regexp(t, want, answer, "%s by %s", request.name, transport)
			if answer != "OK" {
				t.Logf("%4.1f MB: %s by %s", cost, request.name, transport)
				assert.Less(t, cost, 32.0, "%s by %s", request.name, transport)
			}
		}
	}
	tried := make(map[protoreflect.FieldDescriptor]bool)
	for _, list := range requestLists(t) {
		if field := list.path[len(list.path)-1]; !tried[field] {
			tried[field] = true
			try(list.overfilled(), `must contain no more than \d+ item\(s\), but has \d{6}`)
		}
	}
	for _, request := range worstRequests(t) {
		try(request, "^OK$|INVALID_|TOO_MANY_")
	}
}

func TestSixtyFourOfTheWorstRequestsFitIn512MiB(t *testing.T) {
	if testing.Short() {
		t.Skip("sends a gigabyte")
	}
	t.Parallel()
	s := startWatchedServer(t)
	for _, request := range worstRequests(t) {
		var callers sync.WaitGroup
		var putOff atomic.Int32
		for transport, send := range s.transports(request) {
			for range 64 {
				callers.Go(func() {
					answer := send()
					assert.Regexp(t, "^OK$|INVALID_|TOO_MANY_|OVERLOADED", answer, "%s by %s", request.name, transport)
					if strings.Contains(answer, "OVERLOADED") {
						putOff.Add(1)
					}
				})
			}
		}
		callers.Wait()
		// Go never unmaps memory, so this is at least the peak.
		peak := s.megabytes("go_memstats_sys_bytes")
		t.Logf("%s: %d of 128 told to try again, %.0f MB mapped", request.name, putOff.Load(), peak)
		assert.Less(t, peak, float64(512<<20)/1e6, request.name)
	}
}
