package mastermind

import (
	"context"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/slots"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// generatorVersion grows when a seed comes to give another secret, or other guesses of a bot.
const generatorVersion = 1

// board is a game of Mastermind as it is stored.
type board struct {
	mastermind.Game
	Unknown match.Unknown `json:",embed"`
}

// rules is Mastermind as internal/match sees it.
type rules struct {
	slots *slots.Pool
}

func (rules) DefaultSeats(req *mastermindv1.CreateGameRequest) []*matchv1.SeatRequest {
	if asked := req.GetMode(); asked == mastermindv1.Mode_MODE_DUEL || asked == mastermindv1.Mode_MODE_CODEMAKER {
		return []*matchv1.SeatRequest{match.Me(), match.OpenSeat()}
	}
	return []*matchv1.SeatRequest{match.Me()}
}

func (rules) Deal(_ context.Context, req *mastermindv1.CreateGameRequest, terms match.Terms) (*board, match.Setup, error) {
	settings := settingsOf(req)
	if err := settings.Validate(); err != nil {
		return nil, match.Setup{}, err
	}
	mode, err := modeOf(req.GetMode(), terms.Seats)
	if err != nil {
		return nil, match.Setup{}, err
	}
	b := &board{Game: mastermind.NewGame(settings, mode)}
	if mode != mastermind.Codemaker {
		b.Secret = settings.SecretOf(terms.Seed)
	}
	return b, match.Setup{Mode: recordName(b), GeneratorVersion: generatorVersion}, nil
}

func (r rules) BotMove(ctx context.Context, game *match.Game[*board]) (move referee.Move, err error) {
	b := game.Board
	if b.AwaitingSecret() {
		return mastermind.Secret{Code: b.Settings().SecretOf(game.Seed)}, nil
	}
	bot := breaker.Bot{Level: game.BotLevel(), Settings: b.Settings(), Duel: b.Mode == mastermind.Duel, Seed: game.BotSeed()}
	if !bot.Searches() {
		return bot.Guess(ctx, b.Rows())
	}
	err = r.slots.Run(ctx, slots.Move, slots.GameTime, func(ctx context.Context) (err error) {
		move, err = bot.Guess(ctx, b.Rows())
		return err
	})
	return move, err
}

// Grade finds no fault with a codemaker's secret: every guess is graded as if all codes were as likely.
func (r rules) Grade(ctx context.Context, b *board, move referee.Move) (referee.Grade, error) {
	guess, isGuess := move.(mastermind.Code)
	if !isGuess {
		return referee.Grade{Move: move, Best: move, Exact: true}, nil
	}
	var loss breaker.Loss
	err := r.slots.Run(ctx, slots.Move, slots.GameTime, func(ctx context.Context) (err error) {
		loss, err = breaker.GradeGuess(ctx, b.Settings().Shape, b.Rows(), guess)
		return err
	})
	return regretOf(guess, loss), err
}
