package e2e

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/system/systemtest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// A witness is somebody who calls about one game, and everything that they have been told.
type witness struct {
	name    string
	ctx     context.Context
	streams []*witnessedStream
	// told is in the order of the calls, and so the same from run to run. passing is the rest:
	// views that a stream sent on its way to the current one.
	told, passing []string
	askedPlayers  bool
}

type witnessedStream struct {
	grpc.ClientStream
	method  protoreflect.MethodDescriptor
	version int32
}

// A walk plays one game in a realm of its own, and after each move has every witness make every call.
type walk struct {
	t       *testing.T
	conn    conn
	clock   *clock
	service protoreflect.ServiceDescriptor
	// attempts holds, by method, the fields of moves that will be refused.
	attempts map[string][]string

	ann, bob, editor *witness
	witnesses        []*witness
	game             walkedGame
	// masks pairs each text that may differ between twin games with a name for it.
	masks []string
}

// walkedGame is what a walk reads from any game's view.
type walkedGame struct {
	ID      string
	Version int32
	Match   struct {
		InviteCode string
		Seed       *string
	}
	Secret, Problem, Solution, Answer []int
	Cards                             []struct{ Value int }
	Rating                            json.RawMessage
}

// ann creates the game, bob is her opponent if she has one, and eve, with a token of her own, is a spectator
// if they are allowed.
func newWalk(t *testing.T, sys *systemtest.System, conn conn, clock *clock, service protoreflect.ServiceDescriptor) *walk {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	realm := "site-" + strings.ToLower(rand.Text())
	site := client.AsBearer(ctx, sys.BackendToken(realm))
	w := &walk{t: t, conn: conn, clock: clock, service: service}
	for _, user := range []string{"ann", "bob", "eve"} {
		w.witnesses = append(w.witnesses, &witness{name: user, ctx: client.AsPlayer(site, user)})
		w.mask(auth.PlayerID(realm, user), user)
	}
	rival := client.AsPlayer(client.AsBearer(ctx, sys.BackendToken("rival")), "ann")
	w.witnesses = append(w.witnesses, &witness{name: "backend", ctx: site}, &witness{name: "stranger", ctx: rival})
	minted := must(deskOn(t, conn).CreateToken(client.AsPlayer(site, "eve"), &playersv1.CreateTokenRequest{}))(t)
	w.witnesses[2].ctx = client.AsBearer(ctx, minted.GetToken())
	w.editor = &witness{name: "editor", ctx: editorOf(t, site, conn)}
	w.witnesses = append(w.witnesses, w.editor)
	w.ann, w.bob = w.witnesses[0], w.witnesses[1]
	w.mask(realm, "realm")
	return w
}

// pryIntoTomorrow has the editor schedule and try a puzzle, which differs between twins, and then has
// all who are no editors of the realm ask for it by every call that names a day or a game.
func (w *walk) pryIntoTomorrow() {
	methods, day := w.service.Methods(), `"`+tomorrow+`"`
	must(w.invoke(w.editor, methods.ByName("SetDaily"), `"date":`+day))(w.t)
	w.game = w.gameIn(must(w.invoke(w.editor, methods.ByName("TryDaily"), `"date":`+day))(w.t))
	w.mask(w.game.ID, "trial")
	for _, who := range w.witnesses {
		if who == w.editor || who.name == "backend" {
			continue
		}
		for i := range methods.Len() {
			method := methods.Get(i)
			switch fields := method.Input().Fields(); {
			case method.IsStreamingServer():
			case fields.ByName("id") != nil:
				w.try(who, method)
			case strings.HasSuffix(string(method.Name()), "Weekdays"):
				w.ask(who, method, "")
			default:
				for _, name := range []protoreflect.Name{"date", "first_date", "daily"} {
					if fields.ByName(name) != nil {
						w.ask(who, method, fmt.Sprintf("%q:%s", name, day))
					}
				}
			}
		}
	}
}

func (w *walk) mask(text, name string) {
	if text != "" {
		w.masks = append(w.masks, text, "<"+name+">")
	}
}

// play makes a call that must succeed, and then walks.
func (w *walk) play(who *witness, method, fields string, args ...any) {
	w.t.Helper()
	w.playUnseen(who, method, fields, args...)
	who.told = append(who.told, who.passing[len(who.passing)-1])
	w.look()
}

// playUnseen makes a call whose reply may show what twin games differ in.
func (w *walk) playUnseen(who *witness, name, fields string, args ...any) {
	w.t.Helper()
	method := w.service.Methods().ByName(protoreflect.Name(name))
	reply, err := w.invoke(who, method, fmt.Sprintf(fields, args...))
	require.NoError(w.t, err)
	who.passing = append(who.passing, name+" "+reply)
	w.game = w.gameIn(reply)
	if name == "CreateGame" {
		w.mask(w.game.ID, "game")
		w.mask(w.game.Match.InviteCode, "invite")
	}
}

