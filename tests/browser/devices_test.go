package browser

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"
	qr "github.com/piglig/go-qr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// scan reads a QR code off the screen.
func (b *tab) scan(selector string) string {
	b.t.Helper()
	eval[bool](b, "(document.adoptedStyleSheets = [], true)") // undoes spareThePixels
	b.aim(selector)
	box := eval[page.Viewport](b, `(({ x, y, width, height }) => ({ x: x + scrollX, y: y + scrollY, width, height, scale: 2 }))(
		$(%q).getBoundingClientRect())`, selector)
	picture, err := png.Decode(bytes.NewReader(call(b, page.CaptureScreenshot, page.CaptureScreenshotParams{Clip: &box}).Data))
	require.NoError(b.t, err)
	text, err := qr.Decode(picture)
	require.NoError(b.t, err)
	return text
}

func (b *tab) enterPass(pass string) {
	b.t.Helper()
	await[bool](b, `$("#name").value && ($("#typed-pass").focus(), $("#typed-pass").select(), true)`)
	b.press(pass + kb.Enter)
	b.click("#confirm-yes")
}

func TestAQRCodeLinksAnotherDeviceOnce(t *testing.T) {
	slow(t)
	laptop, mobile := visit(t, "/play/connect4"), newTab(t, server.URL())
	laptop.clickColumns(4)
	laptop.reach("playing")
	laptop.rename("Ada")
	laptop.prefer("dark", "reduce")
	laptop.click("#make-code")
	link, code := laptop.scan("#qr"), laptop.text("#link-code")
	require.Equal(t, server.URL()+"/profile#link="+code, link)

	mobile.open(strings.TrimPrefix(link, server.URL()))
	mobile.read("#toasts", "Welcome back")
	mobile.read("#player-name", "Ada")
	assert.Empty(t, eval[string](mobile, "location.hash"))
	mobile.open("/")
	mobile.read("#unfinished", "1 disc")

	mobile.rename("Ada L")
	laptop.reload()
	laptop.read("#player-name", "Ada L")

	mobile.expectLog("status of 404")
	mobile.enterPass(code)
	mobile.see("#redeem-error")
	mobile.read("#player-name", "Ada L")
}

func TestARecoveryKeyRestoresAGuestAndALinkAsksBeforeItReplacesOne(t *testing.T) {
	slow(t)
	b := newTab(t, server.URL())
	b.rename("Grace")
	b.click("#make-code")
	code := b.text("#link-code")
	b.click("#make-key")
	key := b.text("#recovery-key")
	assert.Contains(t, string(b.download("#save-key", "recovery-key.txt")), key)

	eval[bool](b, "(localStorage.clear(), true)")
	b.rename("Stranger")
	b.open("/history")
	b.open("/profile#link=" + code)
	b.read("#confirm-question", "Stranger")
	b.click("#confirm [value=no]")
	b.read("#player-name", "Stranger")

	b.enterPass(strings.ToLower(strings.ReplaceAll(key, "-", " ")))
	b.read("#player-name", "Grace")
	await[bool](b, `$("#name").value === "Grace"`)
}
