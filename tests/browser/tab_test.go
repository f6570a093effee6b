package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const patience = time.Minute

// Chromium fails its requests, even on loopback, when a network interface comes or goes, as one does with every
// container that another test starts. The client retries its own calls, and a tab loads such a page again.
const networkChanged = "ERR_NETWORK_CHANGED"

// A tab is one player's browser. Whatever it logs to the console, a policy violation included, fails the test.
type tab struct {
	t    *testing.T
	ctx  context.Context
	site string
	// Inside a frame, outer is the tab of the page around it, and element selects the <parlor-game> there.
	outer   *tab
	element string

	mu       sync.Mutex
	logged   []string
	expected []string
	// halfLoaded is set when one of the page's assets was lost to networkChanged.
	halfLoaded atomic.Bool
}

// newTab must come after the test's own servers have started, so that the tab closes first and never finds them gone.
func newTab(t *testing.T, site string) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(sharedBrowser(t), chromedp.WithNewBrowserContext())
	b := &tab{t: t, ctx: ctx, site: site}
	require.NoError(t, chromedp.Do(ctx))
	// No test reads these events, which would describe every request, element and style sheet.
	call(b, network.Disable, cdp.Empty{})
	call(b, css.Disable, cdp.Empty{})
	call(b, dom.Disable, cdp.Empty{})
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			b.note(message)
		}
	})
	t.Cleanup(func() {
		closeTab()
		reading.Wait()
		assert.Empty(t, b.surprises(), "the browser's console")
	})
	b.setClock()
	b.guardAim()
	if *screenshots == "" {
		b.spareThePixels()
	}
	b.resize(desktop)
	b.prefer("light", "reduce")
	return b
}

// spareThePixels makes pages transparent. They are laid out and take input as ever, but nothing is rasterised,
// which without a GPU is much of a test's cost.
func (b *tab) spareThePixels() {
	b.t.Helper()
	b.onEveryPage(`document.adoptedStyleSheets = [new CSSStyleSheet()]; document.adoptedStyleSheets[0].replaceSync("html { opacity: 0 }")`)
}

// visit opens a page of the shared server as a new guest.
func visit(t *testing.T, path string) *tab {
	t.Helper()
	b := newTab(t, server.URL())
	b.open(path)
	return b
}

func (b *tab) note(message chromedp.ConsoleMessage) {
	if strings.Contains(message.Text, networkChanged) {
		b.halfLoaded.CompareAndSwap(false, strings.HasSuffix(message.URL, ".js") || strings.HasSuffix(message.URL, ".css"))
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.logged = append(b.logged, fmt.Sprintf("%s (%s:%d)", message, message.URL, message.Line+1))
}

// expectLog excuses the messages that hold this text: Chromium logs every request that fails.
func (b *tab) expectLog(text string) { b.expected = append(b.expected, text) }

func (b *tab) awaitLog(text string) {
	b.t.Helper()
	require.Eventually(b.t, func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		return strings.Contains(fmt.Sprint(b.logged), text)
	}, patience, 20*time.Millisecond, "the console never says %q", text)
}

func (b *tab) surprises() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.logged), func(message string) bool {
		return slices.ContainsFunc(b.expected, func(text string) bool { return strings.Contains(message, text) })
	})
}

func perform[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	require.NoError(b.t, err)
	return result
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	return perform(b, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

// script puts $ and $$ in an expression's scope.
func script(format string, args ...any) string {
	return "(($, $$) => (" + fmt.Sprintf(format, args...) + "))" +
		"((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)])"
}

func eval[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	return perform(b, evaluate[T](b, script(format, args...)))
}

// await returns an expression's value once it is truthy. It outlasts a navigation.
func await[T any](b *tab, format string, args ...any) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	expression := `new Promise(function look(resolve, _, pause = 10) {
		const value = ` + script(format, args...) + `;
		if (value || pause > 200) resolve(value || null); else setTimeout(look, pause, resolve, _, pause * 1.3);
	})`
	for {
		if b.halfLoaded.Swap(false) {
			b.reload()
		}
		value, err := chromedp.Run(ctx, evaluate[*T](b, expression))
		if err == nil && value != nil {
			return *value
		}
		if ctx.Err() != nil || errors.As(err, new(*chromedp.ExceptionError)) {
			require.FailNow(b.t, "waited in vain", "for %s: %v\nThe page says:\n%s",
				fmt.Sprintf(format, args...), err, eval[string](b, "document.body.innerText"))
		}
	}
}

func (b *tab) open(path string) {
	b.t.Helper()
	b.load(chromedp.Navigate(b.site + path))
}

func (b *tab) reload() {
	b.t.Helper()
	b.load(chromedp.Reload())
}

func (b *tab) load(navigation chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	err := chromedp.Do(ctx, navigation)
	for b.halfLoaded.Swap(false) || err != nil && strings.Contains(err.Error(), networkChanged) {
		err = chromedp.Do(ctx, navigation)
	}
	require.NoError(b.t, err)
}

type screen struct {
	name          string
	width, height int64
}

var (
	desktop   = screen{"desktop", 1280, 800}
	phone     = screen{"phone", 360, 740}
	narrowest = screen{"narrowest", 320, 568}
	sideways  = screen{"sideways", 740, 360}
)

func (b *tab) resize(s screen) {
	b.t.Helper()
	perform(b, chromedp.EmulateViewport(s.width, s.height))
}

func (b *tab) prefer(theme, motion string) {
	b.t.Helper()
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: theme}, {Name: "prefers-reduced-motion", Value: motion},
	}})
}

// see waits for an element to be shown.
func (b *tab) see(selector string) {
	b.t.Helper()
	await[bool](b, "$(%q)?.checkVisibility()", selector)
}

// read waits for an element to be shown with this text in it.
func (b *tab) read(selector, text string) {
	b.t.Helper()
	await[bool](b, "$$(%q).some((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

func (b *tab) seeCount(selector string, want int) {
	b.t.Helper()
	await[bool](b, "$$(%q).length === %d", selector, want)
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return eval[int](b, "$$(%q).length", selector)
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return await[string](b, "$(%q)?.textContent", selector)
}

// reach waits for a game's page to be in a phase, with every move answered.
func (b *tab) reach(phase string) {
	b.t.Helper()
	b.see("#table[data-settled][data-phase=" + phase + "]")
}

func (b *tab) figure(label string) string {
	b.t.Helper()
	return b.text(fmt.Sprintf("#figures [data-figure=%q]", label))
}