// look takes the calls from the service's descriptor, so that a new one is walked too.
func (w *walk) look() {
	players := playersv1.File_parlor_players_v1_service_proto.Services().ByName("PlayersService").Methods()
	for _, who := range w.witnesses {
		listed := false
		for i := range w.service.Methods().Len() {
			method := w.service.Methods().Get(i)
			switch name := string(method.Name()); {
			case name == "ListGames":
				listed = strings.Contains(w.ask(who, method, ""), w.game.ID)
			case name == "WatchGame", name == "WatchGames" && listed:
				w.watch(who, method)
			case name == "DeleteGame" && (who == w.ann || who == w.bob), name == "DeclineGame" && who == w.bob, name == "JoinGame" && who == w.bob:
				// These could succeed, and take no version by which to refuse them.
			case method.Input().Fields().ByName("id") != nil:
				w.try(who, method)
			}
		}
		for i := range players.Len() {
			// Players hears of no move before the end, so only its export, which asks the games, can change.
			if method := players.Get(i); !who.askedPlayers || method.Name() == "ExportPlayer" {
				w.askPlayers(who, method)
			}
		}
		who.askedPlayers = true
		for _, stream := range who.streams {
			w.catchUp(who, stream)
		}
	}
}

// askPlayers makes a call of the players service if it only reads.
func (w *walk) askPlayers(who *witness, method protoreflect.MethodDescriptor) {
	if verb, _, _ := systemtest.Route(methodPath(method)); verb != http.MethodGet {
		return
	}
	var fields []string
	for name, value := range map[protoreflect.Name]string{"id": `"me"`, "kind": "1", "first_date": `"today"`} {
		if method.Input().Fields().ByName(name) != nil {
			fields = append(fields, fmt.Sprintf("%q:%s", name, value))
		}
	}
	w.ask(who, method, strings.Join(fields, ","))
}

// try makes a call on the game in each way that leaves it as it is.
func (w *walk) try(who *witness, method protoreflect.MethodDescriptor) {
	attempts := w.attempts[string(method.Name())]
	for _, fields := range attempts {
		w.ask(who, method, fields)
	}
	switch {
	case len(attempts) > 0:
	case method.Name() == "EndGame":
		w.ask(who, method, `"cancel":true,"expectedVersion":999`)
	case method.Input().Fields().ByName("expected_version") != nil:
		w.ask(who, method, `"expectedVersion":999`)
	default:
		w.ask(who, method, "")
	}
}

func (w *walk) ask(who *witness, method protoreflect.MethodDescriptor, fields string) string {
	reply, err := w.invoke(who, method, fields)
	if err != nil {
		reply = w.text(status.Convert(err).Proto())
	}
	who.told = append(who.told, string(method.Name())+" "+reply)
	return reply
}

func (w *walk) invoke(who *witness, method protoreflect.MethodDescriptor, fields string) (string, error) {
	reply := w.message(method.Output())
	err := w.conn.Invoke(who.ctx, methodPath(method), w.request(method, fields), reply)
	return w.text(reply), err
}

// watch opens a stream, unless the witness has one open, and leaves it so for the rest of the game.
func (w *walk) watch(who *witness, method protoreflect.MethodDescriptor) {
	for _, stream := range who.streams {
		if stream.method == method {
			return
		}
	}
	opened := must(w.conn.NewStream(who.ctx, &grpc.StreamDesc{ServerStreams: true}, methodPath(method)))(w.t)
	require.NoError(w.t, opened.SendMsg(w.request(method, "")))
	require.NoError(w.t, opened.CloseSend())
	who.streams = append(who.streams, &witnessedStream{ClientStream: opened, method: method})
}

func (w *walk) catchUp(who *witness, stream *witnessedStream) {
	name := string(stream.method.Name()) + " "
	for stream.version < w.game.Version {
		reply := w.message(stream.method.Output())
		if err := stream.RecvMsg(reply); err != nil {
			require.Equal(w.t, "GAME_NOT_FOUND", client.Reason(err), "%s of %s: %v", name, who.name, err)
			who.told, stream.version = append(who.told, name+w.text(status.Convert(err).Proto())), 1<<30
			return
		}
		text := w.text(reply)
		if stream.version = w.gameIn(text).Version; stream.version == w.game.Version {
			who.told = append(who.told, name+text)
		} else {
			who.passing = append(who.passing, name+text)
		}
	}
}

func (w *walk) request(method protoreflect.MethodDescriptor, fields string) proto.Message {
	request := w.message(method.Input())
	require.NoError(w.t, protojson.Unmarshal([]byte("{"+fields+"}"), request))
	if id := method.Input().Fields().ByName("id"); id != nil {
		request.ProtoReflect().Set(id, protoreflect.ValueOf(cmp.Or(request.ProtoReflect().Get(id).String(), w.game.ID)))
	}
	return request
}

func (w *walk) message(descriptor protoreflect.MessageDescriptor) proto.Message {
	return must(protoregistry.GlobalTypes.FindMessageByName(descriptor.FullName()))(w.t).New().Interface()
}

func (w *walk) text(message proto.Message) string {
	var compact bytes.Buffer
	require.NoError(w.t, json.Compact(&compact, must(protojson.Marshal(message))(w.t)))
	return compact.String()
}

func (w *walk) gameIn(reply string) walkedGame {
	var parsed struct{ Game walkedGame }
	require.NoError(w.t, json.Unmarshal([]byte(reply), &parsed))
	return parsed.Game
}

func methodPath(method protoreflect.MethodDescriptor) string {
	return fmt.Sprintf("/%s/%s", method.Parent().FullName(), method.Name())
}

var walkedTime = regexp.MustCompile(`2030-\d\d-\d\dT[^"]*`)

// masked returns what a witness was told, less the ids and times in which any two games differ.
func (w *walk) masked(who *witness) []string {
	return strings.Split(walkedTime.ReplaceAllString(strings.NewReplacer(w.masks...).Replace(strings.Join(who.told, "\n")), "<time>"), "\n")
}
