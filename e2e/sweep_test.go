package e2e

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

var fullSweep = flag.Bool("full-sweep", false, "send every odd request as every kind of caller, by both transports")

// scene is a player with one game, on whom odd requests are tried.
type scene struct {
	t      *testing.T
	sys    *systemtest.System
	driver autoplay.Driver
	owner  player
	// id is the game's, or in the players service the player's.
	id, seen string
	players  bool
	// realm is the backend of this scene's own, and site its token.
	realm string
	site  context.Context
}

func (s *scene) reset() {
	s.owner = guest(s.t, s.sys.Conn, "Ann")
	if s.id = must(s.driver.Create(s.owner, ""))(s.t).GetId(); s.players {
		s.id = s.owner.id
	}
	s.seen = s.state()
}

// state sums up all that a call could have changed.
func (s *scene) state() string {
	if s.players {
		reply, err := playersv1.NewPlayersServiceClient(s.sys.Conn).GetPlayer(s.owner, &playersv1.GetPlayerRequest{Id: s.id})
		return fmt.Sprint(reply, err)
	}
	reply, err := s.driver.Call(s.owner, "ListGames", nil, "", "")
	summary := fmt.Sprint(err)
	games := reply.ProtoReflect().Get(reply.ProtoReflect().Descriptor().Fields().ByName("games")).List()
	for i := range games.Len() {
		game := games.Get(i).Message().Interface().(gameclient.View)
		summary += fmt.Sprint(" ", game.GetId(), "@", game.GetVersion())
	}
	return summary
}

// judge checks that a refused call changed nothing, and starts afresh after one that did.
func (s *scene) judge(refused bool, what string) {
	if now := s.state(); now != s.seen {
		assert.False(s.t, refused, "%s was refused, but changed %q to %q", what, s.seen, now)
		s.reset()
	}
}

// eachMethod runs test for every call of every service.
func eachMethod(t *testing.T, test func(s *scene, method protoreflect.MethodDescriptor)) {
	t.Parallel()
	sys := systemtest.Start(t)
	run := func(service protoreflect.ServiceDescriptor, driver autoplay.Driver) {
		t.Run(string(service.Name()), func(t *testing.T) {
			t.Parallel()
			s := &scene{t: t, sys: sys, driver: driver, players: service.Name() == "PlayersService", realm: string(service.Name())}
			s.site = backend(t, sys, s.realm)
			s.reset()
			for i := range service.Methods().Len() {
				test(s, service.Methods().Get(i))
			}
		})
	}
	for _, driver := range autoplay.Drivers(sys.Conn) {
		run(driver.Service(), driver)
	}
	run(playersv1.File_parlor_players_v1_service_proto.Services().Get(0), autoplay.New(catalog.Memory, sys.Conn))
	run(connect4aiv1.File_parlor_connect4ai_v1_service_proto.Services().Get(0), autoplay.New(catalog.Memory, sys.Conn))
}

func TestNoOddRequestBreaksACall(t *testing.T) {
	eachMethod(t, func(s *scene, method protoreflect.MethodDescriptor) {
		transports := []conn{s.sys.Conn}
		if _, _, err := systemtest.Route(gameclient.Path(method)); err == nil {
			transports = append(transports, systemtest.REST(s.sys.URL()))
		}
		callers, entitled := s.callers(), entitledTo(s.t, method)[0]
		for n, spoil := range spoilers(method.Input(), 0) {
			if testing.Short() && n%8 != 0 {
				continue
			}
			for c, name := range callerNames {
				for way, transport := range transports {
					// By default one caller who may make the call sends everything, and the other callers and the transports take turns.
					if !*fullSweep && (name != entitled && n%(2*len(callerNames)) != 2*c || (n+c)%len(transports) != way) {
						continue
					}
					callers["guest"] = s.owner // who is a new one after each change
					_ = s.try(callers[name], transport, method, spoil)
				}
			}
		}
	})
}

