package browser

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// reloadUntil waits for a result, which reaches the players service a moment after its game ends.
func (b *tab) reloadUntil(path, selector string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; {
		b.open(path)
		b.seeCount("main .loading", 0)
		if b.count(selector) > 0 {
			return
		}
		require.True(b.t, time.Now().Before(deadline), "%s never shows %s", path, selector)
	}
}

// solveDailyCode takes a hint for every peg, and plays what they show.
func (b *tab) solveDailyCode() {
	b.t.Helper()
	for hints := range 4 {
		b.click("#hint[aria-disabled=false]:not([aria-busy])")
		b.seeCount("#secret [data-digit]", hints+1)
	}
	b.clickGuess(b.pegs("#secret"))
	b.see("[data-phase=result] .cracked")
}

func TestADailyPuzzleIsResumedRankedAndRecorded(t *testing.T) {
	slow(t)
	b := visit(t, "/")
	b.click("#today [href*=mastermind]")
	b.read("#subtitle", "Daily puzzle")
	b.click(".brand")
	b.read("#unfinished", "10 guesses left")
	b.read("#today [href*=mastermind]", "Continue")
	b.click("#unfinished a")
	b.solveDailyCode()
	b.read("#result-title", "Solved!")
	b.read("#standing", "1-day streak")
	b.read("#standing", "Number ")
	b.read("#next-puzzle", "Memory")
	assert.Contains(t, b.shared(), "Time "+b.text("#result [data-figure=Time]")+" ")
	assert.Regexp(t, `^Parlor Mastermind [\d-]+\n(?s:.*)\nhttp://.*/play/mastermind\?daily=[\d-]+$`, b.shared())

	b.reloadUntil("/", "#today .good")
	b.read("#streak", "1-day streak")
	name := b.text("#player-name")
	b.click(".masthead [href='/leaderboard']")
	b.read("tr[aria-current=true]", name)
	for _, board := range []struct{ period, caption string }{{"week", "Week from Mon, Dec 29"}, {"month", "December 2025"}} {
		b.click("[value=" + board.period + "]")
		b.read("caption", board.caption)
		b.read("tr[aria-current=true]", name)
	}
	b.click("[value=yesterday]")
	b.read("#content", "Nobody is on this board.")
	b.click(".masthead [href='/records']")
	b.read("caption", "Mastermind")
	b.click(".masthead [href='/history']")
	b.click("[value=sudoku]")
	b.read("#content", "No finished games yet.")
	b.click("[value=mastermind]")
	b.click(".tile a")
	b.read("#result-title", "Solved!")
}

// shared returns what the Share button copies.
func (b *tab) shared() string {
	b.t.Helper()
	eval[bool](b, `(navigator.clipboard.writeText = async (text) => (window.copied = text), true)`)
	b.click("#share")
	return await[string](b, "window.copied")
}

func TestTheArchiveLeadsToAPastPuzzleAndShowsHowItWent(t *testing.T) {
	slow(t)
	b := visit(t, "/archive?game=memory")
	const tenth = "a.day[href$='2025-11-10']"
	b.click("#previous-month")
	b.see("#next-month[aria-disabled=false]")
	assert.Equal(t, 3*7, eval[int](b, `[...$(".days").children].indexOf($(%q))`, tenth), "below the weekdays' names, it is the third row's Monday")
	b.click(tenth)
	b.giveUp()
	b.read("#standing", "does not count")
	assert.Zero(t, b.count("#play-again"))

	b.reloadUntil("/history", ".tile")
	b.open("/archive?game=memory")
	b.click("#previous-month")
	b.see(tenth + "[data-progress=unsolved]")
}

// download presses a button, and returns the file that it saves.
func (b *tab) download(button, name string) (contents []byte) {
	b.t.Helper()
	folder := b.t.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder,
		BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
	})
	require.NoError(b.t, err)
	b.click(button)
	require.Eventually(b.t, func() bool {
		contents, _ = os.ReadFile(filepath.Join(folder, name))
		return len(contents) > 0
	}, patience, 20*time.Millisecond)
	return contents
}

func TestAPlayerDownloadsAndDeletesTheirData(t *testing.T) {
	slow(t)
	b := visit(t, "/play/connect4")
	b.clickColumns(4)
	b.reach("playing")
	b.rename("Zoë")

	var export struct {
		Player        struct{ DisplayName string }
		Connect4Games []struct{ Game struct{ Moves []int } }
	}
	require.NoError(t, json.Unmarshal(b.download("#export", "parlor.json"), &export))
	assert.Equal(t, "Zoë", export.Player.DisplayName)
	require.Len(t, export.Connect4Games, 1)
	assert.Equal(t, []int{4}, export.Connect4Games[0].Game.Moves)

	token := eval[string](b, `JSON.parse(localStorage["parlor.guest"]).token`)
	b.click("#forget")
	b.click("#confirm-yes")
	b.read("#toasts", "Your data is deleted.")
	assert.NotEqual(t, "Zoë", b.text("#player-name"))
	b.expectLog("status of 401")
	assert.Equal(t, 401, eval[int](b, `fetch("/v1/players/me", { headers: { Authorization: "Bearer %s" } }).then((r) => r.status)`, token))
}

func TestTheChosenThemeIsKeptAndMotionIsOptional(t *testing.T) {
	slow(t)
	b := visit(t, "/play/connect4")
	const background = "getComputedStyle(document.body).backgroundColor"
	light := eval[string](b, background)
	b.click("#theme")
	b.reload()
	b.see("#theme[aria-pressed=true]")
	assert.NotEqual(t, light, eval[string](b, background))

	const lastDiscsAnimation = `getComputedStyle($(".disc.last")).animationName`
	b.clickColumns(1)
	assert.Equal(t, "none", eval[string](b, lastDiscsAnimation))
	b.prefer("light", "no-preference")
	b.clickColumns(2)
	assert.Equal(t, "fall", eval[string](b, lastDiscsAnimation))
}
