package browser

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type point struct{ X, Y float64 }

// aim waits until a pointer could hit the element, and returns its middle.
func (b *tab) aim(selector string) point {
	b.t.Helper()
	return b.onScreen(await[point](b, `((element) => {
		if (!element?.checkVisibility()) return null;
		// A frame's contents move on the screen until it has been given their height.
		if (parent !== window && Math.abs(document.body.offsetHeight - innerHeight) > 1) return null;
		element.scrollIntoView({ block: "nearest" });
		const box = element.getBoundingClientRect();
		const [X, Y] = [box.x + box.width / 2, box.y + box.height / 2];
		return element.contains(document.elementFromPoint(X, Y)) && { X, Y };
	})($(%q))`, selector))
}

// guardAim makes pages ignore a click that misses the element aimed at. That happens when a reply from the server moves
// the element between the aim and the click. The selector and the miss are noted on the root element, where a frame's
// tab can see them too.
func (b *tab) guardAim() {
	b.t.Helper()
	b.onEveryPage(`for (const type of ["mousedown", "click"]) addEventListener(type, (event) => {
		const notes = document.documentElement.dataset;
		if (!notes.aimedAt || !event.isTrusted) return;
		if (document.querySelector(notes.aimedAt)?.contains(event.target)) {
			if (type === "click") delete notes.aimedAt;
			return;
		}
		event.preventDefault();
		event.stopImmediatePropagation();
		if (type === "click") notes.missed = "true";
	}, { capture: true })`)
}

// hit aims at an element and makes a gesture there, until the element has had its click.
func (b *tab) hit(selector string, gesture func(at point)) {
	b.t.Helper()
	const tries = 5
	for range tries {
		at := b.aim(selector)
		eval[bool](b, `(Object.assign(document.documentElement.dataset, { aimedAt: %q, missed: "" }), true)`, selector)
		gesture(at)
		// This is awaited because the click may have led to another page.
		if await[string](b, `document.documentElement?.dataset.aimedAt ? "missed" : "hit"`) == "hit" {
			return
		}
	}
	require.FailNow(b.t, "every click missed", "%d were aimed at %s", tries, selector)
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.hit(selector, func(at point) { perform(b, chromedp.MouseClickXY(at.X, at.Y)) })
}

func (b *tab) tap(selector string) {
	b.t.Helper()
	b.hit(selector, func(at point) {
		perform(b, chromedp.TapXY(at.X, at.Y))
		// A tap becomes a click a moment after the finger has lifted.
		await[bool](b, `!$("[data-aimed-at][data-missed='']")`)
	})
}

func (b *tab) drag(from, to string) {
	b.t.Helper()
	start, end := b.aim(from), b.aim(to)
	perform(b, chromedp.DragAndDropXY(start.X, start.Y, end.X, end.Y, 2))
}

func (b *tab) swipe(from, to string) {
	b.t.Helper()
	start, end := b.aim(from), b.aim(to)
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: start.X, Y: start.Y})
	touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: end.X, Y: end.Y})
	// A finger that lifts at speed is a fling, and Chromium spends the next tap on stopping it.
	time.Sleep(200 * time.Millisecond)
	touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: end.X + 1, Y: end.Y})
	touch(input.DispatchTouchEventTypeTouchEnd)
}

func TestAClickFollowsAButtonThatALateReplyHasMoved(t *testing.T) {
	slow(t)
	link := newLink(t)
	b := newTab(t, link.URL)
	b.open("/play/sudoku")
	b.paste(nearlyDone)
	b.start()
	release := link.hold(t, ":hint")
	b.press("h")

	var aimedAt []point
	b.hit("#resign", func(at point) {
		aimedAt = append(aimedAt, at)
		release()
		b.see("#more-hint")
		perform(b, chromedp.MouseClickXY(at.X, at.Y))
	})
	b.see("#confirm-yes")
	require.Len(t, aimedAt, 2)
	assert.Greater(t, aimedAt[1].Y, aimedAt[0].Y, "the hint pushed the button down")
}
