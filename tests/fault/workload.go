// Package fault plays games while a test breaks the system under them, and then checks the
// guarantees against what the players and watchers were told.
package fault

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/gameclient"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

const (
	movesPerGame = 12
	// pause, between moves and between retries, leaves the processor to the servers.
	pause = 40 * time.Millisecond
	// attemptTimeout gives up on a server that was cut off without a word.
	attemptTimeout = 10 * time.Second
	// patience is how long the system has to recover, once the faults have ended.
	patience = 2 * time.Minute
)

// A Workload is a running crowd of players. Each plays one kind of game again and again, with a
// watcher on every game, and repeats a failed call under the same request id until it is answered.
type Workload struct {
	players []*player
	running sync.WaitGroup
	closing atomic.Bool
	giveUp  context.CancelFunc

	moves, retries atomic.Int64
}

type player struct {
	*Workload
	id     string
	conn   grpc.ClientConnInterface
	driver autoplay.Driver
	random *rand.Rand
	ctx    context.Context // carries the player's token
	games  []*game
	// failure is the refusal, or the endless wait, that stopped the player.
	failure error
}

// game is all that a player and a watcher were told of one game.
type game struct {
	id           string
	acknowledged []autoplay.Move
	last         int32
	// watched has the versions of all of the watcher's connections, in order.
	watched []int32
}

// Start seats one guest at each of the four games on each connection. The system must be up.
func Start(ctx context.Context, conns ...grpc.ClientConnInterface) (*Workload, error) {
	ctx, giveUp := context.WithCancel(ctx)
	w := &Workload{giveUp: giveUp}
	for _, conn := range conns {
		for _, driver := range autoplay.Drivers(conn) {
			guest, err := playersv1.NewPlayersServiceClient(conn).CreateGuest(ctx, &playersv1.CreateGuestRequest{})
			if err != nil {
				giveUp()
				return nil, fmt.Errorf("make a guest: %w", err)
			}
			w.players = append(w.players, &player{
				Workload: w, id: guest.GetPlayer().GetId(), conn: conn, driver: driver,
				random: rand.New(rand.NewPCG(1, uint64(len(w.players)))),
				ctx:    client.AsBearer(ctx, guest.GetToken()),
			})
		}
	}
	for _, p := range w.players {
		w.running.Go(func() {
			for p.failure == nil && (len(p.games) == 0 || !w.closing.Load()) {
				p.failure = p.playGame()
			}
		})
	}
	return w, nil
}

// Moves returns how many moves have been acknowledged so far.
func (w *Workload) Moves() int64 { return w.moves.Load() }

// Finish lets every player end the game in hand, and checks them all. Mend the system first.
func (w *Workload) Finish() Report {
	defer w.giveUp()
	w.closing.Store(true)
	timer := time.AfterFunc(patience, w.giveUp)
	defer timer.Stop()
	w.running.Wait()

	report := Report{Moves: w.moves.Load(), Retries: w.retries.Load()}
	for _, p := range w.players {
		timer.Reset(patience)
		report.Games += len(p.games)
		report.Violations = append(report.Violations, p.check()...)
	}
	return report
}

func (p *player) playGame() (err error) {
	requestID := cryptorand.Text()
	view, err := insist(p, func(ctx context.Context) (gameclient.View, error) { return p.driver.Create(ctx, requestID) })
	if err != nil {
		return fmt.Errorf("create: %w", err)
	}
	g := &game{id: view.GetId()}
	p.games = append(p.games, g)

	ctx, stopWatching := context.WithCancel(p.ctx)
	defer stopWatching()
	watched := make(chan error, 1)
	go func() { watched <- p.watch(ctx, g) }()
	for err == nil && view.GetState() != matchv1.State_STATE_FINISHED {
		time.Sleep(pause)
		view, err = p.step(g, view)
	}
	if err != nil {
		stopWatching()
		<-watched //nolint:errcheck // it was cancelled
		return fmt.Errorf("game %s: %w", g.id, err)
	}
	g.last = view.GetVersion()
	return <-watched
}

// step waits for a bot, moves, or resigns a game that has gone on for long enough.
func (p *player) step(g *game, view gameclient.View) (gameclient.View, error) {
	requestID := cryptorand.Text()
	switch {
	case view.GetMatch().GetTurnSeat() != 0:
		return insist(p, func(ctx context.Context) (gameclient.View, error) { return p.driver.Get(ctx, g.id) })
	case len(g.acknowledged) == movesPerGame:
		return insist(p, func(ctx context.Context) (gameclient.View, error) { return p.driver.Resign(ctx, g.id, requestID) })
	}
	move := p.driver.Choose(view, p.random)
	view, err := insist(p, func(ctx context.Context) (gameclient.View, error) { return p.driver.Play(ctx, g.id, requestID, move) })
	if err == nil {
		g.acknowledged = append(g.acknowledged, move)
		p.moves.Add(1)
	}
	return view, err
}

// watch connects again and again until it has seen the game end.
func (p *player) watch(ctx context.Context, g *game) error {
	for finished := false; !finished; time.Sleep(pause) {
		attempt, cancel := context.WithTimeout(ctx, attemptTimeout)
		err := p.driver.Watch(attempt, g.id, func(view gameclient.View) {
			g.watched = append(g.watched, view.GetVersion())
			finished = view.GetState() == matchv1.State_STATE_FINISHED
		})
		cancel()
		if err != nil && (!passing(err) || ctx.Err() != nil) {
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
		if err == nil || !passing(err) || p.ctx.Err() != nil {
			return reply, err
		}
		p.retries.Add(1)
		time.Sleep(pause)
	}
}

// errNotYet asks insist for another try.
var errNotYet = errors.New("not yet")

// passing reports whether a caller is right to try again. INTERNAL is not among them: a fault must
// never look like a bug.
func passing(err error) bool {
	refusal, answered := status.FromError(err)
	switch refusal.Code() {
	case codes.Unavailable, codes.DeadlineExceeded, codes.ResourceExhausted:
		return true
	default:
		return !answered // a broken HTTP connection
	}
}
