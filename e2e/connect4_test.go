package e2e

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/match"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// connect4Player makes one player's calls, which must succeed unless they return an error.
type connect4Player struct {
	connect4v1.Connect4ServiceClient

	t   *testing.T
	ctx context.Context
}

func connect4Guest(t *testing.T, conn conn) connect4Player {
	return connect4Player{connect4v1.NewConnect4ServiceClient(conn), t, guest(t, conn, "Ann")}
}

func (p connect4Player) create(req *connect4v1.CreateGameRequest) *connect4v1.Game {
	p.t.Helper()
	return must(p.CreateGame(p.ctx, req))(p.t).GetGame()
}

func (p connect4Player) drop(game *connect4v1.Game, columns ...int32) *connect4v1.Game {
	p.t.Helper()
	for _, column := range columns {
		game = must(p.Drop(p.ctx, &connect4v1.DropRequest{Id: game.GetId(), Column: &column}))(p.t).GetGame()
	}
	return game
}

func (p connect4Player) tryDrop(game *connect4v1.Game, column int32) error {
	return failure(p.Drop(p.ctx, &connect4v1.DropRequest{Id: game.GetId(), Column: &column}))
}

func (p connect4Player) get(game *connect4v1.Game) *connect4v1.Game {
	p.t.Helper()
	return must(p.GetGame(p.ctx, &connect4v1.GetGameRequest{Id: game.GetId()}))(p.t).GetGame()
}

// playLeftmost finishes a game against a bot without any thought.
func (p connect4Player) playLeftmost(game *connect4v1.Game) *connect4v1.Game {
	p.t.Helper()
	for game.GetState() == active {
		game = p.drop(game, game.GetLegalColumns()[0])
	}
	return game
}

func connect4Standings(game *connect4v1.Game) (scoresAndMoves [][2]int32) {
	for _, standing := range game.GetMatch().GetOutcome().GetStandings() {
		scoresAndMoves = append(scoresAndMoves, [2]int32{standing.GetScore(), standing.GetMoveCount()})
	}
	return scoresAndMoves
}

func TestConnect4IsPlayedToEachEnding(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ann := connect4Guest(t, conn)

		game := ann.create(&connect4v1.CreateGameRequest{})
		assert.Equal(t, []int32{0, 1}, game.GetMatch().GetYourSeats())
		assert.Equal(t, []int32{1, 2, 3, 4, 5, 6, 7}, game.GetLegalColumns())
		game = ann.drop(game, 4, 4, 5, 5, 6, 6, 7)
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(game.GetMatch()))
		assert.Equal(t, []string{".......", ".......", ".......", ".......", "...RRR.", "...BBBB"}, game.GetGrid())
		assert.Equal(t, [][2]int32{{500 + 10*35, 4}, {0, 3}}, connect4Standings(game))
		assert.Empty(t, game.GetLegalColumns())
		require.Len(t, game.GetWinningCells(), 4)
		for i, cell := range game.GetWinningCells() {
			assert.Equal(t, [2]int32{4 + int32(i), 1}, [2]int32{cell.GetColumn(), cell.GetRow()})
		}
		assertRefused(t, ann.tryDrop(game, 1), codes.FailedPrecondition, "GAME_OVER")

		game = ann.drop(ann.create(&connect4v1.CreateGameRequest{Columns: new(int32(11))}), 1, 11, 2, 11, 1, 11, 2, 11)
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(game.GetMatch()))
		assert.Contains(t, game.GetMatch().GetOutcome().GetShareText(), "Parlor Connect 4 11x10\nRed won at move 8\n⚪")

		game = ann.create(&connect4v1.CreateGameRequest{Columns: new(int32(4))})
		game = ann.drop(game, 1, 2, 1, 2, 2, 1, 2, 1, 3, 4, 3, 4, 4, 3, 4, 3)
		assert.Equal(t, []matchv1.Verdict{draw, draw}, verdicts(game.GetMatch()))
		assert.Equal(t, [][2]int32{{250, 8}, {250, 8}}, connect4Standings(game))
		assert.Empty(t, game.GetWinningCells())

		game = ann.create(&connect4v1.CreateGameRequest{Bot: &matchv1.Bot{}})
		game = must(ann.ResignGame(ann.ctx, &connect4v1.ResignGameRequest{Id: game.GetId()}))(t).GetGame()
		assert.Equal(t, []matchv1.Verdict{loss, win}, verdicts(game.GetMatch()))
		assert.Equal(t, [][2]int32{{0, 0}, {500, 0}}, connect4Standings(game))
	})
}

