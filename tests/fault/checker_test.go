package fault_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/internal/system/systemtest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	"github.com/parlor/parlor/tests/fault"
)

// sabotaged is a sound system behind a connection that breaks a guarantee in Mastermind, once.
type sabotaged struct {
	grpc.ClientConnInterface
	guess func(ctx context.Context, games mastermindv1.MastermindServiceClient, req *mastermindv1.GuessRequest) (*mastermindv1.Game, error)
	view  func(*mastermindv1.Game)
	done  atomic.Bool
}

func (s *sabotaged) Invoke(ctx context.Context, method string, request, reply any, opts ...grpc.CallOption) error {
	if guess, ok := request.(*mastermindv1.GuessRequest); ok && s.guess != nil && !s.done.Swap(true) {
		game, err := s.guess(ctx, mastermindv1.NewMastermindServiceClient(s.ClientConnInterface), guess)
		reply.(*mastermindv1.GuessResponse).Game = game
		return err
	}
	return s.ClientConnInterface.Invoke(ctx, method, request, reply, opts...)
}

func (s *sabotaged) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, opts ...grpc.CallOption) (grpc.ClientStream, error) {
	stream, err := s.ClientConnInterface.NewStream(ctx, desc, method, opts...)
	return sabotagedStream{stream, s}, err
}

type sabotagedStream struct {
	grpc.ClientStream
	by *sabotaged
}

func (s sabotagedStream) RecvMsg(reply any) error {
	err := s.ClientStream.RecvMsg(reply)
	if watched, ok := reply.(*mastermindv1.WatchGameResponse); ok && err == nil && s.by.view != nil && !s.by.done.Swap(true) {
		s.by.view(watched.GetGame())
	}
	return err
}

func TestTheCheckerCatchesAPlantedFault(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	for verdict, conn := range map[string]*sabotaged{
		"has lost a move": {guess: func(ctx context.Context, games mastermindv1.MastermindServiceClient, req *mastermindv1.GuessRequest) (*mastermindv1.Game, error) {
			reply, err := games.GetGame(ctx, &mastermindv1.GetGameRequest{Id: req.GetId()})
			return reply.GetGame(), err
		}},
		"has a doubled move": {guess: func(ctx context.Context, games mastermindv1.MastermindServiceClient, req *mastermindv1.GuessRequest) (*mastermindv1.Game, error) {
			first, err := games.Guess(ctx, req)
			if err != nil {
				return nil, err
			}
			twin := proto.CloneOf(req)
			twin.RequestId += "-twin"
			_, err = games.Guess(ctx, twin)
			return first.GetGame(), err
		}},
		"went backwards": {view: func(game *mastermindv1.Game) { game.Version += 100 }},
	} {
		t.Run(verdict, func(t *testing.T) {
			t.Parallel()
			conn.ClientConnInterface = sys.Conn
			workload, err := fault.Start(t.Context(), conn)
			require.NoError(t, err)
			violations := workload.Finish().Violations
			require.Len(t, violations, 1)
			assert.True(t, strings.HasPrefix(violations[0], "mastermind: "), violations[0])
			assert.Contains(t, violations[0], verdict)
		})
	}
}
