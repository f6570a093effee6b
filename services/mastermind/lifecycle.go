package mastermind

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

// The calls that every game has. Each only wraps the host's answer in this service's own reply.

func (s *Service) CreateGame(ctx context.Context, req *mastermindv1.CreateGameRequest) (*mastermindv1.CreateGameResponse, error) {
	game, err := s.host.Create(ctx, req)
	return &mastermindv1.CreateGameResponse{Game: game}, err
}

func (s *Service) GetGame(ctx context.Context, req *mastermindv1.GetGameRequest) (*mastermindv1.GetGameResponse, error) {
	game, err := s.host.Get(ctx, req.GetId())
	return &mastermindv1.GetGameResponse{Game: game}, err
}

func (s *Service) ListGames(ctx context.Context, req *mastermindv1.ListGamesRequest) (*mastermindv1.ListGamesResponse, error) {
	games, next, err := s.host.List(ctx, req)
	return &mastermindv1.ListGamesResponse{Games: games, NextPageToken: next}, err
}

func (s *Service) DeleteGame(ctx context.Context, req *mastermindv1.DeleteGameRequest) (*mastermindv1.DeleteGameResponse, error) {
	return &mastermindv1.DeleteGameResponse{}, s.host.Delete(ctx, req)
}

func (s *Service) ResignGame(ctx context.Context, req *mastermindv1.ResignGameRequest) (*mastermindv1.ResignGameResponse, error) {
	game, err := s.host.Resign(ctx, req)
	return &mastermindv1.ResignGameResponse{Game: game}, err
}

func (s *Service) JoinGame(ctx context.Context, req *mastermindv1.JoinGameRequest) (*mastermindv1.JoinGameResponse, error) {
	game, err := s.host.Join(ctx, req)
	return &mastermindv1.JoinGameResponse{Game: game}, err
}

func (s *Service) DeclineGame(ctx context.Context, req *mastermindv1.DeclineGameRequest) (*mastermindv1.DeclineGameResponse, error) {
	game, err := s.host.Decline(ctx, req)
	return &mastermindv1.DeclineGameResponse{Game: game}, err
}

func (s *Service) RematchGame(ctx context.Context, req *mastermindv1.RematchGameRequest) (*mastermindv1.RematchGameResponse, error) {
	game, err := s.host.Rematch(ctx, req)
	return &mastermindv1.RematchGameResponse{Game: game}, err
}

func (s *Service) WatchGame(req *mastermindv1.WatchGameRequest, stream grpc.ServerStreamingServer[mastermindv1.WatchGameResponse]) error {
	return s.host.Watch(stream.Context(), req.GetId(), func(game *mastermindv1.Game) error {
		return stream.Send(&mastermindv1.WatchGameResponse{Game: game})
	})
}

func (s *Service) WatchGames(req *mastermindv1.WatchGamesRequest, stream grpc.ServerStreamingServer[mastermindv1.WatchGamesResponse]) error {
	return s.host.WatchAll(stream.Context(), req, func(game *mastermindv1.Game, resume *timestamppb.Timestamp) error {
		return stream.Send(&mastermindv1.WatchGamesResponse{Game: game, ResumeTime: resume})
	})
}