func TestConnect4RefusesABadDropAndChangesNothing(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ann, bob := connect4Guest(t, conn), connect4Guest(t, conn)
		game := ann.create(&connect4v1.CreateGameRequest{Moves: []int32{4, 4, 4, 4, 4, 4}, Match: seats(match.Me(), match.OpenSeat())})
		assert.Empty(t, game.GetLegalColumns())
		join := &connect4v1.JoinGameRequest{Id: game.GetId(), InviteCode: game.GetMatch().GetInviteCode()}
		game = must(bob.JoinGame(bob.ctx, join))(t).GetGame()
		assert.Equal(t, []int32{1, 2, 3, 5, 6, 7}, game.GetLegalColumns())

		assertRefused(t, ann.tryDrop(game, 4), codes.FailedPrecondition, "COLUMN_FULL")
		for _, column := range []int32{-1, 0, 8, 13} {
			assertRefused(t, ann.tryDrop(game, column), codes.InvalidArgument, "COLUMN_OUT_OF_RANGE")
		}
		assertRefused(t, bob.tryDrop(game, 1), codes.FailedPrecondition, "NOT_YOUR_TURN")
		assertRefused(t, failure(ann.Hint(ann.ctx, &connect4v1.HintRequest{Id: game.GetId()})), codes.FailedPrecondition, "HINTS_OFF")
		require.ErrorContains(t, failure(ann.Drop(ann.ctx, &connect4v1.DropRequest{Id: game.GetId()})), "column")
		assert.Equal(t, game.GetVersion(), ann.get(game).GetVersion())

		assert.Equal(t, []int32{4, 4, 4, 4, 4, 4, 1, 2}, bob.drop(ann.drop(game, 1), 2).GetMoves())
	})
}

func TestConnect4BoardSettings(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		ann := connect4Guest(t, conn)
		large, grid := connect4v1.Preset_PRESET_LARGE, []string{".....", ".....", ".....", "..B.."}
		for req, want := range map[*connect4v1.CreateGameRequest][2]int32{
			{Columns: new(int32(9))}:                {9, 8},
			{Rows: new(int32(12))}:                  {7, 12},
			{Preset: large}:                         {9, 7},
			{Preset: large, Columns: new(int32(5))}: {5, 7},
			{Grid: grid}:                            {5, 4},
		} {
			game := ann.create(req)
			assert.Equal(t, want, [2]int32{game.GetColumns(), game.GetRows()}, req)
		}
		for req, reason := range map[*connect4v1.CreateGameRequest]string{
			{Columns: new(int32(12)), Rows: new(int32(10))}:  "SIZE_OUT_OF_RANGE",
			{Moves: []int32{1, 2, 1, 2, 1, 2, 1}}:            "POSITION_FINISHED",
			{Moves: []int32{1, 1, 1, 1, 1, 1, 1}}:            "COLUMN_FULL",
			{Grid: []string{"....", "....", "....", "R..."}}: "POSITION_IMPOSSIBLE",
			{Grid: grid, Preset: large}:                      "CONFLICTING_FIELDS",
			{Match: seats(match.Me())}:                       "INVALID_SEATS",
		} {
			assertRefused(t, failure(ann.CreateGame(ann.ctx, req)), codes.InvalidArgument, reason)
		}
	})
}

func TestConnect4BetweenTwoPeopleIsWatchedTimedAndRematched(t *testing.T) {
	clock := newClock()
	eachTransport(t, func(t *testing.T, conn conn) {
		ann, bob, spectator := connect4Guest(t, conn), connect4Guest(t, conn), connect4Guest(t, conn)
		options := seats(match.Me(), match.OpenSeat())
		options.SpectatorsAllowed, options.TurnLimit = true, durationpb.New(time.Hour)
		game := ann.create(&connect4v1.CreateGameRequest{Preset: connect4v1.Preset_PRESET_SMALL, Match: options})
		must(bob.JoinGame(bob.ctx, &connect4v1.JoinGameRequest{Id: game.GetId(), InviteCode: game.GetMatch().GetInviteCode()}))(t)
		assertRefused(t, spectator.tryDrop(game, 1), codes.PermissionDenied, "NOT_SEATED")

		views := must(spectator.WatchGame(spectator.ctx, &connect4v1.WatchGameRequest{Id: game.GetId()}))(t)
		assert.Empty(t, must(views.Recv())(t).GetGame().GetMoves())
		ann.drop(game, 3)
		assert.Equal(t, []int32{3}, must(views.Recv())(t).GetGame().GetMoves())
		clock.skip(2 * time.Hour)
		end := must(views.Recv())(t).GetGame().GetMatch()
		assert.Equal(t, matchv1.Ending_ENDING_TIMED_OUT, end.GetOutcome().GetEnding())
		assert.Equal(t, []matchv1.Verdict{win, loss}, verdicts(end))

		next := must(bob.RematchGame(bob.ctx, &connect4v1.RematchGameRequest{Id: game.GetId()}))(t).GetGame()
		assert.Equal(t, []int32{0}, next.GetMatch().GetYourSeats(), "the sides are swapped")
		assert.Equal(t, []string{".....", ".....", ".....", "....."}, next.GetGrid())
		declined := must(ann.DeclineGame(ann.ctx, &connect4v1.DeclineGameRequest{Id: next.GetId()}))(t).GetGame()
		assert.Equal(t, matchv1.Ending_ENDING_CANCELLED, declined.GetMatch().GetOutcome().GetEnding())

		must(ann.DeleteGame(ann.ctx, &connect4v1.DeleteGameRequest{Id: next.GetId()}))(t)
		assert.Len(t, must(ann.ListGames(ann.ctx, &connect4v1.ListGamesRequest{}))(t).GetGames(), 1)
		assert.Len(t, must(bob.ListGames(bob.ctx, &connect4v1.ListGamesRequest{}))(t).GetGames(), 2)
	}, clock.install)
}
