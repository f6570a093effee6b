package memory

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

// The calls that every game has. Each only wraps the host's answer in this service's own reply.

func (s *Service) CreateGame(ctx context.Context, req *memoryv1.CreateGameRequest) (*memoryv1.CreateGameResponse, error) {
	game, err := s.host.Create(ctx, req)
	return &memoryv1.CreateGameResponse{Game: game}, err
}

func (s *Service) GetGame(ctx context.Context, req *memoryv1.GetGameRequest) (*memoryv1.GetGameResponse, error) {
	game, err := s.host.Get(ctx, req.GetId())
	return &memoryv1.GetGameResponse{Game: game}, err
}

func (s *Service) ListGames(ctx context.Context, req *memoryv1.ListGamesRequest) (*memoryv1.ListGamesResponse, error) {
	games, next, err := s.host.List(ctx, req)
	return &memoryv1.ListGamesResponse{Games: games, NextPageToken: next}, err
}

func (s *Service) DeleteGame(ctx context.Context, req *memoryv1.DeleteGameRequest) (*memoryv1.DeleteGameResponse, error) {
	return &memoryv1.DeleteGameResponse{}, s.host.Delete(ctx, req)
}

func (s *Service) ResignGame(ctx context.Context, req *memoryv1.ResignGameRequest) (*memoryv1.ResignGameResponse, error) {
	game, err := s.host.Resign(ctx, req)
	return &memoryv1.ResignGameResponse{Game: game}, err
}

func (s *Service) JoinGame(ctx context.Context, req *memoryv1.JoinGameRequest) (*memoryv1.JoinGameResponse, error) {
	game, err := s.host.Join(ctx, req)
	return &memoryv1.JoinGameResponse{Game: game}, err
}

func (s *Service) DeclineGame(ctx context.Context, req *memoryv1.DeclineGameRequest) (*memoryv1.DeclineGameResponse, error) {
	game, err := s.host.Decline(ctx, req)
	return &memoryv1.DeclineGameResponse{Game: game}, err
}

func (s *Service) RematchGame(ctx context.Context, req *memoryv1.RematchGameRequest) (*memoryv1.RematchGameResponse, error) {
	game, err := s.host.Rematch(ctx, req)
	return &memoryv1.RematchGameResponse{Game: game}, err
}

func (s *Service) WatchGame(req *memoryv1.WatchGameRequest, stream grpc.ServerStreamingServer[memoryv1.WatchGameResponse]) error {
	return s.host.Watch(stream.Context(), req.GetId(), func(game *memoryv1.Game) error {
		return stream.Send(&memoryv1.WatchGameResponse{Game: game})
	})
}

func (s *Service) WatchGames(req *memoryv1.WatchGamesRequest, stream grpc.ServerStreamingServer[memoryv1.WatchGamesResponse]) error {
	return s.host.WatchAll(stream.Context(), req, func(game *memoryv1.Game, resume *timestamppb.Timestamp) error {
		return stream.Send(&memoryv1.WatchGamesResponse{Game: game, ResumeTime: resume})
	})
}
