// Package mastermind is the Mastermind service.
package mastermind

import (
	"context"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/slots"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	"github.com/parlor/parlor/services/internal/numbers"
)

// Service implements MastermindService.
type Service struct {
	mastermindv1.UnimplementedMastermindServiceServer
	match.Keeper
	host  *match.Host[*mastermindv1.CreateGameRequest, board, *mastermindv1.Game]
	slots *slots.Pool
}

// New opens the service's database. Bots, reviews and suggestions take their cores from searches.
func New(ctx context.Context, config match.Config, searches *slots.Pool) (*Service, error) {
	host, err := match.Open(ctx, matchv1.GameKind_GAME_KIND_MASTERMIND, rules{searches}, config)
	if err != nil {
		return nil, err
	}
	return &Service{Keeper: host, host: host, slots: searches}, nil
}

func (s *Service) Guess(ctx context.Context, req *mastermindv1.GuessRequest) (*mastermindv1.GuessResponse, error) {
	game, err := s.host.Move(ctx, req, nil, func(turn match.Turn[board]) error {
		return turn.Board.guess(numbers.Ints(req.GetCode()))
	})
	return &mastermindv1.GuessResponse{Game: game}, err
}

func (s *Service) SetSecret(ctx context.Context, req *mastermindv1.SetSecretRequest) (*mastermindv1.SetSecretResponse, error) {
	game, err := s.host.Move(ctx, req, nil, func(turn match.Turn[board]) error {
		return turn.Board.setSecret(numbers.Ints(req.GetCode()))
	})
	return &mastermindv1.SetSecretResponse{Game: game}, err
}

func (s *Service) Hint(ctx context.Context, req *mastermindv1.HintRequest) (*mastermindv1.HintResponse, error) {
	reply := &mastermindv1.HintResponse{}
	game, err := s.host.Hint(ctx, req, reply, func(turn match.Turn[board]) error {
		if turn.Board.awaitingSecret() {
			return errSecretNotSet
		}
		index, digit, err := mastermind.Hint(turn.Board.Secret, turn.Seats[turn.Seat].Hints)
		reply.Hint = &mastermindv1.Hint{Index: int32(index), Digit: int32(digit)}
		return err
	})
	reply.Game = game
	return reply, err
}

func (s *Service) ExportGame(ctx context.Context, req *mastermindv1.ExportGameRequest) (*mastermindv1.ExportGameResponse, error) {
	_, view, err := s.host.GetFinished(ctx, req.GetId())
	if err != nil {
		return nil, err
	}
	return &mastermindv1.ExportGameResponse{Game: view, Replay: &mastermindv1.Replay{Secret: view.GetSecret(), Guesses: view.GetGuesses()}}, nil
}
