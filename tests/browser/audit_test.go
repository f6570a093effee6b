package browser

import (
	_ "embed"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/stretchr/testify/assert"
)

//go:embed testdata/contrast.js
var contrastScript string

//go:embed testdata/layout.js
var layoutScript string

func (b *tab) layoutFaults() []string {
	b.t.Helper()
	return eval[[]string](b, "\n%s", layoutScript)
}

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
	b.awaitLog("Content Security Policy") // where it would fail any other test

	b.open("/play/sudoku")
	b.start()
	assert.Empty(t, b.layoutFaults())
	eval[bool](b, `(Object.assign($("#hint").style, { width: "1em", whiteSpace: "normal", overflowWrap: "anywhere" }),
		Object.assign($(".rules").style, { height: "2em", overflowY: "auto" }), $("#pad").style.marginTop = "100vh", true)`)
	assert.Subset(t, b.layoutFaults(), []string{`"Hint" is broken`, "rules has a scrollbar", "keypad is out of sight"})
	eval[bool](b, `(Object.assign($("#tools").style, { position: "absolute", inset: 0 }), $("h1").style.fontSize = "7px",
		$("#language").style.width = "3em", true)`)
	assert.Subset(t, b.layoutFaults(), []string{"tools covers figures", `"Sudoku" is too small`, `"English" is cut off`})
}

// weight counts as transferSize does a reply that is not from the cache: its body as sent, and 300 bytes for headers.
func (b *tab) weight() int {
	b.t.Helper()
	return eval[int](b, `performance.getEntries().filter((e) => "encodedBodySize" in e).reduce((sum, e) => sum + e.encodedBodySize + 300, 0)`)
}

func TestAGamesPageIsUnder100KBCompressed(t *testing.T) {
	slow(t)
	for _, game := range []string{"mastermind", "memory", "connect4", "sudoku"} {
		b := visit(t, "/play/"+game)
		b.start()
		total := b.weight()
		t.Logf("%s: %d bytes", game, total)
		assert.Greater(t, total, 20_000, "the browser reports sizes")
		assert.Less(t, total, 100_000, game)
	}
}
