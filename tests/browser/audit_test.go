package browser

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/stretchr/testify/assert"
)

//go:embed testdata/contrast.js
var contrastScript string

func (b *tab) faintTexts() []string {
	b.t.Helper()
	return eval[[]string](b, "\n%s", contrastScript)
}

// namelessControls asks the browser what it would tell a screen reader.
func (b *tab) namelessControls() (nameless []string) {
	b.t.Helper()
	needName := []string{"button", "link", "textbox", "combobox", "radio", "switch", "checkbox", "image", "dialog", "heading"}
	text := func(value *accessibility.Value) string {
		if value == nil {
			return ""
		}
		return strings.Trim(string(value.Value), `" `)
	}
	for _, node := range call(b, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		if !node.Ignored && slices.Contains(needName, text(node.Role)) && text(node.Name) == "" {
			nameless = append(nameless, text(node.Role))
		}
	}
	return nameless
}

// overflow is how far the page, or a table in it, scrolls sideways.
func (b *tab) overflow() int {
	b.t.Helper()
	return eval[int](b, `Math.max(...$$("html, .sheet, .rows").map((box) => box.scrollWidth - box.clientWidth))`)
}

func TestTheAuditFindsPlantedFaults(t *testing.T) {
	slow(t)
	b := visit(t, "/profile")
	eval[bool](b, `($("h1").style.color = "#bbb", $("#theme").ariaLabel = null, $("main").style.minWidth = "1300px", true)`)
	assert.Len(t, b.faintTexts(), 1)
	assert.Equal(t, []string{"button"}, b.namelessControls())
	assert.Positive(t, b.overflow())

	b.expectLog("TrustedHTML")
	refusal := eval[string](b, `Promise.resolve().then(() => ($("h1").innerHTML = "<b>markup</b>")).catch(String)`)
	assert.Contains(t, refusal, "TrustedHTML", "the policy lets no script write markup")

	b.expectLog("Content Security Policy")
	eval[bool](b, `($("h1").setAttribute("style", "color: red"), true)`)
	assert.Eventually(t, func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		return strings.Contains(fmt.Sprint(b.logged), "Content Security Policy")
	}, patience, 20*time.Millisecond, "a violation reaches the console, where it would fail any other test")
}

func TestAGamesPageIsUnder100KBCompressed(t *testing.T) {
	slow(t)
	for _, game := range []string{"mastermind", "memory", "connect4", "sudoku"} {
		b := visit(t, "/play/"+game)
		b.start()
		// As transferSize counts a reply that is not from the cache: its body as sent, and 300 bytes for headers.
		sizes := eval[[]int](b, `performance.getEntries().filter((e) => "encodedBodySize" in e).map((e) => e.encodedBodySize + 300)`)
		total := 0
		for _, size := range sizes {
			total += size
		}
		t.Logf("%s: %d bytes in %d replies", game, total, len(sizes))
		assert.Greater(t, total, 20_000, "the browser reports sizes")
		assert.Less(t, total, 100_000, game)
	}
}
