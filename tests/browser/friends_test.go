package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// accept opens the invite link on the host's page.
func (b *tab) accept(host *tab) {
	b.t.Helper()
	host.reach("waiting")
	b.expectLog(":join") // a page that has to be loaded again joins twice, is refused, and carries on
	b.open(strings.TrimPrefix(eval[string](host, `$("#invite-link").value`), b.site))
	b.reach("playing")
	host.reach("playing")
}

func (b *tab) rename(name string) {
	b.t.Helper()
	b.open("/profile")
	await[bool](b, `$("#name").value && ($("#name").focus(), $("#name").select(), true)`)
	b.press(name + kb.Enter)
	b.read("#player-name", name)
}

func TestTwoBrowsersPlayLiveAndNamesStayText(t *testing.T) {
	slow(t)
	const markup = `<img src=x onerror=alert(1)>"&amp;`
	host, friend := newTab(t, server.URL()), newTab(t, server.URL())
	host.rename(markup)
	seeAsText := func(selector string) {
		t.Helper()
		friend.read(selector, markup)
		assert.Zero(t, friend.count("main img"))
	}

	host.open("/play/connect4")
	host.click("#invite-friend")
	friend.accept(host)
	seeAsText("#status")
	seeAsText(".seat")
	friend.press("7")
	assert.Zero(t, friend.count(".disc"), "it is the host's turn")
	assert.Equal(t, 2, friend.count("#hint[hidden], #analysis[hidden]"), "people get no help against each other")
	for range 3 {
		host.clickColumns(3)
		friend.clickColumns(4)
	}
	host.clickColumns(3)
	host.read("#result-title", "You win!")
	seeAsText("#result-title")

	host.click("#play-again")
	host.reach("waiting")
	friend.read("#rematch", "A rematch is on offer.")
	friend.click("#play-again")
	friend.read("#status", "Your turn")
	host.reach("playing")
	assert.Equal(t, []string{"0", "1"}, eval[[]string](host, `$$(".seat-note").map((note) => note.textContent)`), "the score follows the players")
	friend.open("/")
	seeAsText("#your-turn")
	friend.reloadUntil("/history", ".tile")
	seeAsText(".tile")

	host.open("/play/sudoku?daily=today")
	host.giveUp()
	friend.reloadUntil("/leaderboard?game=sudoku", "tbody tr")
	seeAsText("tbody")
}

func TestFriendsSeeEachOthersGuessesAndCards(t *testing.T) {
	slow(t)
	host, friend := visitSeeded(t, "/play/mastermind"), newTab(t, server.URL())
	host.click("[value=flex]")
	host.choose("pegs", "8")
	host.choose("guesses", "2")
	host.click("[value=friend]")
	host.click("#start")
	friend.accept(host)
	host.press("12345678;")
	friend.read("#status", "Your turn")
	assert.Equal(t, []int{0, 1, 2, 3, 4, 5, 6, 7}, friend.pegs(nth("#rows", 0)))
	friend.press("12345678;")
	host.read("#result-title", "It’s a draw")

	host.open("/play/memory")
	host.click("[value=friend]")
	host.click("#start")
	friend.accept(host)
	host.clickCard(7)
	friend.see(nth("#cards", 7) + "[data-state=open] .face b")
	assert.Equal(t, host.text(nth("#cards", 7)+" b"), friend.text(nth("#cards", 7)+" b"))
	friend.giveUp()
	host.read("#result-title", "You win!")
}

func TestATurnAndAnInvitationAreNoticed(t *testing.T) {
	slow(t)
	host, friend := visit(t, "/play/connect4"), newTab(t, server.URL())
	host.choose("turn-limit", "86400s")
	host.click("#invite-friend")
	friend.accept(host)
	assert.Regexp(t, `^(23:5\d|24:00):`, host.figure("Turn ends in"))
	assert.NotContains(t, eval[string](friend, "document.title"), "Your turn")

	friend.click("#sound")
	eval[bool](friend, `(OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (window.chimed = true), true)`)
	host.clickColumns(1)
	await[bool](friend, `window.chimed && document.title.includes("Your turn")`)

	friend.giveUp()
	friend.open("/")
	friend.see("#today .tile")
	assert.Zero(t, friend.count("#your-turn .tile"))
	host.click("#play-again")
	friend.read("#your-turn", host.text("#player-name"))
	friend.read("#your-turn", " invites you")
	friend.click("#your-turn a")
	friend.click("#invitation .primary")
	host.reach("playing")
}
