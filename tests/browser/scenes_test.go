package browser

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	screenshots = flag.String("screenshots", "", "save a picture of every scene in this `folder`")
	// German has the longest words.
	language = flag.String("language", "de", "the language of the scenes")
)

const longName = "Annemarie Friederike Wilhelmine von und zu Hohenstein Rabenau"

// scene audits the page as it stands, on every screen and in both themes.
func (b *tab) scene(name string) {
	b.t.Helper()
	assert.Equal(b.t, *language, eval[string](b, "document.documentElement.lang"), name)
	assert.Empty(b.t, b.namelessControls(), name)
	for _, s := range []screen{narrowest, sideways, phone, desktop} {
		b.resize(s)
		assert.Zero(b.t, b.overflow(), "%s scrolls sideways on the %s screen", name, s.name)
		assert.Empty(b.t, b.layoutFaults(), "%s on the %s screen", name, s.name)
		if *screenshots != "" && s != phone && s != desktop {
			b.photograph(fmt.Sprintf("%s-%s-light.webp", name, s.name), s)
		}
		// Colours do not depend on the width, but what counts as large text does, and a phone has less of it.
		if s != phone && (s != desktop || *screenshots == "") {
			continue
		}
		for _, theme := range []string{"dark", "light"} {
			b.prefer(theme, "reduce")
			assert.Empty(b.t, b.faintTexts(), "%s, %s", name, theme)
			if *screenshots != "" {
				b.photograph(fmt.Sprintf("%s-%s-%s.webp", name, s.name, theme), s)
			}
		}
	}
}

// sceneTab reads a site in the scenes' language.
func sceneTab(t *testing.T, site string) *tab {
	t.Helper()
	b := newTab(t, site)
	call(b, network.SetCookie, network.SetCookieParams{Name: "parlor-lang", Value: *language, URL: site})
	return b
}

func (b *tab) photograph(file string, s screen) {
	b.t.Helper()
	height := eval[float64](b, "(scrollTo(0, 0), document.documentElement.scrollHeight)")
	picture := call(b, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Format: page.CaptureScreenshotFormatWebp, Quality: new(int64(88)), CaptureBeyondViewport: new(height > float64(s.height)),
		Clip: &page.Viewport{Width: float64(s.width), Height: height, Scale: 1},
	})
	require.NoError(b.t, os.MkdirAll(*screenshots, 0o755))
	require.NoError(b.t, os.WriteFile(filepath.Join(*screenshots, file), picture.Data, 0o644))
}

func (b *tab) reviewScene(game string, step int) {
	b.t.Helper()
	b.click("#open-review")
	b.click(nth(".review-steps", step))
	b.scene(game + "-review")
}

// TestScenes walks through every page in each of its states.
func TestScenes(t *testing.T) {
	slow(t)
	for name, walk := range map[string]func(*testing.T){
		"mastermind": mastermindScenes, "memory": memoryScenes, "connect4": connect4Scenes, "sudoku": sudokuScenes, "site": siteScenes,
		"ratings": ratingScenes, "desk": deskScenes,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			walk(t)
		})
	}
}

func mastermindScenes(t *testing.T) {
	b := sceneTab(t, server.URL())
	b.seedGames()
	b.open("/play/mastermind")
	b.click("[value=hard]")
	b.scene("mastermind-setup")
	b.start()
	b.press("bbrry;ggpww;ioybr;wrogp;")
	b.click("#hint")
	b.see("#advice .peg")
	b.press("oy")
	b.scene("mastermind")
	b.giveUp()
	b.scene("mastermind-result")
	b.reviewScene("mastermind", 2)

	b.click("#new-game")
	b.click("[value=flex]")
	b.choose("pegs", "8")
	b.choose("colors", "12")
	b.click("[name=opponent][value=computer]")
	b.scene("mastermind-flex")
	b.start()
	b.click("#digits")
	b.press("0123ab89;")
	b.seeCount("#rows .pins[role=img]", 2)
	b.scene("mastermind-duel")
}

func memoryScenes(t *testing.T) {
	b := sceneTab(t, server.URL())
	b.seedGames()
	b.open("/play/memory")
	b.reach("setup")
	b.scene("memory-setup")
	b.start()
	b.clickCard(0)
	b.clickCard(9)
	b.click(nth("#cards", 20) + "[aria-disabled=false]")
	b.reach("playing")
	b.scene("memory")
	b.giveUp()
	b.scene("memory-result")
	b.reviewScene("memory", 0)

	b.click("#new-game")
	b.chooseGrid("12", "12", "1s")
	b.click("[name=opponent][value=computer]")
	b.start()
	b.giveUp()
	b.scene("memory-faces")
	b.click("#pictures")
	b.scene("memory-pictures")
}

func connect4Scenes(t *testing.T) {
	b := sceneTab(t, server.URL())
	b.open("/play/connect4")
	b.reach("setup")
	b.scene("connect4-setup")
	b.press("44435533264562")
	b.click("#analysis")
	b.see(".outcome")
	b.scene("connect4")
	b.press("1")
	b.giveUp()

	b.click("#play-again")
	b.reach("playing")
	b.click("#analysis")
	b.press("23344545515")
	b.reach("result")
	b.scene("connect4-result")
	b.reviewScene("connect4", 9)

	b.click("#new-game")
	b.choose("turn-limit", "86400s")
	b.click("#invite-friend")
	b.reach("waiting")
	b.scene("connect4-invitation")

	friend := newTab(t, server.URL())
	friend.rename(longName)
	friend.accept(b)
	b.clickColumns(4)
	b.reach("playing")
	b.scene("connect4-friend")
	friend.clickColumns(4)
	b.open("/")
	b.see("#your-turn .tile")
	b.scene("home-your-turn")
}

