//go:build compose

package compose

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/catalog"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

const (
	movesChosen  = `parlor_grpc_calls_total{code="OK",method=".*/ChooseMove"}`
	analysesMade = `parlor_grpc_calls_total{code="OK",method=".*/Analyze"}`
)

// drop makes a game, and returns the reply to its first move.
func (s stack) drop(ctx context.Context, create *connect4v1.CreateGameRequest) (*connect4v1.Game, error) {
	created, err := connect4v1.NewConnect4ServiceClient(s.rest).CreateGame(ctx, create)
	if err != nil {
		return nil, err
	}
	view, err := autoplay.New(catalog.Connect4, s.rest).Play(ctx, created.GetGame().GetId(), "", autoplay.Move{1})
	game, _ := view.(*connect4v1.Game)
	return game, err
}

var againstBeginner = &connect4v1.CreateGameRequest{Bot: &matchv1.Bot{Level: matchv1.Level_LEVEL_BEGINNER}}

// keepAIBusy calls the AI by both of its callers, connect4 and the gateway, until stop or a failure.
func (s stack) keepAIBusy() (stop func() (rounds int)) {
	ann, rounds := s.guest(), 0
	var stopping atomic.Bool
	var calling sync.WaitGroup
	calling.Go(func() {
		for ; !stopping.Load(); rounds++ {
			game, err := s.drop(ann, againstBeginner)
			if !assert.NoError(s, err) || !assert.Len(s, game.GetMoves(), 2) {
				return
			}
			_, err = connect4aiv1.NewConnect4AIServiceClient(s.rest).Analyze(ann, &connect4aiv1.AnalyzeRequest{Columns: new(int32(4)), Rows: new(int32(4))})
			if !assert.NoError(s, err) {
				return
			}
			time.Sleep(20 * time.Millisecond)
		}
	})
	return func() int {
		stopping.Store(true)
		calling.Wait()
		return rounds
	}
}

func TestNewReplicasGetWorkAndNoCallFails(t *testing.T) {
	s := up(t)
	before := s.running()
	stop := s.keepAIBusy()
	defer func() { t.Logf("%d rounds of a move and an analysis", stop()) }()

	var scaling sync.WaitGroup
	defer scaling.Wait()
	scaling.Go(func() {
		_, err := execute(slices.Concat(shared.compose, []string{"up", "--detach", "--scale", ai + "=3"})...)
		assert.NoError(t, err)
	})
	s.await("three replicas", func() bool { return len(s.replicas(ai)) == 3 })
	for _, replica := range s.replicas(ai) {
		moves, analyses := s.gauge(replica, movesChosen), s.gauge(replica, analysesMade)
		s.await("a replica to have work from both callers", func() bool { return moves() > 0 && analyses() > 0 })
		if !slices.Contains(before, replica) {
			started := must(time.Parse(time.RFC3339Nano, s.inspect(replica, "{{.State.StartedAt}}")))(t)
			t.Logf("a new replica had work within %v of its start", time.Since(started).Round(100*time.Millisecond))
		}
	}
	scaling.Wait()
	assert.Subset(t, s.running(), before, "scaling replaces no container")

	s.scale()
	assert.Len(t, s.replicas(ai), 1)
}

func TestAMoveOutlivesTheReplicaThatSearchesForIt(t *testing.T) {
	s := up(t)
	ann := s.guest()
	// On a busy machine the kill may come after the search, or the call stop waiting for the second one.
	for range 5 {
		if s.killInMidSearch(ann) {
			return
		}
	}
	t.Fatal("no search was taken over within its call")
}

// killInMidSearch reports whether the other replica took the search over, and the call had its move.
func (s stack) killInMidSearch(ctx context.Context) bool {
	s.scale(ai + "=2")
	replicas := s.replicas(ai)
	var searches, moves [2]gauge
	for i, replica := range replicas {
		searches[i], moves[i] = s.gauge(replica, "parlor_searches_running"), s.gauge(replica, movesChosen)
	}
	before := [2]float64{moves[0](), moves[1]()}

	var (
		game   *connect4v1.Game
		err    error
		moving sync.WaitGroup
	)
	moving.Go(func() {
		// No opening on this board is solved in time, so the search lasts until its limit.
		game, err = s.drop(ctx, &connect4v1.CreateGameRequest{
			Columns: new(int32(9)), Rows: new(int32(7)), Bot: &matchv1.Bot{Level: matchv1.Level_LEVEL_PERFECT},
		})
	})
	var victim int
	s.await("a search", func() bool {
		victim = slices.IndexFunc(searches[:], func(running gauge) bool { return running() > 0 })
		return victim >= 0
	})
	s.docker("kill", replicas[victim])
	moving.Wait()
	require.NoError(s, err)
	s.awaitBot(ctx, game)
	return len(game.GetMoves()) == 2 && moves[1-victim]() > before[1-victim]
}

func (s stack) awaitBot(ctx context.Context, game *connect4v1.Game) {
	s.await("the bot's move", func() bool {
		view, err := autoplay.New(catalog.Connect4, s.rest).Get(ctx, game.GetId())
		return err == nil && len(view.(*connect4v1.Game).GetMoves()) == 2
	})
}

func TestTheBotAnswersOnceAnAIReturns(t *testing.T) {
	s := up(t)
	ann := s.guest()
	s.compose("stop", ai)
	game := must(s.drop(ann, againstBeginner))(t)
	require.Equal(t, []int32{1}, game.GetMoves())
	require.Equal(t, int32(1), game.GetMatch().GetTurnSeat())

	connect4 := s.replicas("connect4")[0]
	s.docker("kill", connect4)
	s.docker("start", connect4)
	s.awaitHealth()
	s.compose("start", ai)
	s.awaitBot(ann, game)
}

// BenchmarkScaling gives the same positions to one fresh replica and to three, at half a core each.
func BenchmarkScaling(b *testing.B) {
	s := up(b)
	rate := func(replicas int) float64 {
		s.compose("rm", "--stop", "--force", ai)
		s.scale(ai + "=" + strconv.Itoa(replicas))
		s.docker(append([]string{"update", "--cpus", "0.5"}, s.replicas(ai)...)...)
		return must(strconv.ParseFloat(s.caller("-analyses", "2000", "-callers", strconv.Itoa(6*replicas)), 64))(b)
	}
	defer s.compose("rm", "--stop", "--force", ai)
	var one, three float64
	for b.Loop() {
		one, three = one+rate(1), three+rate(3)
	}
	b.ReportMetric(one/float64(b.N), "analyses/s-of-one")
	b.ReportMetric(three/float64(b.N), "analyses/s-of-three")
	b.ReportMetric(three/one, "ratio")
}
