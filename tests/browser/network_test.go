package browser

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMoveShowsBeforeTheServerHearsOfIt(t *testing.T) {
	slow(t)
	link := newLink(t)
	b := newTab(t, link.URL)
	b.seedGames()
	for _, game := range []struct {
		name, verb, shown string
		move              func()
	}{
		{"mastermind", ":guess", "#rows > :first-child:not(.current) .peg", func() { b.clickGuess([]int{0, 1, 2, 3}) }},
		{"memory", ":flip", "[data-state=open]", func() { b.clickCard(0) }},
		{"connect4", ":drop", ".disc", func() { b.clickColumns(4) }},
		{"sudoku", ":place", "#grid .entered", func() { b.click(nth("#keypad", 0)) }},
	} {
		b.open("/play/" + game.name)
		b.start()
		release := link.hold(t, game.verb)
		game.move()
		assert.Positive(t, b.count("#table:not([data-settled]) "+game.shown), game.name)
		release()
		b.see("#table[data-settled]")
		assert.Equal(t, 1, link.requests(game.verb), game.name)
	}
}

func TestARetriedRequestIsAppliedOnce(t *testing.T) {
	t.Parallel()
	link := newLink(t)
	b := newTab(t, link.URL)
	b.expectLog("status of 502")
	b.open("/play/connect4")
	b.reach("setup")
	await[bool](b, `$("#player-name").textContent !== "Guest"`)

	link.loseReply(":drop")
	b.clickColumns(4, 5)
	b.reach("playing")
	assert.Equal(t, 3, link.requests(":drop"))
	assert.Zero(t, b.count("#toasts *"))

	b.reload()
	b.reach("playing")
	assert.Equal(t, 2, b.count(".disc"))
}

func TestAGameOutlivesARestartOfTheServer(t *testing.T) {
	t.Parallel()
	own := startParlor(t)
	host, friend := newTab(t, own.URL()), newTab(t, own.URL())
	for _, b := range []*tab{host, friend} {
		b.expectLog("net::ERR_")
		b.expectLog("status of 503")
	}
	host.open("/play/connect4")
	host.click("#invite-friend")
	friend.accept(host)
	host.clickColumns(1)
	friend.clickColumns(2)
	host.read("#status", "Your turn")

	require.NoError(t, own.Stop())
	host.clickColumns(1)
	host.see("#offline")
	assert.Equal(t, 3, host.count(".disc"))
	own.Restart()

	friend.clickColumns(2)
	host.clickColumns(1)
	friend.clickColumns(2)
	host.clickColumns(1)
	host.read("#result-title", "You win!")
	friend.read("#result-title", " wins")
	assert.Equal(t, 7, friend.count(".disc"))
	host.seeCount("#offline[hidden]", 1)
}

func TestPagesFollowAGameThatTheDatabaseTakesBack(t *testing.T) {
	slow(t)
	own := startParlor(t)
	db, err := sql.Open("sqlite", filepath.Join(own.Settings.Data, "connect4.db")+"?_pragma=busy_timeout(10000)")
	require.NoError(t, err)
	defer db.Close()
	link := newLinkTo(t, own.URL())
	host, friend := newTab(t, link.URL), newTab(t, link.URL)
	for _, b := range []*tab{host, friend} {
		b.expectLog("net::ERR_")
		b.expectLog("status of 502")
		b.expectLog("status of 503")
		b.expectLog("status of 409")
	}
	host.open("/play/connect4")
	host.click("#invite-friend")
	friend.accept(host)
	var revision, updated int64
	var data []byte
	require.NoError(t, db.QueryRow("SELECT revision, updated_at, data FROM games").Scan(&revision, &updated, &data))
	loseEveryMove := func() {
		_, err := db.Exec("UPDATE games SET revision = ?, updated_at = ?, data = ?", revision, updated, data)
		require.NoError(t, err)
	}
	host.clickColumns(1)
	friend.clickColumns(2)
	host.read("#status", "Your turn")

	// The host learns of the loss from a refused move, and the friend from GAME_WENT_BACK on their stream.
	// The move is made before the loss, since a stream that happened to tell of it first would make the move a legal one.
	release := link.hold(t, ":drop")
	host.clickColumns(3)
	loseEveryMove()
	release()
	host.seeCount(".disc", 0)
	host.clickColumns(4)
	friend.read("#toasts", "The server lost the latest moves.")
	friend.seeCount(".disc", 1)
	friend.clickColumns(5)
	host.seeCount(".disc", 2)

	// A stream that breaks with the failover is told nothing.
	require.NoError(t, own.Stop())
	loseEveryMove()
	own.Restart()
	host.seeCount(".disc", 0)
	friend.seeCount(".disc", 0)
	host.clickColumns(6)
	friend.seeCount(".disc", 1)
}

func TestALostGameAndALostGuestAreExplainedAndReplaced(t *testing.T) {
	slow(t)
	b := visit(t, "/play/memory")
	b.expectLog("status of 401")
	b.expectLog("status of 404")
	b.start()
	eval[bool](b, `((guest) => (localStorage["parlor.guest"] = JSON.stringify({ ...guest, token: "from another server" }), true))(
		JSON.parse(localStorage["parlor.guest"]))`)
	b.reload()
	b.read("#setup-error", "That game is not here")
	b.start()
}
