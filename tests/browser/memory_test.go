package browser

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (b *tab) chooseGrid(rows, columns, reveal string) {
	b.t.Helper()
	b.click("[value=custom]")
	b.choose("rows", rows)
	b.choose("columns", columns)
	b.choose("reveal", reveal)
}

func (b *tab) clickCard(index int) {
	b.t.Helper()
	b.click(nth("#cards", index))
}

// clearCards plays with a perfect memory until the game ends. It learns the faces from what the page tells a
// screen reader, which stays for longer than a reveal.
func (b *tab) clearCards(columns int, flip func(index int)) {
	b.t.Helper()
	faces := map[int]string{}
	turn := func(index int) {
		flip(index)
		b.see("#table[data-settled]")
		said := fmt.Sprintf("Row %d, column %d: ", index/columns+1, index%columns+1)
		faces[index] = eval[string](b, `$$("#announcements p").findLast((p) => p.textContent.startsWith(%q))
			?.textContent.slice(%d) ?? ""`, said, len(said))
	}
	for {
		free := await[[]int](b, `$("[data-phase=result]") ? [] : $(".tablecard[aria-disabled=false]") &&
			$$(".tablecard").flatMap((card, index) => (card.dataset.state === "hidden" ? [index] : []))`)
		if len(free) == 0 {
			return
		}
		unseen := func(index int) bool { return faces[index] == "" }
		twinOf := func(card int) func(int) bool {
			return func(index int) bool { return index != card && !unseen(card) && faces[index] == faces[card] }
		}
		first := firstOf(free, func(index int) bool { return slices.ContainsFunc(free, twinOf(index)) }, unseen)
		turn(first)
		free = slices.DeleteFunc(free, func(index int) bool { return index == first })
		turn(firstOf(free, twinOf(first), unseen))
	}
}

// firstOf returns a card that meets the earliest wish that any card meets.
func firstOf(cards []int, wishes ...func(int) bool) int {
	for _, wish := range wishes {
		if at := slices.IndexFunc(cards, wish); at >= 0 {
			return cards[at]
		}
	}
	return cards[0]
}

func TestMemoryByMouse(t *testing.T) {
	t.Parallel()
	b := visitSeeded(t, "/play/memory")
	b.expectLog("status of 400")
	b.chooseGrid("3", "3", "0.5s")
	b.click("#start")
	b.read("#setup-error", "9 cards")

	b.choose("rows", "2")
	b.start()
	b.clearCards(3, func(index int) {
		assert.Zero(t, b.count("[data-state=hidden] .face svg"), "a card that is face down keeps no face in the page")
		assert.Equal(t, b.figure("Pairs left"), fmt.Sprint(3-b.count("[data-state=removed]")/2))
		b.clickCard(index)
	})
	b.read("#result", "3 pairs found in "+b.figure("Moves")+" moves.")

	b.click("#open-review")
	b.read("#review-summary", "A perfect memory needs 4.3 moves")
	b.click("#review-last")
	assert.Equal(t, 2, b.count("[data-state=matched]"))
	assert.Equal(t, 4, b.count("[data-state=removed]"))
}

func TestMemoryByKeyboardAgainstTheComputer(t *testing.T) {
	slow(t)
	b := visitSeeded(t, "/play/memory")
	b.prefer("light", "no-preference") // the cards turn as most players see them
	b.tabTo("[name=size]")
	b.press(kb.ArrowRight + kb.ArrowRight + kb.Tab + "2" + kb.Tab + "3" + kb.Tab + kb.ArrowUp + kb.Tab + kb.ArrowRight)
	b.tabTo("[name=first]")
	b.press(kb.ArrowDown)
	b.activate("#start")
	b.reach("playing")
	b.read(".seat:first-child", "Computer (medium)")

	b.clearCards(3, func(index int) {
		b.arrowTo(index, 3)
		b.press(" ")
	})
	b.read("#result", " to ")
	assert.Equal(t, "0", b.figure("Pairs left"))
}

func TestMemoryIsLockedDuringTheReveal(t *testing.T) {
	slow(t)
	link := newLink(t)
	b := newTab(t, link.URL)
	b.seedGames()
	b.open("/play/memory")
	b.chooseGrid("4", "4", "1s")
	b.start()

	release := link.hold(t, ":flip")
	for index := range 4 {
		b.clickCard(index)
	}
	assert.Equal(t, 2, b.count("[data-state=open]"), "two cards turn before the server has answered, and no more")

	// From here on, the page clicks a third card at every tick. The server would refuse a flip that came too soon.
	eval[int](b, `window.clicking = setInterval(() => $("#cards > :nth-child(9)").click())`)
	release()
	b.see("#cards > :nth-child(9)[data-state=open] .face b")
	assert.Equal(t, 3, link.requests(":flip"))
	assert.Equal(t, "1", b.figure("Moves"))
}

func TestMemoryHintPointsAtASeenPair(t *testing.T) {
	slow(t)
	b := visitSeeded(t, "/play/memory")
	b.expectLog("status of 409")
	b.chooseGrid("2", "2", "0.5s")
	b.start()
	b.click("#hint")
	b.see(".toast:not(.loading)")

	b.clickCard(0)
	b.clickCard(1)
	b.see("#table[data-settled] .tablecard[aria-disabled=false]")
	require.Zero(t, b.count("[data-state=removed]"), "in this deal they are a miss, which shows one card of each pair")
	b.clickCard(2)
	b.click("#hint")
	b.read("#advice", "You have seen its twin at row 1")
	b.click(".tablecard.marked")
	b.read("[data-figure='Pairs left']", "1")
}

func TestTwoPlayMemoryAtOneScreenWithNumbersOrPictures(t *testing.T) {
	slow(t)
	b := visitSeeded(t, "/play/memory")
	b.chooseGrid("2", "2", "0.5s")
	b.click("[value=screen]")
	b.start()
	b.read("#status", "Player 1 to move")
	b.clearCards(2, b.clickCard)
	b.read("#result-title", "Player ")

	const numberShare = `parseFloat(getComputedStyle($(".face b")).fontSize) / $(".face").offsetWidth`
	assert.Greater(t, eval[float64](b, numberShare), 0.5)
	b.click("#pictures")
	b.see(".face svg")

	b.open("/play/memory")
	b.seeCount("#pictures[aria-pressed=true], [value=screen]:checked, [value=custom]:checked", 3)
	b.seeCount(".tablecard", 4)
}
