package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/internal/engine/referee"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/slots"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// chores is what is done to games with no caller asking: bots' turns, pairing, deadlines, expiry and results.
type chores[B match.Board] struct {
	games   *records[B]
	kind    matchv1.GameKind
	report  func(context.Context, *matchv1.Result) error
	botMove func(context.Context, *match.Game[B]) (referee.Move, error)
	// thinking holds a place for each worker that waits for a bot. Some workers are always left over,
	// so deadlines are kept however many bots are slow or their AI is away.
	thinking chan struct{}
}

// attend does whichever one thing a game needs now; the save sets the time of the next.
func (c *chores[B]) attend(ctx context.Context, id string) error {
	_, err := c.games.update(ctx, id, nil, func(game *record[B]) error {
		now := c.games.now()
		if game.Finished() && c.games.schedule.Expired(&game.Match, now) {
			return cmp.Or(c.games.purge(ctx, game), errUnchanged)
		}
		if game.EndIfLate(c.games.schedule, now); game.Seeking() {
			return c.games.seekAgain(ctx, game)
		}
		if !game.BotToMove() || now.Before(game.TurnStart) {
			return nil
		}
		select {
		case c.thinking <- struct{}{}:
			defer func() { <-c.thinking }()
			return c.moveBot(ctx, game.Game)
		default:
			return errors.New("too many bots are thinking")
		}
	})
	if isNotFound(err) {
		return nil
	}
	return err
}

func (c *chores[B]) moveBot(ctx context.Context, game *match.Game[B]) error {
	move, err := c.botMove(slots.ChargeTo(ctx, game.Realm, game.Creator), game)
	if err != nil {
		return err
	}
	return game.Move(move, c.games.now())
}

// playBotTurns plays the turns for which a call waits, and returns the game as it then is. The caller's
// own write is stored by now, so a bot that fails does not fail the call; its turn becomes due work.
func (c *chores[B]) playBotTurns(ctx context.Context, game *record[B]) *record[B] {
	ctx, cancel := context.WithTimeout(ctx, workTimeout)
	defer cancel()
	for game.AwaitsBot() {
		next, err := c.games.update(ctx, game.ID, nil, func(game *record[B]) error {
			if !game.AwaitsBot() {
				return errUnchanged
			}
			game.callPlaysBot = true
			return c.moveBot(ctx, game.Game)
		})
		if err != nil {
			c.games.warn(ctx, "a bot's move is put off", "game", game.ID, "error", err)
			c.games.due.postpone(ctx, game.ID, game.due, minRetry)
			break
		}
		game = next
	}
	return game
}

// deliver gives the players service a game's result.
func (c *chores[B]) deliver(ctx context.Context, id string) error {
	_, err := c.games.update(ctx, id, nil, func(game *record[B]) error {
		game.alongside.DropDelivery(id)
		if game.Reported {
			return nil // by a replica of an older release, which does not know this queue
		}
		game.Reported = true
		err := c.report(ctx, game.Result(c.kind))
		if err != nil && status.Code(err) != codes.InvalidArgument {
			return fmt.Errorf("%w: %w", errOutage, err)
		}
		return err
	})
	if isNotFound(err) {
		var change gamestore.Change
		change.DropDelivery(id)
		return c.games.Apply(ctx, change)
	}
	return err
}