func (s *scene) try(ctx context.Context, transport conn, method protoreflect.MethodDescriptor, spoil func(protoreflect.Message)) error {
	request := plausible(method.Input(), s.id)
	s.aim(ctx, method, request)
	spoil(request.ProtoReflect())
	if _, rest := transport.(systemtest.REST); rest {
		text, err := protojson.Marshal(request)
		if verb, _, _ := systemtest.Route(gameclient.Path(method)); err != nil || verb == http.MethodGet && len(text) > 16<<10 {
			return nil // JSON cannot say it, or net/http refuses so long an address before the gateway sees it
		}
	}
	what := fmt.Sprintf("%T %s %.200s", transport, method.Name(), fmt.Sprint(request))
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	before := s.realmState(method)
	err := send(ctx, transport, method, request)
	if err != nil {
		assert.NotContains(s.t, []codes.Code{codes.Internal, codes.Unknown, codes.Unavailable}, status.Code(err), "%s: %v", what, err)
		assert.NotEmpty(s.t, client.Reason(err), "%s: %v", what, err)
		assert.Less(s.t, len(err.Error()), 1000, "%s: the error repeats a long input", what)
		assert.Equal(s.t, before, s.realmState(method), "%s was refused, but changed the realm", what)
	}
	s.judge(err != nil, what)
	return err
}

// send makes a call, or opens a stream and waits a moment for its refusal or first message.
func send(ctx context.Context, transport conn, method protoreflect.MethodDescriptor, request proto.Message) error {
	if !method.IsStreamingServer() {
		return transport.Invoke(ctx, gameclient.Path(method), request, gameclient.Blank(method.Output()))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer time.AfterFunc(100*time.Millisecond, cancel).Stop()
	defer cancel()
	stream, err := transport.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, gameclient.Path(method))
	if err == nil {
		_, _ = stream.SendMsg(request), stream.CloseSend() // the receive has any error
		err = stream.RecvMsg(gameclient.Blank(method.Output()))
	}
	if ctx.Err() != nil || err == io.EOF { //nolint:errorlint // gRPC does not wrap it
		return nil
	}
	return err
}

// plausible returns a request that gets past the first checks, and searches only briefly.
func plausible(input protoreflect.MessageDescriptor, id string) proto.Message {
	request := gameclient.Blank(input)
	for name, value := range map[protoreflect.Name]protoreflect.Value{
		"id":           protoreflect.ValueOfString(id),
		"index":        protoreflect.ValueOfInt32(1),
		"digit":        protoreflect.ValueOfInt32(1),
		"move":         protoreflect.ValueOfString("1"),
		"column":       protoreflect.ValueOfInt32(1),
		"date":         protoreflect.ValueOfString("2030-01-01"),
		"first_date":   protoreflect.ValueOfString("2030-01-01"),
		"display_name": protoreflect.ValueOfString("Ann"),
		"opponent_id":  protoreflect.ValueOfString("bob"),
		"player_id":    protoreflect.ValueOfString("bob"),
		"realm":        protoreflect.ValueOfString("site"),
		"url":          protoreflect.ValueOfString("http://127.0.0.1/"), // never called: the system allows no private address
		"cancel":       protoreflect.ValueOfBool(true),
		"kind":         protoreflect.ValueOfEnum(1),
		"time_limit":   protoreflect.ValueOfMessage(durationpb.New(5 * time.Millisecond).ProtoReflect()),
	} {
		if field := input.Fields().ByName(name); field != nil {
			request.ProtoReflect().Set(field, value)
		}
	}
	for _, name := range []protoreflect.Name{"start", "result"} {
		if required := input.Fields().ByName(name); required != nil && required.Message() != nil {
			request.ProtoReflect().Mutable(required)
		}
	}
	if strings.HasSuffix(string(input.Name()), "StatisticsRequest") {
		gameclient.Set(request, "first_date", "today") // a day to come has none
	}
	if input.Name() == "ReportStartRequest" {
		gameclient.Set(request, "daily", "2030-01-01")
	}
	return request
}

// spoilers returns changes that each put one odd value somewhere in a message.
func spoilers(message protoreflect.MessageDescriptor, depth int) []func(protoreflect.Message) {
	all := []func(protoreflect.Message){func(protoreflect.Message) {}}
	for i := range message.Fields().Len() {
		field := message.Fields().Get(i)
		for _, odd := range oddValues(field, depth) {
			if !field.IsList() {
				all = append(all, func(m protoreflect.Message) { m.Set(field, odd) })
				continue
			}
			for _, length := range oddLengths(field, odd) {
				all = append(all, func(m protoreflect.Message) {
					for range length {
						m.Mutable(field).List().Append(odd)
					}
				})
			}
		}
	}
	return all
}

func oddLengths(field protoreflect.FieldDescriptor, item protoreflect.Value) []int {
	switch {
	case field.Kind() == protoreflect.Int32Kind:
		return []int{4, 81, 10_001}
	case field.Kind() == protoreflect.StringKind && len(item.String()) < 10:
		return []int{1, 6, 10_001}
	default:
		return []int{1, 2}
	}
}

