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

// forTests sets a server's clock.
func forTests(settings *system.Settings) { settings.Calendar.Clock = now }

// startParlor runs a server of the test's own, on the tests' clock.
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
