// Package autoplay plays any of the four games through the public API, with random legal moves. It
// is the player in load and fault tests.
package autoplay

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// View is any game's view.
type View interface {
	proto.Message
	GetId() string
	GetVersion() int32
	GetState() matchv1.State
	GetMatch() *matchv1.Match
}

// A Move is a code, a card, a column, or a cell and a digit.
type Move []int32

// A Table is one kind of game on one connection. The caller always has seat 0.
type Table struct {
	// Name is the game's name in routes.
	Name    string
	Service protoreflect.ServiceDescriptor

	conn   grpc.ClientConnInterface
	create proto.Message
	// move is the call that takes what request returns.
	move    protoreflect.Name
	request func(Move) proto.Message
	choose  func(View, *rand.Rand) Move
	// played reads seat 0's moves from the reply of ExportGame.
	played func(proto.Message) []Move
}

// Create starts a game.
func (t Table) Create(ctx context.Context, requestID string) (View, error) {
	return viewOf(t.Call(ctx, "CreateGame", t.create, "", requestID))
}

// Get reads a game.
func (t Table) Get(ctx context.Context, id string) (View, error) {
	return viewOf(t.Call(ctx, "GetGame", nil, id, ""))
}

// Choose returns a legal move in an active game.
func (t Table) Choose(view View, random *rand.Rand) Move { return t.choose(view, random) }

// Play makes a move, with no expected version.
func (t Table) Play(ctx context.Context, id, requestID string, move Move) (View, error) {
	return viewOf(t.Call(ctx, t.move, t.request(move), id, requestID))
}

// Resign gives a game up.
func (t Table) Resign(ctx context.Context, id, requestID string) (View, error) {
	return viewOf(t.Call(ctx, "ResignGame", nil, id, requestID))
}

// Played returns the caller's moves in a finished game, as the server has them.
func (t Table) Played(ctx context.Context, id string) ([]Move, error) {
	reply, err := t.Call(ctx, "ExportGame", nil, id, "")
	if err != nil {
		return nil, err
	}
	return t.played(reply), nil
}

// Watch calls see with each view in a game's stream, and returns nil if the stream ends well.
func (t Table) Watch(ctx context.Context, id string, see func(View)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	method := t.Service.Methods().ByName("WatchGame")
	stream, err := t.conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, Path(method))
	if err != nil {
		return err
	}
	if err := errors.Join(stream.SendMsg(newRequest(method, nil, id, "")), stream.CloseSend()); err != nil {
		return err
	}
	for {
		reply := Blank(method.Output())
		view, err := viewOf(reply, stream.RecvMsg(reply))
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a broken connection
			return nil
		} else if err != nil {
			return err
		}
		see(view)
	}
}

// Call makes any unary call of the game's service. fields may be nil, and either id empty.
func (t Table) Call(ctx context.Context, name protoreflect.Name, fields proto.Message, id, requestID string) (proto.Message, error) {
	method := t.Service.Methods().ByName(name)
	reply := Blank(method.Output())
	return reply, t.conn.Invoke(ctx, Path(method), newRequest(method, fields, id, requestID), reply)
}

// Path returns the name by which gRPC calls a method.
func Path(method protoreflect.MethodDescriptor) string {
	return "/" + string(method.Parent().FullName()) + "/" + string(method.Name())
}

// Blank returns an empty message of a generated type.
func Blank(descriptor protoreflect.MessageDescriptor) proto.Message {
	kind, err := protoregistry.GlobalTypes.FindMessageByName(descriptor.FullName())
	if err != nil {
		panic(err) // the descriptor came from generated code, which registers its types
	}
	return kind.New().Interface()
}

func newRequest(method protoreflect.MethodDescriptor, fields proto.Message, id, requestID string) proto.Message {
	request := Blank(method.Input())
	if fields != nil {
		proto.Merge(request, fields)
	}
	for name, value := range map[protoreflect.Name]string{"id": id, "request_id": requestID} {
		if value != "" {
			request.ProtoReflect().Set(method.Input().Fields().ByName(name), protoreflect.ValueOfString(value))
		}
	}
	return request
}

func viewOf(reply proto.Message, err error) (View, error) {
	if err != nil {
		return nil, err
	}
	message := reply.ProtoReflect()
	return message.Get(message.Descriptor().Fields().ByName("game")).Message().Interface().(View), nil
}
