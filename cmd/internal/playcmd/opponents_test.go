package playcmd

import (
	"regexp"
	"strings"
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
	transcript := make(chan string, 1)
	go func() {
		out, err := run(h.t, typed(entries...), h.args(line)...)
		assert.NoError(h.t, err, out)
		transcript <- out
	}()
	return func() string { return <-transcript }
}

// waitingGames returns those of the realm "club".
func (h house) waitingGames() []*connect4v1.Game {
	club := client.AsBearer(h.t.Context(), h.BackendToken("club"))
	listed, _ := connect4v1.NewConnect4ServiceClient(h.Conn).ListGames(club, &connect4v1.ListGamesRequest{State: matchv1.State_STATE_WAITING})
	return listed.GetGames()
}

func (h house) awaitWaitingGame() *connect4v1.Game {
	require.Eventually(h.t, func() bool { return len(h.waitingGames()) == 1 }, time.Minute, 20*time.Millisecond)
	return h.waitingGames()[0]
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
	assert.Empty(t, h.waitingGames())

	ann := h.start("connect4 --seek --bot-after 0s"+h.member("ann"), "4", "n")
	h.awaitWaitingGame()
	time.Sleep(time.Second) // so that the move is read during the offer
	assertInOrder(t, h.play("connect4 --seek"+h.member("bob"), "resign"), "plays column 4")
	assertInOrder(t, ann(), "type bot", "The game is on", "B (you) wins")
}

func TestFriendsMeetByAnOpenSeatAndPlayARematch(t *testing.T) {
	h := newHouse(t)
	for _, form := range []string{"ID:CODE", "http://localhost:3000/connect4/ID#invite=CODE"} {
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
