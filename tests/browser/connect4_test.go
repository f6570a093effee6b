package browser

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func (b *tab) clickColumns(columns ...int) {
	b.t.Helper()
	for _, column := range columns {
		b.click(nth("#rack", column-1) + "[aria-disabled=false]")
	}
}

func TestConnect4ByMouse(t *testing.T) {
	t.Parallel()
	b := visit(t, "/play/connect4")
	b.reach("setup")
	assert.Zero(t, b.count("#computer:checked"), "the computer is off at first")

	b.clickColumns(1, 2, 2, 3, 3, 4, 3, 4, 4, 7, 4)
	b.read("#result-title", "Black wins")
	assert.Equal(t, 4, b.count(".winning-lines circle"))
	assert.Equal(t, 1, b.count(".winning-lines line[x1='0.5'][y1='5.5'][x2='3.5'][y2='2.5']"))

	b.click("#open-review")
	b.read("#review-position", "1 of 11")
	assert.Equal(t, 1, b.count(".disc"))
	b.click("#review-next")
	assert.Equal(t, 2, b.count(".disc"))
	b.click("#review-last")
	b.read("#review-comment", "11. Black, column 4")
	assert.Equal(t, 1, b.count(".winning-lines line"))
}

func TestConnect4ByKeyboard(t *testing.T) {
	slow(t)
	b := visit(t, "/play/connect4")
	b.tabTo("[name=size]")
	b.press(kb.End)
	b.activate("#start")
	b.reach("playing")
	b.press("0000000000")
	b.read("#toasts", "Column 10 is full.")
	b.press("=-=-=-")
	b.arrowTo(11, 12)
	b.press(kb.Enter)
	b.read("#result-title", "Red wins")
	b.activate("#play-again")
	b.reach("playing")
	assert.Zero(t, b.count(".disc"))
}

func TestConnect4AgainstTheComputer(t *testing.T) {
	slow(t)
	b := visitSeeded(t, "/play/connect4")
	b.choose("size", "5x4")
	b.click("#computer")
	b.choose("level", "LEVEL_PERFECT")
	b.choose("first", "them")
	b.start()
	b.read("#status", "Your turn")
	assert.Equal(t, 1, b.count(".disc[data-seat='0']"))

	b.click("#analysis")
	b.seeCount(".outcome", 5)
	b.read(".outcome", "Draw")

	// The board is a draw, so best play by both sides fills it.
	for discs := 3; discs <= 21; discs += 2 {
		b.click("#hint[aria-disabled=false]:not([aria-busy])")
		b.click(".column.marked")
		b.seeCount("[data-settled] .disc", min(discs, 20))
	}
	b.read("#result-title", "It’s a draw")
}

func TestConnect4ChangesItsOpponentAndSizeInMidGame(t *testing.T) {
	slow(t)
	link := newLink(t)
	b := newTab(t, link.URL)
	b.seedGames()
	b.open("/play/connect4")
	b.clickColumns(4, 4, 3)
	b.reach("playing")
	// The controls take the next change while the game that was replaced is still being deleted.
	replaced := eval[string](b, `new URLSearchParams(location.search).get("game")`)
	release := link.hold(t, replaced)
	b.click("#computer-now")
	b.read(".seat:last-child", "Computer")
	b.seeCount(".disc", 4)

	b.choose("size-now", "5x4")
	b.click("#confirm [value=no]")
	release()
	await[bool](b, `$("#size-now").value === "7x6"`)
	b.choose("size-now", "5x4")
	b.click("#confirm-yes")
	b.seeCount(".column", 5)
	assert.Zero(t, b.count(".disc"))

	// The analysis is a hint, and the same position's hint is then free.
	b.click("#analysis")
	b.seeCount(".outcome", 5)
	b.click("#hint")
	b.see(".column.marked")
	b.giveUp()
	assert.Equal(t, "1", b.text("#result [data-figure=Hints]"))
}

func TestConnect4KeepsScoreAndPlaysOnFromItsGraph(t *testing.T) {
	slow(t)
	b := visit(t, "/play/connect4")
	b.choose("size", "4x4")
	b.start()
	b.clickColumns(1, 2, 1, 2, 1, 2, 1)
	b.click("#play-again")
	b.reach("playing")
	b.clickColumns(1, 2, 1, 2, 1, 2, 3, 2)
	b.reach("result")
	b.reload()
	await[bool](b, `$$(".seat-note").map((note) => note.textContent).join() === "1,1"`)

	b.click("#open-review")
	b.see("#graph [data-step='7'] .red")
	b.click("#graph [data-step='5'] .lane")
	b.click("#play-on")
	b.reach("playing")
	assert.Equal(t, 6, b.count(".disc"))
	b.clickColumns(1)
	b.read("#result-title", "Black wins")
}

func TestConnect4sDailySaysWhenItsWinIsGone(t *testing.T) {
	slow(t)
	// A puzzle drawn at random might be lost outright after a wrong move, so a site chooses this one.
	p := newPublisher(t)
	p.callAsBackend(t, http.MethodPut, "/v1/connect4/dailies/"+p.day(-1), `{"moves": [4, 4, 5, 5]}`)
	b := p.show(t, `<parlor-game game="connect4" daily="`+p.day(-1)+`" token-url="/token"></parlor-game>`).inside("parlor-game")
	b.click("#begin")
	b.read("#status", "Win within 2 drops")

	b.click("#hint")
	b.see(".column.marked:is(:nth-child(3), :nth-child(6))")
	b.clickColumns(1)
	b.read("#status", "can no longer be forced")
	b.giveUp()
	b.click("#open-review")
	b.read(".review-step:first-child .bad", "Lost the win")

	b.click("#close-review")
	b.click("#play-again")
	b.reach("playing")
	assert.Equal(t, 4, b.count(".disc"))
}
