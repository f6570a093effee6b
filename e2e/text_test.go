package e2e

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

// createRequest reads a game's CreateGameRequest from its JSON members.
func createRequest(t *testing.T, game gameclient.Client, fields string) proto.Message {
	request := gameclient.Blank(game.Method("CreateGame").Input())
	require.NoError(t, protojson.Unmarshal([]byte("{"+fields+"}"), request))
	return request
}

// shortGames are settings under which random moves soon end a game.
var shortGames = map[catalog.Game]string{
	catalog.Mastermind: `"pegs":3,"colors":4`,
	catalog.Memory:     `"rows":2,"columns":3,"revealDelay":"0s"`,
	catalog.Connect4:   `"preset":"PRESET_SMALL","bot":{"level":"LEVEL_BEGINNER"}`,
	catalog.Sudoku:     `"text":".23456789456789123789123456234567891567891234891234567345678912678912345912345678"`,
}

func TestEveryGameIsPlayedInTextAndGraded(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ann := guest(t, conn, "Ann")
		for kind, settings := range repeatablyGradedGames() {
			// Each game has a generator of its own, so that its moves do not depend on the map's order.
			game, random := gameclient.Client{Game: kind, Conn: conn}, rand.New(rand.NewPCG(1, 2))
			id := must(game.Create(ann, createRequest(t, game, settings+`,"seed":1`), ""))(t).GetId()
			view, seen, err := game.Observe(ann, id)
			require.NoError(t, err)
			assert.Contains(t, seen.GetRules(), kind.Title)
			assert.NotEmpty(t, seen.GetCompact())
			_, _, err = game.Play(ann, id, "", seen.GetLegalMoves()[0]+" or "+seen.GetLegalMoves()[1])
			assertRefused(t, err, codes.InvalidArgument, "MOVE_AMBIGUOUS")

			var played, graded []string
			for view.GetState() == active {
				require.True(t, seen.GetYourTurn())
				move := seen.GetLegalMoves()[random.IntN(len(seen.GetLegalMoves()))]
				view, seen, err = game.Play(ann, id, "", "Let me think.\nFinal Answer: "+move)
				require.NoError(t, err)
				played = append(played, move)
			}
			assert.Contains(t, seen.GetText(), "Game over")
			assert.Empty(t, seen.GetLegalMoves())

			regret := 0.0
			for _, grade := range must(game.Grades(ann, id))(t) {
				if grade.GetSeat() == 0 {
					graded, regret = append(graded, grade.GetMove()), regret+grade.GetRegret()
					assert.NotEmpty(t, grade.GetBestMove(), kind.Name)
				}
			}
			assert.Equal(t, played, graded, kind.Name)
			assert.Positive(t, regret, kind.Name)
		}
	})
}

func TestAMoveInTextIsMadeOnceAndWaitsForAReveal(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	ann, game := guest(t, sys.Conn, "Ann"), gameclient.Client{Game: catalog.Memory, Conn: sys.Conn}
	deal := smallDeal(nil)
	deal.RevealDelay = durationpb.New(200 * time.Millisecond)
	id := must(game.Create(ann, deal, ""))(t).GetId()
	for i, step := range []struct{ requestID, move, want string }{
		{"a", "0", "Card 0 is face up"}, {"a", "0", "Card 0 is face up"}, {"b", "2", "a miss: card 0 showed"}, {"c", "1", "Card 1 is face up"},
	} {
		_, seen, err := game.Play(ann, id, step.requestID, step.move)
		require.NoError(t, err, i)
		assert.Contains(t, seen.GetText(), step.want)
	}
}

func TestASpectatorOfMemorySeesAMiss(t *testing.T) {
	t.Parallel()
	sys := systemtest.Start(t)
	m, ann, bob, eve := tableOn(t, sys.Conn), guest(t, sys.Conn, "Ann"), guest(t, sys.Conn, "Bob"), guest(t, sys.Conn, "Eve")
	alone := m.create(ann, smallDeal(&matchv1.MatchOptions{Seats: []*matchv1.SeatRequest{match.Me()}, SpectatorsAllowed: true})).GetId()
	for _, id := range []string{alone, m.duel(ann, bob, func(options *matchv1.MatchOptions) { options.SpectatorsAllowed = true })} {
		m.flip(ann, id, smallMiss[0])
		second := must(m.Flip(ann, &memoryv1.FlipRequest{Id: id, Index: &smallMiss[1]}))(t).GetValue()
		seen := must(m.ObserveGame(eve, &memoryv1.ObserveGameRequest{Id: id}))(t)
		require.Len(t, seen.GetGame().GetRecentFlips(), 2)
		assert.Equal(t, second, seen.GetGame().GetRecentFlips()[1].GetValue())
		assert.Contains(t, seen.GetObservation().GetText(), "Seat 0's turn was a miss")
		assert.Empty(t, seen.GetObservation().GetLegalMoves())
	}
}

func TestWatchGamesSaysWhenItHasCaughtUp(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		m, ann := tableOn(t, conn), guest(t, conn, "Ann")
		for games := range 3 {
			stream := must(m.WatchGames(ann, &memoryv1.WatchGamesRequest{MarkCaughtUp: true}))(t)
			for range games {
				assert.NotNil(t, must(stream.Recv())(t).GetGame())
			}
			mark := must(stream.Recv())(t)
			assert.True(t, mark.GetCaughtUp())
			assert.NotNil(t, mark.GetResumeTime())
			id := m.create(ann, smallDeal(nil)).GetId()
			assert.Equal(t, id, must(stream.Recv())(t).GetGame().GetId())
		}
	})
}
