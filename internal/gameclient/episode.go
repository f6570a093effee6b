package gameclient

import (
	"context"
	"errors"
	"io"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// An Episode is an open PlayEpisode stream. One goroutine at a time may use it.
type Episode struct {
	stream grpc.ClientStream
	cancel context.CancelFunc
	// request and reply are empty messages of the game's own types.
	request, reply proto.Message
}

// StartEpisode opens an episode with the game's own CreateGameRequest, or with nil for the defaults,
// and returns its first step. The caller closes it.
func (c Client) StartEpisode(ctx context.Context, settings proto.Message, options *matchv1.EpisodeOptions) (*Episode, *matchv1.EpisodeStep, error) {
	ctx, cancel := context.WithCancel(ctx)
	method := c.Method("PlayEpisode")
	stream, err := c.Conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true, ServerStreams: true}, Path(method))
	if err != nil {
		cancel()
		return nil, nil, err
	}
	e := &Episode{stream, cancel, Blank(method.Input()), Blank(method.Output())}
	request := Blank(method.Input())
	Set(request, "start", newRequest(c.Method("CreateGame"), settings, "", "").ProtoReflect())
	if options != nil {
		Set(request, "options", options.ProtoReflect())
	}
	step, err := e.exchange(request)
	if err != nil {
		cancel()
		return nil, nil, err
	}
	return e, step, nil
}

// Step makes a move. After an error, or a step that is done, the episode takes no more.
func (e *Episode) Step(move string) (*matchv1.EpisodeStep, error) {
	request := e.request.ProtoReflect().New().Interface()
	Set(request, "move", move)
	return e.exchange(request)
}

func (e *Episode) exchange(request proto.Message) (*matchv1.EpisodeStep, error) {
	// io.EOF means that the stream has ended already, and the receive says how.
	if err := e.stream.SendMsg(request); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	reply := e.reply.ProtoReflect().New().Interface()
	err := e.stream.RecvMsg(reply)
	return reply.(interface{ GetStep() *matchv1.EpisodeStep }).GetStep(), err
}

// Close ends the episode. It waits for the server, so that the next one does not meet a limit on open streams.
func (e *Episode) Close() {
	defer e.cancel()
	if e.stream.CloseSend() == nil {
		_ = e.stream.RecvMsg(e.reply) // the stream's end, however it came
	}
}
