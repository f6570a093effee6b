package mastermind

import (
	"context"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/engine/mastermind/breaker"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/slots"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// generatorVersion grows when a seed comes to give another secret, or other guesses of a bot.
const generatorVersion = 1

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

func (rules) Deal(_ context.Context, req *mastermindv1.CreateGameRequest, table match.Table) (board, match.Setup, error) {
	settings := settingsOf(req)
	if err := settings.Validate(); err != nil {
		return board{}, match.Setup{}, err
	}
	mode, err := modeOf(req.GetMode(), table.Seats)
	if err != nil {
		return board{}, match.Setup{}, err
	}
	b := board{
		Mode:         mode,
		Pegs:         settings.Pegs,
		Colors:       settings.Colors,
		NoDuplicates: settings.NoDuplicates,
		MaxGuesses:   settings.MaxGuesses,
	}
	if mode != codemaker {
		b.Secret = drawSecret(settings.Shape, table.Seed)
	}
	return b, match.Setup{Mode: recordName(&b), GeneratorVersion: generatorVersion}, nil
}

func drawSecret(shape mastermind.Shape, seed chance.Seed) mastermind.Code {
	return shape.RandomCode(seed.Derive("secret", 0).Rand())
}

func (rules) Status(game *match.Game[board]) match.Status {
	b := &game.Board
	switch cracker, cracked := b.cracker(); {
	case b.awaitingSecret():
		return match.Status{Turn: makerSeat}
	case cracked:
		return match.Status{Over: true, Winner: cracker}
	case len(b.Guesses) < b.MaxGuesses:
		return match.Status{Turn: b.seatOfRow(len(b.Guesses))}
	case b.Mode == codemaker:
		return match.Status{Over: true, Winner: makerSeat}
	default:
		return match.Status{Over: true, Winner: match.Nobody}
	}
}

func (r rules) MoveBot(ctx context.Context, turn match.Turn[board]) error {
	b := &turn.Board
	if b.awaitingSecret() {
		return b.setSecret(drawSecret(b.settings().Shape, turn.Seed))
	}
	bot := breaker.Bot{Level: engine.Level(turn.Level()), Settings: b.settings(), Duel: b.Mode == duel, Seed: turn.BotSeed()}
	guess := func(ctx context.Context) error {
		code, err := bot.Guess(ctx, b.rows())
		if err != nil {
			return err
		}
		return b.guess(code)
	}
	if !bot.Searches() {
		return guess(ctx)
	}
	return r.slots.Run(ctx, slots.Move, slots.GameTime, guess)
}
