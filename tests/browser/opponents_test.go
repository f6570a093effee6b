package browser

import (
	"database/sql"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// seek presses "Play someone". Tests that share a server must seek different settings, or they would meet.
func (b *tab) seek() {
	b.t.Helper()
	b.click("#seek")
	b.see("#stop-seeking")
}

// inTurnOrder waits for two players to be in one game, whose seats are drawn.
func inTurnOrder(a, b *tab) (first, second *tab) {
	a.t.Helper()
	a.reach("playing")
	b.reach("playing")
	require.Equal(a.t, eval[string](a, "location.search"), eval[string](b, "location.search"))
	if eval[bool](a, `document.title.startsWith("●")`) {
		return a, b
	}
	return b, a
}

func TestTwoSeekersPlayARatedGameAndSeeTheirRatings(t *testing.T) {
	slow(t)
	own := startParlor(t)
	ann, bob := newTab(t, own.URL()), newTab(t, own.URL())
	ann.open("/ratings?game=connect4")
	ann.read("#content", "You have no rating")
	ann.click("#content .primary")
	ann.seek()
	bob.open("/play/connect4")
	bob.click("#seek")

	winner, loser := inTurnOrder(ann, bob)
	winner.read("#subtitle", "Rated game")
	assert.Regexp(t, `^[012]:\d\d$`, winner.figure("Turn ends in"))
	assert.Equal(t, 2, winner.count("#hint[hidden], #analysis[hidden]"))
	for range 3 {
		winner.clickColumns(1)
		loser.clickColumns(2)
	}
	winner.clickColumns(1)
	winner.read("#rivalry", "Rating 1741 (+241)")
	winner.read("#rivalry", "won 1, drawn 0, lost 0")
	loser.read("#rivalry", "Rating 1258 (−242)")

	loser.click("#rivalry a")
	loser.read("#my-rating .headline", "1258?after 1 rated game")
	loser.see(`.chart[aria-label$="from 1500 to 1258"]`)
	loser.read("#my-rank", "number 2 of 2")
	name := winner.text("#player-name")
	assert.Equal(t, "1"+name+"1741?1", loser.text("#ladder tr"))
	assert.Equal(t, name+"001", loser.text("#head-to-head tbody tr"))

	// Settled ratings this far apart are paired only after a wait, and one of the two then moves to the other's game.
	players, err := sql.Open("sqlite", filepath.Join(own.Settings.Data, "players.db")+"?_pragma=busy_timeout(10000)")
	require.NoError(t, err)
	defer players.Close()
	_, err = players.Exec("UPDATE ratings SET deviation = 45, rating = CASE WHEN rating > 1500 THEN 1700 ELSE 1350 END")
	require.NoError(t, err)
	loser.open("/play/connect4")
	loser.seek()
	winner.click("#seek-again")
	inTurnOrder(ann, bob)
}

func TestSeekersMeetInEveryGameForTwoButNotOneWhoHasLeft(t *testing.T) {
	slow(t)
	ann, bob := newTab(t, server.URL()), newTab(t, server.URL())
	for _, game := range []struct{ path, setting string }{{"/play/mastermind", "[value=easy]"}, {"/play/memory", "[value='3x4']"}} {
		ann.open(game.path)
		ann.click(game.setting)
		ann.seek()
		left := eval[string](ann, "location.pathname + location.search")
		ann.open("/history")
		ann.open(left)
		ann.read("#result-title", "The search has ended")

		bob.open(game.path)
		bob.click(game.setting)
		bob.seek()
		bob.click("#stop-seeking")
		bob.seek()
		ann.click("#seek-again")
		inTurnOrder(ann, bob)
	}
}

func TestASeekerIsOfferedABotWithTheSameSettings(t *testing.T) {
	slow(t)
	b := visit(t, "/play/connect4")
	b.choose("size", "5x4")
	b.seek()
	b.click("#take-bot")
	b.read("#seats", "Computer (medium)")
	b.clickColumns(3)
	b.seeCount(".disc", 2)
	assert.Equal(t, 5, b.count("#rack > button"))
	b.click("#new-game")
	b.seeCount("#unfinished .tile", 1)
}

func TestARatedInvitationHasATurnLimitAndExpires(t *testing.T) {
	slow(t)
	p := newPublisher(t)
	b := newTab(t, p.parlor.URL())
	b.open("/play/memory")
	b.click("[value=friend]")
	b.click("[name=rated]")
	assert.Equal(t, "120s", eval[string](b, `$("[name=turn-limit]").value`))
	b.click("#start")
	b.read("#terms", "Rated game. The invitation expires in 24 hours.")

	p.ahead.Add(int64(25 * time.Hour))
	b.reload()
	b.read("#result", "Invitation expiredNobody accepted it in time.")
	assert.Zero(t, b.count("#play-again"))
}
