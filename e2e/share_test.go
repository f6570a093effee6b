package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/numbers"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

func TestAShareTextAgreesWithItsOutcome(t *testing.T) {
	t.Parallel()
	clock := newClock()
	clock.stop()
	sys := systemtest.Start(t, clock.install)
	ann, site := guest(t, sys.Conn, "Ann"), backend(t, sys, "site")
	share := func(game gameclient.View) string { return game.GetMatch().GetOutcome().GetShareText() }
	create := func(driver autoplay.Driver, options *matchv1.MatchOptions) string {
		return must(createSeated(ann, driver.Client, options))(t).GetId()
	}
	for _, driver := range autoplay.Drivers(sys.Conn) {
		if driver.Name != "connect4" {
			id := create(driver, seats(match.Me()))
			clock.skip(41900 * time.Millisecond)
			assert.Contains(t, share(must(driver.Resign(ann, id, ""))(t)), " 41s", driver.Name)
		}
		if driver.Name == "sudoku" {
			continue
		}
		options := seats(match.Me(), match.Me())
		assert.Regexp(t, `(Red|Player 2) won by resignation`, share(must(driver.Resign(ann, create(driver, options), ""))(t)))
		options.TurnLimit = durationpb.New(time.Second)
		id := create(driver, options)
		clock.skip(time.Minute)
		eventually(t, func() bool { game, err := driver.Get(ann, id); return err == nil && game.GetState() == finished })
		assert.Regexp(t, `(Red|Player 2) won on time`, share(must(driver.Get(ann, id))(t)))
	}

	discs, reader := connect4v1.NewConnect4ServiceClient(sys.Conn), deskOn(t, sys.Conn).user(site, "bob", "Bob")
	must(discs.SetDaily(site, &connect4v1.SetDailyRequest{Date: "today", Settings: &connect4v1.CreateGameRequest{Moves: []int32{1, 2, 1, 2, 1, 2}}}))(t)
	id := must(discs.CreateGame(reader, &connect4v1.CreateGameRequest{Daily: "today"}))(t).GetGame().GetId()
	clock.skip(41900 * time.Millisecond)
	assert.Contains(t, share(must(discs.Drop(reader, &connect4v1.DropRequest{Id: id, Column: new(int32(1))}))(t).GetGame()), "solved in 41s")

	codes := mastermindv1.NewMastermindServiceClient(sys.Conn)
	secret := codeTwins(0)[0]
	id = must(codes.CreateGame(ann, &mastermindv1.CreateGameRequest{
		Pegs: new(int32(8)), Colors: new(int32(12)), Seed: &secret.seed, Match: seats(match.Me(), match.Me()),
	}))(t).GetGame().GetId()
	must(codes.Hint(ann, &mastermindv1.HintRequest{Id: id}))(t)
	var duel *mastermindv1.Game
	for _, code := range [][]int32{make([]int32, 8), make([]int32, 8), numbers.Int32s(secret.secret)} {
		duel = must(codes.Guess(ann, &mastermindv1.GuessRequest{Id: id, Code: code}))(t).GetGame()
	}
	assert.Contains(t, share(duel), "\n3/10, 0s (guesses 2 to 1, hints 1 to 0)\n")
	assert.EqualValues(t, 2, duel.GetMatch().GetOutcome().GetStandings()[0].GetMoveCount())
}
