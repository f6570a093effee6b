package e2e

import (
	"context"
	"strconv"
	"testing"

	"github.com/parlor/parlor/internal/engine/mastermind"
	"github.com/parlor/parlor/internal/match"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// pegboard is Mastermind with short calls, and codes written as in "01ab".
type pegboard struct {
	mastermindv1.MastermindServiceClient
	t *testing.T
}

func pegboardOn(t *testing.T, conn conn) pegboard {
	return pegboard{mastermindv1.NewMastermindServiceClient(conn), t}
}

// seedOneSecret is what seed 1 gives on the medium preset.
const seedOneSecret = "5023"

func seedOne(mode mastermindv1.Mode, maxGuesses int32) *mastermindv1.CreateGameRequest {
	return &mastermindv1.CreateGameRequest{Seed: new(int64(1)), Mode: mode, MaxGuesses: &maxGuesses}
}

func pegsOf(text string) (code []int32) {
	for _, digit := range text {
		color, _ := strconv.ParseInt(string(digit), 16, 32)
		code = append(code, int32(color))
	}
	return code
}

func pegText(code []int32) string {
	colors := make(mastermind.Code, len(code))
	for peg, color := range code {
		colors[peg] = int(color)
	}
	return colors.String()
}

func (m pegboard) create(ctx context.Context, req *mastermindv1.CreateGameRequest) *mastermindv1.Game {
	m.t.Helper()
	return must(m.CreateGame(ctx, req))(m.t).GetGame()
}

// seat starts a game between two players, with hints.
func (m pegboard) seat(first, second player, req *mastermindv1.CreateGameRequest) string {
	m.t.Helper()
	req.Match = &matchv1.MatchOptions{Seats: []*matchv1.SeatRequest{match.Me(), invited(second)}, HintsAllowed: new(true)}
	id := m.create(first, req).GetId()
	must(m.JoinGame(second, &mastermindv1.JoinGameRequest{Id: id}))(m.t)
	return id
}

func (m pegboard) get(ctx context.Context, id string) *mastermindv1.Game {
	m.t.Helper()
	return must(m.GetGame(ctx, &mastermindv1.GetGameRequest{Id: id}))(m.t).GetGame()
}

func (m pegboard) tryGuess(ctx context.Context, id, code string) error {
	return failure(m.Guess(ctx, &mastermindv1.GuessRequest{Id: id, Code: pegsOf(code)}))
}

func (m pegboard) guess(ctx context.Context, id string, codes ...string) (game *mastermindv1.Game) {
	m.t.Helper()
	for _, code := range codes {
		game = must(m.Guess(ctx, &mastermindv1.GuessRequest{Id: id, Code: pegsOf(code)}))(m.t).GetGame()
	}
	return game
}

func (m pegboard) trySetSecret(ctx context.Context, id, code string) error {
	return failure(m.SetSecret(ctx, &mastermindv1.SetSecretRequest{Id: id, Code: pegsOf(code)}))
}

func (m pegboard) setSecret(ctx context.Context, id, code string) *mastermindv1.Game {
	m.t.Helper()
	return must(m.SetSecret(ctx, &mastermindv1.SetSecretRequest{Id: id, Code: pegsOf(code)}))(m.t).GetGame()
}

func (m pegboard) tryHint(ctx context.Context, id string) error {
	return failure(m.Hint(ctx, &mastermindv1.HintRequest{Id: id}))
}

func (m pegboard) resign(ctx context.Context, id string) *mastermindv1.Game {
	m.t.Helper()
	return must(m.ResignGame(ctx, &mastermindv1.ResignGameRequest{Id: id}))(m.t).GetGame()
}

func (m pegboard) awaitEnd(ctx context.Context, id string) *mastermindv1.Game {
	m.t.Helper()
	stream := must(m.WatchGame(ctx, &mastermindv1.WatchGameRequest{Id: id}))(m.t)
	for {
		if game := must(stream.Recv())(m.t).GetGame(); game.GetState() == finished {
			return game
		}
	}
}

// pegRows writes each guess as in "0123 XO--".
func pegRows(guesses []*mastermindv1.Guess) (rows []string) {
	for _, guess := range guesses {
		rows = append(rows, pegText(guess.GetCode())+" "+guess.GetPattern())
	}
	return rows
}

func pegScores(game *mastermindv1.Game) (scores []int32) {
	for _, standing := range game.GetMatch().GetOutcome().GetStandings() {
		scores = append(scores, standing.GetScore())
	}
	return scores
}
