package fault

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/gameclient"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

type player struct {
	*Workload
	id     string
	conn   grpc.ClientConnInterface
	driver autoplay.Driver
	random *rand.Rand
	ctx    context.Context // carries the player's token
	games  []*game
	moves  atomic.Int64
	// failure is the refusal, or the endless wait, that stopped the player.
	failure error
}

// game is all that a player and a watcher were told of one game.
type game struct {
	id           string
	acknowledged []acknowledgedMove
	last         int32
	// watched has the versions of all of the watcher's connections, in order.
	watched []int32
	// These say what a failover was allowed to take back: the whole game, its ending, or any of its versions.
	creationAtRisk, endingAtRisk, everAtRisk bool
}

func (p *player) playGame() error {
	began, requestID := p.now(), cryptorand.Text()
	view, err := insist(p, func(ctx context.Context) (gameclient.View, error) { return p.driver.Create(ctx, requestID) })
	if err != nil {
		return fmt.Errorf("create: %w", err)
	}
	g := &game{id: view.GetId(), creationAtRisk: p.atRiskSince(began)}
	p.games = append(p.games, g)

	ctx, stopWatching := context.WithCancel(p.ctx)
	defer stopWatching()
	watched := make(chan error, 1)
	go func() { watched <- p.watch(ctx, g) }()
	err = p.playOut(g, view, began)
	if g.everAtRisk = p.atRiskSince(began); err == nil && !g.everAtRisk {
		return <-watched
	}
	stopWatching()
	<-watched //nolint:errcheck // it was cancelled
	if err != nil && (!g.creationAtRisk || status.Code(err) != codes.NotFound) {
		return fmt.Errorf("game %s: %w", g.id, err)
	}
	return nil
}

// playOut plays a game to its end, from a view that was asked for in the era seen.
func (p *player) playOut(g *game, view gameclient.View, seen era) (err error) {
	for err == nil && view.GetState() != matchv1.State_STATE_FINISHED {
		time.Sleep(Pause)
		asked := p.now()
		if view, err = p.step(g, view); fitsAnEarlierState(err) && p.atRiskSince(seen) {
			view, err = p.get(g)
		}
		seen = asked
	}
	if err == nil {
		g.last, g.endingAtRisk = view.GetVersion(), p.atRiskSince(seen)
	}
	return err
}

// step waits for a bot, moves, or resigns a game that has gone on for long enough.
func (p *player) step(g *game, view gameclient.View) (gameclient.View, error) {
	switch {
	case view.GetMatch().GetTurnSeat() != 0:
		return p.get(g)
	case len(g.acknowledged) == movesPerGame:
		return p.resign(g)
	}
	asked, requestID, move := p.now(), cryptorand.Text(), p.driver.Choose(view, p.random)
	view, err := insist(p, func(ctx context.Context) (gameclient.View, error) { return p.driver.Play(ctx, g.id, requestID, move) })
	if err == nil {
		g.acknowledged = append(g.acknowledged, acknowledgedMove{move, p.atRiskSince(asked)})
		p.moves.Add(1)
	}
	return view, err
}

func (p *player) get(g *game) (gameclient.View, error) {
	return insist(p, func(ctx context.Context) (gameclient.View, error) { return p.driver.Get(ctx, g.id) })
}

func (p *player) resign(g *game) (gameclient.View, error) {
	requestID := cryptorand.Text()
	return insist(p, func(ctx context.Context) (gameclient.View, error) { return p.driver.Resign(ctx, g.id, requestID) })
}

// watch connects again and again until it has seen the game end.
func (p *player) watch(ctx context.Context, g *game) error {
	for finished := false; !finished; time.Sleep(Pause) {
		attempt, cancel := context.WithTimeout(ctx, attemptTimeout)
		err := p.driver.Watch(attempt, g.id, func(view gameclient.View) {
			g.watched = append(g.watched, view.GetVersion())
			finished = view.GetState() == matchv1.State_STATE_FINISHED
		})
		cancel()
		if err != nil && (!IsRetryable(err) || ctx.Err() != nil) {
			return fmt.Errorf("watch game %s: %w", g.id, err)
		}
	}
	return nil
}

// insist repeats a call until it succeeds or is refused for good.
func insist[T any](p *player, call func(context.Context) (T, error)) (T, error) {
	for {
		ctx, cancel := context.WithTimeout(p.ctx, attemptTimeout)
		reply, err := call(ctx)
		cancel()
		if err == nil || !IsRetryable(err) || p.ctx.Err() != nil {
			return reply, err
		}
		p.retries.Add(1)
		time.Sleep(Pause)
	}
}

// errNotYet asks insist for another try.
var errNotYet = errors.New("not yet")

// IsRetryable reports whether a caller is right to try again. INTERNAL is not such an error: a fault
// must never look like a bug.
func IsRetryable(err error) bool {
	refusal, answered := status.FromError(err)
	switch refusal.Code() {
	case codes.Unavailable, codes.DeadlineExceeded, codes.ResourceExhausted:
		return true
	default:
		return !answered // a broken HTTP connection
	}
}
