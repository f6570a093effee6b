package playcmd

import (
	"context"
	"io"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

// friend is another user of the same server.
func (h house) friend() house { return house{h.System, h.t, h.t.TempDir()} }

// start plays in the background, and returns what waits for the transcript.
func (h house) start(line string, entries ...string) func() string {
	return h.startReading(line, typed(entries...))
}

func (h house) startReading(line string, in io.Reader) func() string {
	transcript := make(chan string, 1)
	go func() {
		out, err := run(h.t, in, h.args(line)...)
		assert.NoError(h.t, err, out)
		transcript <- out
	}()
	return func() string { return <-transcript }
}

// watchedInput notes when the command begins to read it.
type watchedInput struct {
	io.Reader
	reached atomic.Bool
}

func (w *watchedInput) Read(p []byte) (int, error) {
	w.reached.Store(true)
	return w.Reader.Read(p)
}

// club is the backend of the realm that member plays in.
func (h house) club() context.Context { return client.AsBearer(h.t.Context(), h.BackendToken("club")) }

func (h house) waitingGames(backend context.Context) ([]*connect4v1.Game, error) {
	listed, err := connect4v1.NewConnect4ServiceClient(h.Conn).ListGames(backend, &connect4v1.ListGamesRequest{State: matchv1.State_STATE_WAITING})
	return listed.GetGames(), err
}

func (h house) awaitWaitingGame() *connect4v1.Game {
	club := h.club()
	var waiting []*connect4v1.Game
	require.EventuallyWithT(h.t, func(c *assert.CollectT) {
		var err error
		waiting, err = h.waitingGames(club)
		require.NoError(c, err)
		require.Len(c, waiting, 1)
	}, time.Minute, 20*time.Millisecond)
	return waiting[0]
}

func (h house) member(user string) string {
	return " --player " + user + " --token " + h.BackendToken("club")
}

func TestTwoTerminalsSeekARatedGame(t *testing.T) {
	h := newHouse(t)
	for _, game := range []string{"connect4", "memory", "mastermind"} {
		ann := h.start(game+" --seek --rated --name Ann", "resign", "n")
		bob := h.friend().start(game+" --seek --rated --name Bob", "resign", "n")
		annSaw, bobSaw := ann(), bob()
		assertInOrder(t, annSaw, "against Bob, rated", "by resignation")
		assertInOrder(t, bobSaw, "against Ann, rated", "by resignation")
	}
}

func TestALoneSeekerTakesTheBotOrLeaves(t *testing.T) {
	h := newHouse(t)
	assertInOrder(t, h.play("connect4 --seek --rated --bot-after 0s --bot classic"+h.member("ann"), "bot", "4", "resign"),
		"type bot to play a bot", "The game is on: Connect 4", "against the classic bot", "R (the bot) plays")
	assert.NotContains(t, h.play("connect4 --seek --bot-after 0s"+h.member("ann"), "quit"), "The game is kept")
	waiting, err := h.waitingGames(h.club())
	require.NoError(t, err)
	assert.Empty(t, waiting)

	// The command reads a line only once it has taken the one before. So when it reaches Ann's second entry,
	// it has taken her move during the offer, and must keep it for the game.
	second := &watchedInput{Reader: typed("n")}
	ann := h.startReading("connect4 --seek --bot-after 0s"+h.member("ann"), io.MultiReader(typed("4"), second))
	require.Eventually(t, second.reached.Load, time.Minute, 20*time.Millisecond, "the move is never read during the offer")
	assertInOrder(t, h.play("connect4 --seek"+h.member("bob"), "resign"), "plays column 4")
	assertInOrder(t, ann(), "type bot", "The game is on", "B (you) wins")
}

func TestFriendsMeetByAnOpenSeatAndPlayARematch(t *testing.T) {
	h := newHouse(t)
	for _, form := range []string{
		"ID:CODE",
		"http://localhost:3000/connect4/ID#invite=CODE",
		"https://news.example.com/0f8fad5b-d9cb-469f-a165-70867728950e#parlor-connect4=ID&parlor-invite=CODE",
	} {
		ann := h.start("connect4 --open --turn-limit 1h"+h.member("ann"), "resign", "y", "n")
		game := h.awaitWaitingGame()
		invitation := strings.NewReplacer("ID", game.GetId(), "CODE", game.GetMatch().GetInviteCode())
		assertInOrder(t, h.play("connect4 --join "+invitation.Replace(form)+h.member("bob"), "y", "resign", "n"),
			"A move may take 1h", "R (you) wins", "B (you) to move", "R (your opponent) wins")
		assertInOrder(t, ann(), "--join "+invitation.Replace("ID:CODE"), "B (you) to move", "play again?", "R (you) wins")
	}
}

func TestAnInvitedPlayerAccepts(t *testing.T) {
	h := newHouse(t)
	_, err := run(t, typed(), h.args("connect4 --accept"+h.member("bob"))...)
	require.ErrorContains(t, err, "nobody has invited you")
	for _, invite := range []string{regexp.MustCompile(`--invite \w+`).FindString(err.Error()), "--invite-user bob"} {
		ann := h.start("connect4 --name Ann "+invite+h.member("ann"), "resign", "n")
		h.awaitWaitingGame()
		assertInOrder(t, h.play("connect4 --accept"+h.member("bob"), "n"), "against Ann", "R (you) wins")
		assertInOrder(t, ann(), "Waiting for your opponent to accept", "B (you) to move")
	}
}
