//go:build compose

package compose

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

// must(call())(t) returns the call's reply, and ends the test if it failed.
func must[T any](reply T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		require.NoError(tb, err)
		return reply
	}
}

func (s stack) guest() context.Context {
	guest := must(playersv1.NewPlayersServiceClient(s.rest).CreateGuest(s.Context(), &playersv1.CreateGuestRequest{}))(s)
	return client.AsBearer(s.Context(), guest.GetToken())
}

// playOut plays a game to its end: at random, except in Sudoku, where that would take for ever.
func (s stack) playOut(ctx context.Context, driver autoplay.Driver, view gameclient.View) gameclient.View {
	if game, ok := view.(*sudokuv1.Game); ok {
		var puzzle []byte
		for _, digit := range game.GetProblem() {
			puzzle = append(puzzle, '0'+byte(digit))
		}
		solved := must(sudokuv1.NewSudokuServiceClient(s.rest).Solve(ctx, &sudokuv1.SolveRequest{Puzzles: []string{string(puzzle)}}))(s)
		for index, character := range solved.GetResults()[0].GetAnswer() {
			if digit := character - '0'; game.GetSolution()[index] != digit {
				view = must(driver.Play(ctx, game.GetId(), "", autoplay.Move{int32(index), digit}))(s)
			}
		}
		return view
	}
	random := rand.New(rand.NewPCG(1, 2))
	for view.GetState() == matchv1.State_STATE_ACTIVE {
		view = must(driver.Play(ctx, view.GetId(), "", driver.Choose(view, random)))(s)
	}
	return view
}

func TestEveryGameOutlastsDownAndUpAndIsPlayedToItsEnd(t *testing.T) {
	s := up(t)
	ann, drivers, random := s.guest(), autoplay.Drivers(s.rest), rand.New(rand.NewPCG(1, 2))
	var games []gameclient.View
	for _, driver := range drivers {
		game := must(driver.Create(ann, ""))(t)
		games = append(games, must(driver.Play(ann, game.GetId(), "", driver.Choose(game, random)))(t))
	}

	s.compose("down")
	require.Empty(t, s.running())
	s.scale()

	for i, driver := range drivers {
		game := must(driver.Get(ann, games[i].GetId()))(t)
		assert.Equal(t, games[i].GetVersion(), game.GetVersion(), driver.Name)
		assert.True(t, proto.Equal(games[i].GetMatch(), game.GetMatch()), driver.Name)
		assert.Equal(t, matchv1.Ending_ENDING_PLAYED, s.playOut(ann, driver, game).GetMatch().GetOutcome().GetEnding(), driver.Name)
	}
	s.await("the four results to reach players", func() bool {
		history := must(playersv1.NewPlayersServiceClient(s.rest).ListHistory(ann, &playersv1.ListHistoryRequest{Id: "me"}))(t)
		return len(history.GetEntries()) == len(drivers)
	})
}

func TestAnotherContainerAndTheHostCallOverGRPC(t *testing.T) {
	s := up(t)
	created, ann := strings.Fields(s.caller()), s.user()
	require.Len(t, created, 8)
	for i, driver := range autoplay.Drivers(s.rest) {
		id := created[2*i+1]
		assert.Equal(t, "ann", must(driver.Get(ann, id))(t).GetMatch().GetSeats()[0].GetUser(), driver.Name)

		conn := must(client.Dial(s.docker("port", s.replicas(driver.Name)[0], "50051")))(t)
		defer conn.Close()
		assert.Equal(t, id, must(autoplay.Drivers(conn)[i].Get(ann, id))(t).GetId())
	}
}

func TestWithMemoryAwayOnlyItsRoutesFail(t *testing.T) {
	s := up(t)
	ann, memory := s.guest(), s.replicas("memory")[0]
	for fault, cause := range map[string]func() (mend func()){
		"stopped": func() func() {
			s.docker("stop", memory)
			return func() { s.docker("start", memory) }
		},
		"cut off": func() func() { return s.cutOff("memory", memory) },
	} {
		mend := cause()
		for _, call := range []string{"first", "second"} {
			start := time.Now()
			_, err := autoplay.New(catalog.Memory, s.rest).Create(ann, "")
			t.Logf("%s: the %s call is refused in %v", fault, call, time.Since(start).Round(time.Millisecond))
			assert.Equal(t, "SERVICE_UNAVAILABLE", client.Reason(err), fault)
		}
		_, err := autoplay.New(catalog.Connect4, s.rest).Create(ann, "")
		assert.NoError(t, err, fault)
		_, readiness := get(string(s.rest) + "/readyz")
		assert.Contains(t, readiness, `"memory":false`, fault)

		mend()
		s.await("memory to answer again", func() bool {
			_, err := autoplay.New(catalog.Memory, s.rest).Create(ann, "")
			return err == nil
		})
	}
}