func sudokuScenes(t *testing.T) {
	b := sceneTab(t, server.URL())
	b.seedGames()
	b.open("/play/sudoku")
	b.click("#own")
	b.scene("sudoku-setup")
	b.click("[value=medium]")
	b.start()
	givens, answer := b.puzzle()
	var blanks []int
	for index := range givens {
		if givens[index] == '.' {
			blanks = append(blanks, index)
		}
	}
	for _, index := range blanks[:6] {
		b.click(nth("#grid", index))
		b.press(answer[index : index+1])
	}
	last := blanks[len(blanks)-1]
	b.click(nth("#grid", last))
	b.press("p27" + strings.Trim(answer[last:last+1], "27") + "p")
	b.click("#hint")
	b.see("#more-hint")
	b.scene("sudoku-hint-where")
	b.click("#more-hint")
	b.click("#more-hint")
	b.see("#apply-hint")
	b.scene("sudoku-hint")

	wrong := blanks[len(blanks)/2]
	neighbour := wrong/9*9 + (wrong+1)%9
	b.click(nth("#grid", neighbour))
	b.press(answer[neighbour : neighbour+1])
	b.click(nth("#grid", wrong))
	b.press(answer[neighbour : neighbour+1])
	b.see("#grid .invalid")
	b.click(nth("#grid", blanks[5]))
	b.scene("sudoku")
	b.click("#pause")
	b.scene("sudoku-paused")
	b.click("#resume")
	b.click("#resign")
	b.scene("confirmation")
	b.click("#confirm-yes")
	b.reach("result")
	assert.Zero(t, b.count("#grid .invalid"), "a right entry no longer clashes once the wrong one has given way to the answer")
	b.scene("sudoku-result")
	b.reviewScene("sudoku", 3)
}

func siteScenes(t *testing.T) {
	b := sceneTab(t, server.URL())
	b.rename(longName)
	b.open("/play/connect4?daily=today")
	b.reach("playing")
	b.scene("connect4-daily")
	b.open("/play/memory")
	b.start()
	b.giveUp()
	b.click("#play-again")
	b.reach("playing")

	b.open("/")
	b.see("#today .tile")
	b.see("#unfinished")
	b.scene("home")

	b.click("#today [href*=mastermind]")
	b.solveDailyCode()
	b.see("#standing .badge")
	b.scene("daily-result")
	b.reloadUntil("/", "#today .good")
	b.scene("home-streak")
	b.reloadUntil("/history", ".tile + .tile")
	b.scene("history")
	b.open("/profile")
	b.click("#make-code")
	b.see("#qr")
	b.scene("profile-link")
	b.click("#make-key")
	b.see("#recovery-key")
	b.scene("profile-key")
	b.expectLog("/nowhere")
	for _, view := range []struct{ name, path, loaded string }{
		{"archive", "/archive", ".day"},
		{"records", "/records", "table"},
		{"leaderboard", "/leaderboard?period=week", "table"},
		{"viewer", "/play/sudoku/viewer", "#grid .given"},
		{"not-found", "/nowhere", "h1"},
	} {
		b.open(view.path)
		b.see(view.loaded)
		b.scene(view.name)
	}
}

func ratingScenes(t *testing.T) {
	b := sceneTab(t, server.URL())
	rival := sceneTab(t, server.URL())
	rival.rename(longName)
	b.rename(strings.Replace(longName, "Annemarie", "Rosemarie", 1))
	rival.open("/play/memory")
	rival.click("[value='4x4']")
	b.open("/play/memory")
	b.click("[value='4x4']")
	b.click("[value=friend]")
	b.scene("memory-friend-setup")
	b.seek()
	b.see("#take-bot")
	b.scene("seek")
	rival.click("#seek")
	// The seats are drawn, so the scenes follow whoever has the second.
	first, second := inTurnOrder(b, rival)
	second.scene("rated")
	first.giveUp()
	second.see("#rivalry .badge")
	second.scene("rated-result")
	second.click("#rivalry a")
	second.see("#head-to-head")
	second.scene("ratings")
}

func deskScenes(t *testing.T) {
	p := newPublisher(t)
	p.callAsBackend(t, http.MethodPatch, "/v1/realm", fmt.Sprintf(`{"displayName": %q, "link": "https://news.example/play"}`, longName))
	reader := p.show(t, `<parlor-game game="sudoku" daily token-url="/token"></parlor-game>`).inside("parlor-game")
	reader.click("#begin")
	reader.giveUp()

	b := sceneTab(t, p.parlor.URL())
	b.open("/desk")
	b.see("#sign-in")
	b.scene("desk-sign-in")
	b.open("/desk?game=sudoku#token=" + p.editorToken(t))
	b.choose("replacement", "2")
	b.click("#replace")
	b.see(".day[data-state=chosen]")
	b.click("#day-" + p.day(2))
	b.see("#day-" + p.day(2) + "[aria-pressed=true]")
	eval[bool](b, `($("#toasts").replaceChildren(), true)`)
	b.scene("desk")
	b.click("#own summary")
	b.upload("#own-file", "."+fullSudoku[1:]+"\n.."+fullSudoku[2:])
	b.see("#schedule")
	b.scene("desk-file")
	b.click("[value=statistics]")
	b.click("#statistics summary")
	b.scene("desk-statistics")
	b.click("[value=settings]")
	b.see("#realm")
	b.scene("desk-settings")
	b.click("[value=calendar]")
	for _, game := range []string{"mastermind", "memory", "connect4"} {
		b.click("[value=" + game + "]")
		b.see("#preview")
		b.scene("desk-" + game)
	}
	b.click("#try")
	b.reach("playing")
	b.scene("desk-trial")
}
