package parlortest_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/connect4"
	"github.com/parlor/parlor/engine/mastermind"
	"github.com/parlor/parlor/engine/memory"
	"github.com/parlor/parlor/engine/sudoku"
	"github.com/parlor/parlor/parlortest"
	connect4aiv1 "github.com/parlor/parlor/proto/parlor/connect4ai/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
	sudokuv1 "github.com/parlor/parlor/proto/parlor/sudoku/v1"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

func TestFlagsAndTheClockReachTheServer(t *testing.T) {
	clock := func() time.Time { return time.Date(2031, time.March, 4, 5, 0, 0, 0, time.UTC) }
	server := parlortest.Start(t, parlortest.WithClock(clock), parlortest.WithFlags("--no-guests"))
	games := memoryv1.NewMemoryServiceClient(server.Dial(client.WithToken(server.BackendToken("site"))))
	daily := must(games.CreateGame(client.AsPlayer(t.Context(), "ann"), &memoryv1.CreateGameRequest{Daily: "today"}))(t)
	assert.Equal(t, "2031-03-04", daily.GetGame().GetMatch().GetDaily())

	reply, err := http.Post(server.URL()+"/v1/players:createGuest", "application/json", strings.NewReader("{}"))
	require.NoError(t, err)
	defer reply.Body.Close()
	assert.Equal(t, http.StatusForbidden, reply.StatusCode)
}

func TestASeedGivesTheSameInAnEngineAsOnAServer(t *testing.T) {
	server, seed := parlortest.Start(t), new(int64(7))
	conn, ctx := server.Dial(client.WithToken(server.BackendToken("site"))), client.AsPlayer(t.Context(), "ann")

	puzzle := must(sudokuv1.NewSudokuServiceClient(conn).CreateGame(ctx, &sudokuv1.CreateGameRequest{Seed: seed}))(t).GetGame()
	for cell, digit := range must(sudoku.Generate(ctx, "", *seed))(t).Problem {
		assert.EqualValues(t, digit, puzzle.GetProblem()[cell])
	}

	codes := mastermindv1.NewMastermindServiceClient(conn)
	id := must(codes.CreateGame(ctx, &mastermindv1.CreateGameRequest{Seed: seed}))(t).GetGame().GetId()
	secret := must(codes.ResignGame(ctx, &mastermindv1.ResignGameRequest{Id: id}))(t).GetGame().GetSecret()
	for peg, color := range must(mastermind.Deal(mastermind.Settings{}, *seed))(t) {
		assert.EqualValues(t, color, secret[peg])
	}

	cards := memoryv1.NewMemoryServiceClient(conn)
	id = must(cards.CreateGame(ctx, &memoryv1.CreateGameRequest{Seed: seed}))(t).GetGame().GetId()
	for index, card := range must(cards.ResignGame(ctx, &memoryv1.ResignGameRequest{Id: id}))(t).GetGame().GetCards() {
		assert.EqualValues(t, card.GetValue(), must(must(memory.NewGame(memory.Settings{}, *seed))(t).Flip(index))(t))
	}

	for seed := range int64(5) {
		move := must(connect4aiv1.NewConnect4AIServiceClient(conn).ChooseMove(ctx, &connect4aiv1.ChooseMoveRequest{Level: 1, Seed: &seed}))(t)
		assert.EqualValues(t, move.GetColumn(), must(connect4.NewSolver(0).BotMove(ctx, must(connect4.NewGame(0, 0))(t), engine.Beginner, seed))(t))
	}
}