func oddValues(field protoreflect.FieldDescriptor, depth int) (values []protoreflect.Value) {
	add := func(odd ...any) {
		for _, value := range odd {
			if message, ok := value.(proto.Message); ok {
				value = message.ProtoReflect()
			}
			values = append(values, protoreflect.ValueOf(value))
		}
	}
	switch field.Kind() {
	case protoreflect.BoolKind:
		add(true)
	case protoreflect.Int32Kind:
		add(int32(math.MinInt32), int32(-1), int32(0), int32(1), int32(13), int32(256), int32(math.MaxInt32))
	case protoreflect.Int64Kind:
		add(int64(math.MinInt64), int64(math.MaxInt64))
	case protoreflect.DoubleKind:
		add(math.NaN(), math.Inf(1), -1.0, 1e300)
	case protoreflect.EnumKind:
		add(protoreflect.EnumNumber(-1), protoreflect.EnumNumber(1), protoreflect.EnumNumber(99))
	case protoreflect.StringKind:
		add("?", "a\x00", "'; --\"<b>%s\n\u202e🎲", "0000-00-00", strings.Repeat("9", 4000))
	case protoreflect.BytesKind:
		add([]byte("4455"), []byte("\xff\xfe\x00"), []byte(strings.Repeat("<a>[{", 20_000)), make([]byte, 1<<20+1))
	case protoreflect.MessageKind:
		switch field.Message().FullName() {
		case "google.protobuf.Duration":
			add(&durationpb.Duration{Seconds: -1}, &durationpb.Duration{Nanos: 1}, &durationpb.Duration{Seconds: 3e11}, &durationpb.Duration{Seconds: 1, Nanos: -1})
		case "google.protobuf.Timestamp":
			add(&timestamppb.Timestamp{Seconds: -6e10}, &timestamppb.Timestamp{Seconds: 2e11}, &timestamppb.Timestamp{Seconds: math.MaxInt64})
		default:
			if depth < 2 && !field.IsMap() {
				for _, spoil := range spoilers(field.Message(), depth+1) {
					inner := gameclient.Blank(field.Message())
					spoil(inner.ProtoReflect())
					add(inner)
				}
			}
		}
	}
	return values
}

func TestNoMalformedHTTPBreaksARoute(t *testing.T) {
	bodies := []string{
		"{", "[]", "7", `{"nope": 1}`, `{"requestId": 5}`, "{}{}", "{\"requestId\": \"\xff\"}", "a=b",
		strings.Repeat(`{"match":`, 20_000), `{"requestId": "` + strings.Repeat("x", 2<<20) + `"}`,
	}
	queries := []string{"nope=1", "%zz", "pageSize=x", "pageSize=99999999999", "label=%ff", "pageToken=%ff", "state=x", "since=x", "timeLimit=x"}
	eachMethod(t, func(s *scene, method protoreflect.MethodDescriptor) {
		verb, pattern, err := systemtest.Route(gameclient.Path(method))
		if err != nil {
			return
		}
		caller, id := context.Context(s.owner), s.id
		if entitledTo(s.t, method)[0] == "backend" {
			caller = s.site
		}
		if strings.Contains(pattern, "{date}") {
			id = "today"
		}
		refuse := func(verb, id, query, body string) {
			address := s.sys.URL() + regexp.MustCompile(`\{\w+\}`).ReplaceAllLiteralString(pattern, id) + "?" + query
			request := must(http.NewRequestWithContext(s.owner, verb, address, strings.NewReader(body)))(s.t)
			headers, _ := metadata.FromOutgoingContext(caller)
			request.Header.Set("Authorization", headers["authorization"][0])
			response, err := http.DefaultClient.Do(request)
			if err != nil && len(body) > 2<<20 {
				return // the refusal closed the connection under the upload
			}
			what := fmt.Sprintf("%s %s %.30q", verb, address, body)
			require.NoError(s.t, err, what)
			defer response.Body.Close()
			if assert.Equal(s.t, 4, response.StatusCode/100, "%s: %s", what, response.Status) {
				assert.Contains(s.t, string(must(io.ReadAll(response.Body))(s.t)), `"reason"`, what)
			}
			s.judge(true, what)
		}
		refuse(http.MethodTrace, id, "", "")
		for _, query := range queries {
			refuse(verb, id, query, "")
		}
		if strings.Contains(pattern, "{") {
			refuse(verb, "%ff", "", "")
			refuse(verb, "a%2Fb%00", "", "")
		}
		if verb != http.MethodGet && verb != http.MethodDelete && !testing.Short() {
			for _, body := range bodies {
				refuse(verb, id, "", body)
			}
		}
	})
}
