package rpc

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func TestALongListIsRefusedAsValidationWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		request := &connect4aiv1.AnalyzeRequest{Grid: make([]string, 1013+random.IntN(100))}
		if random.IntN(2) == 0 {
			request.Grid = nil
			for range 1129 + random.IntN(100) {
				request.Moves = append(request.Moves, random.Int32N(600)-300)
			}
		}
		err := decodeAgain(t, request)
		require.Error(t, err)
		assert.True(t, proto.Equal(Status(validate(request)).Proto(), Status(err).Proto()), err)
	}
}

func decodeAgain(t *testing.T, request proto.Message) error {
	wire, err := proto.Marshal(request)
	require.NoError(t, err)
	return decode(wire, request.ProtoReflect().New().Interface(), proto.UnmarshalOptions{})
}

func TestABatchMayHaveSomeItemsWithLongListsButNotMany(t *testing.T) {
	long := &connect4aiv1.Position{Moves: make([]int32, 128+100)}
	assert.NoError(t, decodeAgain(t, &connect4aiv1.BatchAnalyzeRequest{Positions: slices.Repeat([]*connect4aiv1.Position{long}, 10)}))
	assert.EqualError(t, decodeAgain(t, &connect4aiv1.BatchAnalyzeRequest{Positions: slices.Repeat([]*connect4aiv1.Position{long}, 11)}),
		"positions[10].moves must contain no more than 128 item(s), but has 228")
}

func TestAListSentInPiecesIsCountedWhole(t *testing.T) {
	request := &memoryv1.CreateGameRequest{Match: &matchv1.MatchOptions{Seats: []*matchv1.SeatRequest{{}}}}
	piece, err := proto.Marshal(request)
	require.NoError(t, err)
	err = decode(bytes.Repeat(piece, 2000), request, proto.UnmarshalOptions{})
	assert.EqualError(t, err, "match.seats must contain no more than 2 item(s), but has 2000")
}

func TestCallsThatSendNothingGiveWayToOneThatDoes(t *testing.T) {
	f := serve(t, Config{}, func(context.Context) error { return nil })
	// One address may have half of the room. These take more than that, and the direct reads.
	refusals := make(chan error, arrivingBytes/MaxMessageBytes)
	for range cap(refusals) {
		stalled, err := f.conn.NewStream(t.Context(), &grpc.StreamDesc{ClientStreams: true},
			memoryv1.MemoryService_GetGame_FullMethodName, grpc.MaxRetryRPCBufferSize(0))
		require.NoError(t, err)
		go func() { refusals <- stalled.RecvMsg(new(memoryv1.GetGameResponse)) }()
	}
	require.NoError(t, f.get(t.Context()))
	err := <-refusals
	assert.Equal(t, "OVERLOADED", client.Reason(err))
	assert.ErrorContains(t, err, "arrived too slowly")
}

func TestLargeCallsInProgressAreBoundedAndSmallOnesGoOn(t *testing.T) {
	entered, finish := make(chan struct{}), make(chan struct{})
	hold := func(_ context.Context, request any, _ *grpc.UnaryServerInfo, _ grpc.UnaryHandler) (any, error) {
		if proto.Size(request.(proto.Message)) > 100 {
			entered <- struct{}{}
			<-finish
		}
		return &memoryv1.GetGameResponse{}, nil
	}
	f := serve(t, Config{Unary: []grpc.UnaryServerInterceptor{hold}}, nil)
	large, answers := &memoryv1.GetGameRequest{Id: strings.Repeat("x", MaxMessageBytes-10)}, make(chan error)
	send := func() {
		_, err := f.memory.GetGame(t.Context(), large)
		answers <- err
	}
	const room = acceptedBytes / MaxMessageBytes
	for range room {
		go send()
		<-entered
	}
	go send()
	assert.Equal(t, "OVERLOADED", client.Reason(<-answers))
	assert.NoError(t, f.get(t.Context()))

	close(finish)
	for range room {
		assert.NoError(t, <-answers)
	}
	go send()
	<-entered
	assert.NoError(t, <-answers)
}
