package browser

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
)

// Every server's and browser's clock runs from this noon, so no test meets midnight or depends on the real date.
// Its week spans two years, and so do the desk's calendar and the days that an editor plans.
var clockShift = time.Until(time.Date(2025, time.December, 30, 12, 0, 0, 0, time.UTC))

func now() time.Time { return time.Now().Add(clockShift) }

// forTests sets a server's clock, and lifts the limit on new guests, which a fast machine would reach.
func forTests(settings *system.Settings) {
	settings.Calendar.Clock, settings.GuestLimit = now, 0
}

// startParlor runs a server of the test's own.
func startParlor(t *testing.T, options ...systemtest.Option) *systemtest.System {
	t.Helper()
	return systemtest.Start(t, append([]systemtest.Option{forTests}, options...)...)
}

// onEveryPage runs a script before those of each page and frame that the tab goes on to load.
func (b *tab) onEveryPage(format string, args ...any) {
	b.t.Helper()
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf(format, args...)})
}

// The client reads the time only through Date.now.
func (b *tab) setClock() {
	b.t.Helper()
	b.onEveryPage("{ const real = Date.now; Date.now = () => real() + %d; }", clockShift.Milliseconds())
}

// seedGames makes the tab's codes, cards, puzzles and bots the same in every run. The client has no control for a seed,
// so one is added to its requests. A rated game or a daily puzzle would be refused, and a seeded one sets no records.
func (b *tab) seedGames() {
	b.t.Helper()
	b.onEveryPage(`{
		const real = fetch;
		window.fetch = (url, request) => {
			const creates = request?.method === "POST" && url.endsWith("/games");
			return real(url, creates ? { ...request, body: JSON.stringify({ ...JSON.parse(request.body), seed: 1 }) } : request);
		};
	}`)
}

// visitSeeded is visit for a test whose course depends on what is dealt.
func visitSeeded(t *testing.T, path string) *tab {
	t.Helper()
	b := newTab(t, server.URL())
	b.seedGames()
	b.open(path)
	return b
}
