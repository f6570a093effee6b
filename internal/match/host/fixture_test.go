package host

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/calendar"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/deletion"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/match/matchtest"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// patience is how long a test waits for background work. It is no measure of speed.
const patience = time.Minute

// toy is a Host of the toy game, with a clock that the test can put forward.
type toy struct {
	*Host[*matchtest.Create, *matchtest.Board, matchtest.View]
	t       *testing.T
	ahead   *atomic.Int64
	metrics *prometheus.Registry
}

func open(t *testing.T, location store.Location, rules matchtest.Rules, report func(context.Context, *matchv1.Result) error) toy {
	h := toy{t: t, ahead: new(atomic.Int64), metrics: prometheus.NewRegistry()}
	clock := func() time.Time { return time.Now().Add(time.Duration(h.ahead.Load())) }
	log := slog.New(slog.DiscardHandler)
	h.Host = must(Open(t.Context(), catalog.Memory, rules, Config{
		Store:     location,
		Schedule:  match.Schedule{Calendar: calendar.Calendar{Clock: clock}, KeepFinished: time.Hour, Reports: report != nil},
		Report:    report,
		Deletions: deletion.Follower{Log: func(context.Context, int64) ([]*playersv1.Deletion, error) { return nil, nil }, Logger: log},
		Log:       log,
		Metrics:   h.metrics,
	}))(t)
	t.Cleanup(func() { assert.NoError(t, h.Close()) })
	return h
}

// running starts the background work, until the test ends.
func (h toy) running() toy {
	var run sync.WaitGroup
	run.Go(func() { h.Run(h.t.Context()) })
	h.t.Cleanup(run.Wait)
	return h
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

func (h toy) as(name string) context.Context {
	return auth.NewContext(h.t.Context(), auth.Caller{Kind: auth.Backend, Realm: "site", User: name, Player: auth.PlayerID("site", name)})
}

// create starts a game of Ann's, by default against herself.
func (h toy) create(options *matchv1.MatchOptions) string {
	return must(h.Create(h.as("ann"), &matchtest.Create{RequestId: gamestore.NewID(), Match: options}))(h.t).ID
}

func (h toy) add(id string, n int) matchtest.View {
	h.t.Helper()
	return must(h.Move(h.as("ann"), &matchtest.Write{Id: id, RequestId: gamestore.NewID()}, matchtest.Add(n)))(h.t)
}

func (h toy) resign(id string) { must(h.Resign(h.as("ann"), &matchtest.Write{Id: id}))(h.t) }

func (h toy) exec(query string, args ...any) {
	must(h.games.DB.Exec(h.t.Context(), query, args...))(h.t)
}

func (h toy) count(table string) int {
	return must(store.Column[int](h.games.DB.QueryRow(h.t.Context(), "SELECT count(*) FROM "+table)))(h.t)
}

// await polls on the test's own goroutine, unlike require.Eventually, so done may use helpers that end
// the test when they fail, such as count and must.
func (h toy) await(what string, done func() bool) {
	h.t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		require.Less(h.t, time.Since(start), patience, what)
	}
}

func against(user string) *matchv1.MatchOptions {
	return &matchv1.MatchOptions{Seats: []*matchv1.SeatRequest{match.Me(), {Holder: &matchv1.SeatRequest_User{User: user}, Joined: true}}}
}
