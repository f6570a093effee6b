// Package gameclient makes the calls that all games share, for any game of the catalog, over gRPC.
// It finds calls and fields by name; the catalog's tests hold every game to those names.
package gameclient

import (
	"context"
	"errors"
	"io"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/parlor/parlor/internal/catalog"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// View is any game's Game message.
type View interface {
	proto.Message
	GetId() string
	GetVersion() int32
	GetState() matchv1.State
	GetMatch() *matchv1.Match
}

// Client is one kind of game on one connection.
type Client struct {
	catalog.Game
	Conn grpc.ClientConnInterface
}

// Create starts a game with the game's own CreateGameRequest, or with nil for the defaults.
func (c Client) Create(ctx context.Context, request proto.Message, requestID string) (View, error) {
	return ViewOf(c.Call(ctx, "CreateGame", request, "", requestID))
}

// Get reads a game.
func (c Client) Get(ctx context.Context, id string) (View, error) {
	return ViewOf(c.Call(ctx, "GetGame", nil, id, ""))
}

// Observe reads a game, and the same in text.
func (c Client) Observe(ctx context.Context, id string) (View, *matchv1.Observation, error) {
	return observed(c.Call(ctx, "ObserveGame", nil, id, ""))
}

// Play makes a move that is given in text.
func (c Client) Play(ctx context.Context, id, requestID, move string) (View, *matchv1.Observation, error) {
	request := Blank(c.Method("PlayGame").Input())
	Set(request, "move", move)
	return observed(c.Call(ctx, "PlayGame", request, id, requestID))
}

func observed(reply proto.Message, err error) (View, *matchv1.Observation, error) {
	view, err := ViewOf(reply, err)
	return view, get(reply, "observation").Message().Interface().(*matchv1.Observation), err
}

// Grades returns the regret of each move of a finished game.
func (c Client) Grades(ctx context.Context, id string) ([]*matchv1.MoveGrade, error) {
	reply, err := c.Call(ctx, "ReviewGame", nil, id, "")
	review := get(reply, "review").Message().Interface().(interface{ GetMoveGrades() []*matchv1.MoveGrade })
	return review.GetMoveGrades(), err
}

// Resign gives a game up.
func (c Client) Resign(ctx context.Context, id, requestID string) (View, error) {
	return ViewOf(c.Call(ctx, "ResignGame", nil, id, requestID))
}

// List returns a page of the caller's games in a state, newest first, and the next page's token.
func (c Client) List(ctx context.Context, state matchv1.State, size int32, token string) (views []View, next string, err error) {
	request := Blank(c.Method("ListGames").Input())
	Set(request, "state", state.Number())
	Set(request, "page_size", size)
	Set(request, "page_token", token)
	reply, err := c.Call(ctx, "ListGames", request, "", "")
	games := get(reply, "games").List()
	for i := range games.Len() {
		views = append(views, games.Get(i).Message().Interface().(View))
	}
	return views, get(reply, "next_page_token").String(), err
}

// Watch calls see with each view in a game's stream, and returns nil if the stream ends well.
func (c Client) Watch(ctx context.Context, id string, see func(View)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	method := c.Method("WatchGame")
	stream, err := c.Conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, Path(method))
	if err != nil {
		return err
	}
	if err := errors.Join(stream.SendMsg(newRequest(method, nil, id, "")), stream.CloseSend()); err != nil {
		return err
	}
	for {
		reply := Blank(method.Output())
		view, err := ViewOf(reply, stream.RecvMsg(reply))
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a broken connection
			return nil
		} else if err != nil {
			return err
		}
		see(view)
	}
}

// Call makes any unary call of the game's service. fields may be nil, and either id empty.
func (c Client) Call(ctx context.Context, name protoreflect.Name, fields proto.Message, id, requestID string) (proto.Message, error) {
	method := c.Method(name)
	reply := Blank(method.Output())
	return reply, c.Conn.Invoke(ctx, Path(method), newRequest(method, fields, id, requestID), reply)
}

// Method describes one of the game's calls.
func (c Client) Method(name protoreflect.Name) protoreflect.MethodDescriptor {
	return c.Service().Methods().ByName(name)
}
