package e2e

import (
	"context"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

// table is Memory with short calls. The life that all games share is tested on it.
type table struct {
	memoryv1.MemoryServiceClient
	t *testing.T
}

func tableOn(t *testing.T, conn conn) table { return table{memoryv1.NewMemoryServiceClient(conn), t} }

// smallDeal asks for 2 x 4 cards from one seed, with no reveal delay.
func smallDeal(options *matchv1.MatchOptions) *memoryv1.CreateGameRequest {
	return &memoryv1.CreateGameRequest{
		Rows: new(int32(2)), Columns: new(int32(4)), RevealDelay: durationpb.New(0), Seed: new(int64(7)), Match: options,
	}
}

// The pairs of smallDeal, and two cards that are not one.
var (
	smallPairs = []int32{0, 3, 2, 6, 1, 7, 4, 5}
	smallMiss  = []int32{smallPairs[0], smallPairs[2]}
)

func (m table) create(ctx context.Context, req *memoryv1.CreateGameRequest) *memoryv1.Game {
	m.t.Helper()
	return must(m.CreateGame(ctx, req))(m.t).GetGame()
}

// duel starts a small game between two players.
func (m table) duel(first, second player, change ...func(*matchv1.MatchOptions)) string {
	m.t.Helper()
	options := seats(match.Me(), invited(second))
	for _, change := range change {
		change(options)
	}
	id := m.create(first, smallDeal(options)).GetId()
	must(m.JoinGame(second, &memoryv1.JoinGameRequest{Id: id}))(m.t)
	return id
}

func (m table) get(ctx context.Context, id string) *memoryv1.Game {
	m.t.Helper()
	return must(m.GetGame(ctx, &memoryv1.GetGameRequest{Id: id}))(m.t).GetGame()
}

func (m table) tryGet(ctx context.Context, id string) error {
	return failure(m.GetGame(ctx, &memoryv1.GetGameRequest{Id: id}))
}

func (m table) tryFlip(ctx context.Context, id string, index int32) error {
	return failure(m.Flip(ctx, &memoryv1.FlipRequest{Id: id, Index: &index}))
}

func (m table) flip(ctx context.Context, id string, indexes ...int32) (game *memoryv1.Game) {
	m.t.Helper()
	for _, index := range indexes {
		game = must(m.Flip(ctx, &memoryv1.FlipRequest{Id: id, Index: &index}))(m.t).GetGame()
	}
	return game
}

func (m table) resign(ctx context.Context, id string) *memoryv1.Game {
	m.t.Helper()
	return must(m.ResignGame(ctx, &memoryv1.ResignGameRequest{Id: id}))(m.t).GetGame()
}

func (m table) delete(ctx context.Context, id string) {
	m.t.Helper()
	must(m.DeleteGame(ctx, &memoryv1.DeleteGameRequest{Id: id}))(m.t)
}

func (m table) list(ctx context.Context, req *memoryv1.ListGamesRequest) (ids []string) {
	m.t.Helper()
	for _, game := range must(m.ListGames(ctx, req))(m.t).GetGames() {
		ids = append(ids, game.GetId())
	}
	return ids
}

// await watches a game until a view satisfies done.
func (m table) await(ctx context.Context, id string, done func(*memoryv1.Game) bool) *memoryv1.Game {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	stream := must(m.WatchGame(ctx, &memoryv1.WatchGameRequest{Id: id}))(m.t)
	for {
		if game := must(stream.Recv())(m.t).GetGame(); done(game) {
			return game
		}
	}
}

func (m table) awaitEnd(ctx context.Context, id string) *memoryv1.Game {
	m.t.Helper()
	return m.await(ctx, id, func(game *memoryv1.Game) bool { return game.GetState() == finished })
}

func cardValues(game *memoryv1.Game) (values []int32) {
	for _, card := range game.GetCards() {
		values = append(values, card.GetValue())
	}
	return values
}

// race runs n calls at once, and counts their reasons; "" is success.
func race(n int, call func(i int) error) map[string]int {
	errs := make([]error, n)
	var racers sync.WaitGroup
	for i := range n {
		racers.Go(func() { errs[i] = call(i) })
	}
	racers.Wait()
	reasons := map[string]int{}
	for _, err := range errs {
		if reason := client.Reason(err); reason != "" || err == nil {
			reasons[reason]++
		} else {
			reasons[err.Error()]++
		}
	}
	return reasons
}

// replica starts a second process on the same data.
func replica(t *testing.T, sys *systemtest.System, clock *clock) *systemtest.System {
	return systemtest.Start(t, systemtest.On(sys.Settings.Store()), clock.install)
}
