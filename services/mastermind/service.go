// Package mastermind is the Mastermind service.
package mastermind

import (
	"context"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/host"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/slots"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
)

//go:generate go run ../internal/lifecycle

// Service implements MastermindService.
type Service struct {
	mastermindv1.UnimplementedMastermindServiceServer
	lifecycle
}

// New opens the service's database. Bots, reviews and suggestions take their cores from searches.
func New(ctx context.Context, config host.Config, searches *slots.Pool) (*Service, error) {
	shared, err := openLifecycle(ctx, catalog.Mastermind, rules{searches}, config)
	return &Service{lifecycle: shared}, err
}

func (s *Service) Guess(ctx context.Context, req *mastermindv1.GuessRequest) (*mastermindv1.GuessResponse, error) {
	game, err := s.host.Move(ctx, req, mastermind.Code(numbers.Ints(req.GetCode())))
	return &mastermindv1.GuessResponse{Game: game}, err
}

func (s *Service) SetSecret(ctx context.Context, req *mastermindv1.SetSecretRequest) (*mastermindv1.SetSecretResponse, error) {
	game, err := s.host.Move(ctx, req, mastermind.Secret{Code: numbers.Ints(req.GetCode())})
	return &mastermindv1.SetSecretResponse{Game: game}, err
}

func (s *Service) Hint(ctx context.Context, req *mastermindv1.HintRequest) (*mastermindv1.HintResponse, error) {
	reply := &mastermindv1.HintResponse{}
	view, err := s.host.FurtherHint(ctx, req, reply, func(game *match.Game[*board]) error {
		if game.Board.AwaitingSecret() {
			return mastermind.ErrSecretNotSet
		}
		index, digit, err := mastermind.Hint(game.Board.Secret, game.Seats[game.Turn].Hints)
		reply.Hint = &mastermindv1.Hint{Index: int32(index), Digit: int32(digit)}
		return err
	})
	reply.Game = view
	return reply, err
}

func (s *Service) ExportGame(ctx context.Context, req *mastermindv1.ExportGameRequest) (*mastermindv1.ExportGameResponse, error) {
	_, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	return &mastermindv1.ExportGameResponse{Game: view, Replay: &mastermindv1.Replay{Secret: view.GetSecret(), Guesses: view.GetGuesses()}}, nil
}
