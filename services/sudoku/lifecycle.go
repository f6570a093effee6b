package sudoku

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/timestamppb"

	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// The calls that every game has. Each only wraps the host's answer in this service's own reply.

func (s *Service) CreateGame(ctx context.Context, req *sudokuv1.CreateGameRequest) (*sudokuv1.CreateGameResponse, error) {
	game, err := s.host.Create(ctx, req)
	return &sudokuv1.CreateGameResponse{Game: game}, err
}

func (s *Service) GetGame(ctx context.Context, req *sudokuv1.GetGameRequest) (*sudokuv1.GetGameResponse, error) {
	game, err := s.host.Get(ctx, req.GetId())
	return &sudokuv1.GetGameResponse{Game: game}, err
}

func (s *Service) ListGames(ctx context.Context, req *sudokuv1.ListGamesRequest) (*sudokuv1.ListGamesResponse, error) {
	games, next, err := s.host.List(ctx, req)
	return &sudokuv1.ListGamesResponse{Games: games, NextPageToken: next}, err
}

func (s *Service) DeleteGame(ctx context.Context, req *sudokuv1.DeleteGameRequest) (*sudokuv1.DeleteGameResponse, error) {
	return &sudokuv1.DeleteGameResponse{}, s.host.Delete(ctx, req)
}

func (s *Service) ResignGame(ctx context.Context, req *sudokuv1.ResignGameRequest) (*sudokuv1.ResignGameResponse, error) {
	game, err := s.host.Resign(ctx, req)
	return &sudokuv1.ResignGameResponse{Game: game}, err
}

func (s *Service) JoinGame(ctx context.Context, req *sudokuv1.JoinGameRequest) (*sudokuv1.JoinGameResponse, error) {
	game, err := s.host.Join(ctx, req)
	return &sudokuv1.JoinGameResponse{Game: game}, err
}

func (s *Service) DeclineGame(ctx context.Context, req *sudokuv1.DeclineGameRequest) (*sudokuv1.DeclineGameResponse, error) {
	game, err := s.host.Decline(ctx, req)
	return &sudokuv1.DeclineGameResponse{Game: game}, err
}

func (s *Service) RematchGame(ctx context.Context, req *sudokuv1.RematchGameRequest) (*sudokuv1.RematchGameResponse, error) {
	game, err := s.host.Rematch(ctx, req)
	return &sudokuv1.RematchGameResponse{Game: game}, err
}

func (s *Service) WatchGame(req *sudokuv1.WatchGameRequest, stream grpc.ServerStreamingServer[sudokuv1.WatchGameResponse]) error {
	return s.host.Watch(stream.Context(), req.GetId(), func(game *sudokuv1.Game) error {
		return stream.Send(&sudokuv1.WatchGameResponse{Game: game})
	})
}

func (s *Service) WatchGames(req *sudokuv1.WatchGamesRequest, stream grpc.ServerStreamingServer[sudokuv1.WatchGamesResponse]) error {
	return s.host.WatchAll(stream.Context(), req, func(game *sudokuv1.Game, resume *timestamppb.Timestamp) error {
		return stream.Send(&sudokuv1.WatchGamesResponse{Game: game, ResumeTime: resume})
	})
}
