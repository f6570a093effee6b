// Package fault plays games while a test breaks the system under them, and then checks the
// guarantees against what the players and watchers were told.
package fault

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// Pause is the time between moves and between retries, which leaves the processor to the servers.
var Pause = 40 * time.Millisecond

const (
	movesPerGame = 12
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

	retries, eras atomic.Int64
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
func (w *Workload) Moves() (moves int64) {
	for _, p := range w.players {
		moves += p.moves.Load()
	}
	return moves
}

// Retries returns how many calls have failed and been repeated so far.
func (w *Workload) Retries() int64 { return w.retries.Load() }

// EveryoneMoves returns a condition that holds once each player has made so many more moves.
func (w *Workload) EveryoneMoves(more int64) func() bool {
	goals := map[*player]int64{}
	for _, p := range w.players {
		goals[p] = p.moves.Load() + more
	}
	return func() bool {
		return !slices.ContainsFunc(w.players, func(p *player) bool { return p.moves.Load() < goals[p] })
	}
}

// Finish lets every player end the game in hand, and checks them all. Mend the system first.
func (w *Workload) Finish() Report {
	defer w.giveUp()
	w.closing.Store(true)
	timer := time.AfterFunc(patience, w.giveUp)
	defer timer.Stop()
	w.running.Wait()

	report := Report{Moves: w.Moves(), Retries: w.Retries()}
	for _, p := range w.players {
		timer.Reset(patience)
		report.Games += len(p.games)
		p.check(&report)
	}
	return report
}
