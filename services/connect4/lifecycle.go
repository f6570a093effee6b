package connect4

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
)

// The calls that every game has. Each only wraps the host's answer in this service's own reply.

func (s *Service) CreateGame(ctx context.Context, req *connect4v1.CreateGameRequest) (*connect4v1.CreateGameResponse, error) {
	game, err := s.host.Create(ctx, req)
	return &connect4v1.CreateGameResponse{Game: game}, err
}

func (s *Service) GetGame(ctx context.Context, req *connect4v1.GetGameRequest) (*connect4v1.GetGameResponse, error) {
	game, err := s.host.Get(ctx, req.GetId())
	return &connect4v1.GetGameResponse{Game: game}, err
}

func (s *Service) ListGames(ctx context.Context, req *connect4v1.ListGamesRequest) (*connect4v1.ListGamesResponse, error) {
	games, next, err := s.host.List(ctx, req)
	return &connect4v1.ListGamesResponse{Games: games, NextPageToken: next}, err
}

func (s *Service) DeleteGame(ctx context.Context, req *connect4v1.DeleteGameRequest) (*connect4v1.DeleteGameResponse, error) {
	return &connect4v1.DeleteGameResponse{}, s.host.Delete(ctx, req)
}

func (s *Service) ResignGame(ctx context.Context, req *connect4v1.ResignGameRequest) (*connect4v1.ResignGameResponse, error) {
	game, err := s.host.Resign(ctx, req)
	return &connect4v1.ResignGameResponse{Game: game}, err
}

func (s *Service) JoinGame(ctx context.Context, req *connect4v1.JoinGameRequest) (*connect4v1.JoinGameResponse, error) {
	game, err := s.host.Join(ctx, req)
	return &connect4v1.JoinGameResponse{Game: game}, err
}

func (s *Service) DeclineGame(ctx context.Context, req *connect4v1.DeclineGameRequest) (*connect4v1.DeclineGameResponse, error) {
	game, err := s.host.Decline(ctx, req)
	return &connect4v1.DeclineGameResponse{Game: game}, err
}

func (s *Service) RematchGame(ctx context.Context, req *connect4v1.RematchGameRequest) (*connect4v1.RematchGameResponse, error) {
	game, err := s.host.Rematch(ctx, req)
	return &connect4v1.RematchGameResponse{Game: game}, err
}

func (s *Service) WatchGame(req *connect4v1.WatchGameRequest, stream grpc.ServerStreamingServer[connect4v1.WatchGameResponse]) error {
	return s.host.Watch(stream.Context(), req.GetId(), func(game *connect4v1.Game) error {
		return stream.Send(&connect4v1.WatchGameResponse{Game: game})
	})
}

func (s *Service) WatchGames(req *connect4v1.WatchGamesRequest, stream grpc.ServerStreamingServer[connect4v1.WatchGamesResponse]) error {
	return s.host.WatchAll(stream.Context(), req, func(game *connect4v1.Game, resume *timestamppb.Timestamp) error {
		return stream.Send(&connect4v1.WatchGamesResponse{Game: game, ResumeTime: resume})
	})
}
