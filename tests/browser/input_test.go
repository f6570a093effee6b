package browser

import (
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

// choose picks from a menu, whose pop-up is beyond the reach of a headless mouse.
func (b *tab) choose(name, value string) {
	b.t.Helper()
	menu := fmt.Sprintf("select[name=%s]", name)
	b.see(menu)
	chosen := eval[string](b, `($(%[1]q).value = %[2]q, $(%[1]q).dispatchEvent(new Event("input", { bubbles: true })), $(%[1]q).value)`, menu, value)
	require.Equal(b.t, value, chosen)
}

// press sends one event a key, where chromedp.KeyEvent sends three. Only Space acts on its release.
func (b *tab) press(keys string) {
	b.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		call(b, input.DispatchKeyEvent, down)
		if key == ' ' {
			call(b, input.DispatchKeyEvent, up)
		}
	}
}

// clickAll clicks from within the page, with no pointer and no frame between the clicks. It is a cheap way through
// the moves that only lead up to what a test is about.
func (b *tab) clickAll(selectors []string) {
	b.t.Helper()
	eval[bool](b, `(%q.split("\n").forEach((selector) => $(selector).click()), true)`, strings.Join(selectors, "\n"))
}

func (b *tab) tabTo(selector string) {
	b.t.Helper()
	b.see(selector)
	for presses := 0; !eval[bool](b, "document.activeElement.matches(%q)", selector); presses++ {
		require.Less(b.t, presses, 50, "the Tab key does not reach %s", selector)
		b.press(kb.Tab)
	}
}

// activate presses a button by keyboard alone.
func (b *tab) activate(selector string) {
	b.t.Helper()
	b.tabTo(selector)
	b.press(kb.Enter)
}

// arrowTo moves the focus within a grid of buttons.
func (b *tab) arrowTo(index, columns int) {
	b.t.Helper()
	at := eval[int](b, "[...document.activeElement.parentNode.children].indexOf(document.activeElement)")
	steps := func(distance int, forward, back string) string {
		return strings.Repeat(forward, max(distance, 0)) + strings.Repeat(back, max(-distance, 0))
	}
	b.press(steps(index/columns-at/columns, kb.ArrowDown, kb.ArrowUp) + steps(index%columns-at%columns, kb.ArrowRight, kb.ArrowLeft))
}

// nth selects a container's child, counted from 0.
func nth(container string, index int) string {
	return fmt.Sprintf("%s > :nth-child(%d)", container, index+1)
}

func (b *tab) start() {
	b.t.Helper()
	b.click("#start")
	b.reach("playing")
}

func (b *tab) giveUp() {
	b.t.Helper()
	b.click("#resign")
	b.click("#confirm-yes")
	b.reach("result")
}
