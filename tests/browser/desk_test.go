package browser

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system/systemtest"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

// callAsBackend makes a call of the site's own.
func (p *publisher) callAsBackend(t *testing.T, method, path, body string) []byte {
	t.Helper()
	return callWith(t, p.parlor.BackendToken("news"), method, p.parlor.URL()+path, body)
}

// callWith makes a call that must succeed, and returns its reply.
func callWith(t *testing.T, token, method, url, body string) []byte {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	reply, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, reply.StatusCode, "%s", text)
	return text
}

func (p *publisher) editorToken(t *testing.T) string {
	t.Helper()
	var reply struct{ Token string }
	require.NoError(t, json.Unmarshal(p.callAsBackend(t, http.MethodPost, "/v1/players:createEditorToken", `{"ttl": "1800s"}`), &reply))
	return reply.Token
}

func (p *publisher) openDesk(t *testing.T, query string) *tab {
	t.Helper()
	b := newTab(t, p.parlor.URL())
	b.open("/desk?" + query + "#token=" + p.editorToken(t))
	return b
}

// day is the date so many days from the server's today.
func (p *publisher) day(offset int) string {
	return p.parlor.Settings.Calendar.Now().UTC().AddDate(0, 0, offset).Format(time.DateOnly)
}

// fillIn sets a field as pasting would.
func (b *tab) fillIn(selector, text string) {
	b.t.Helper()
	b.see(selector)
	eval[bool](b, `($(%[1]q).value = %[2]q, $(%[1]q).focus(), $(%[1]q).dispatchEvent(new Event("input")))`, selector, text)
}

func (b *tab) upload(selector, contents string) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), "puzzles.txt")
	require.NoError(b.t, os.WriteFile(path, []byte(contents), 0o600))
	root := call(b, dom.GetDocument, dom.GetDocumentParams{}).Root
	input := call(b, dom.QuerySelector, dom.QuerySelectorParams{NodeID: root.NodeID, Selector: selector}).NodeID
	call(b, dom.SetFileInputFiles, dom.SetFileInputFilesParams{NodeID: input, Files: []string{path}})
}

const fullSudoku = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"

func TestAnEditorSuppliesAndTriesAPuzzleThatReadersThenGet(t *testing.T) {
	slow(t)
	p := newPublisher(t)
	p.callAsBackend(t, http.MethodPatch, "/v1/realm", `{"displayName": "The <Daily>", "link": "https://news.example/play"}`)
	b := p.openDesk(t, "game=sudoku")
	b.see("#day-" + p.day(1) + "[aria-pressed=true]")
	b.read("#preview", "Medium")
	assert.Empty(t, eval[string](b, "location.hash"))
	b.choose("replacement", "0")
	b.click("#replace")
	b.read("#preview", "Easy")
	b.see("#day-" + p.day(1) + "[data-state=chosen]")

	b.expectLog("status of 400")
	b.click("#own summary")
	b.upload("#own-file", "."+fullSudoku[1:]+"\n11"+strings.Repeat(".", 79)+"\n")
	b.read("#own-verdict .error", "ine 2")
	b.upload("#own-file", strings.Repeat(" ", 1<<20+1))
	b.read("#own-verdict .error", "up to 1 MiB")
	b.upload("#own-file", "\ufeff."+fullSudoku[1:]+"\r\n.."+fullSudoku[2:]+"\r\n")
	b.seeCount(".proposed li", 2)
	b.read("#own-verdict", "This replaces 1 puzzle")
	b.click("#schedule")
	b.read("#preview", "80 givens")
	b.see("#day-" + p.day(2) + "[data-state=chosen]")

	b.click("#day-" + p.day(0))
	b.see("#day-" + p.day(0) + "[aria-pressed=true]")
	b.click("#own summary")
	b.fillIn("#own-text", nearlyDone)
	b.click("#check-own")
	b.click("#schedule")
	b.read("#preview", "76 givens")
	b.click("#try")
	b.reach("playing")
	solve := func(b *tab) {
		for _, entry := range []struct{ index, digit int }{{0, 1}, {1, 2}, {2, 3}, {40, 9}, {80, 8}} {
			b.clickDigit(entry.index, entry.digit)
		}
		b.read("#result-title", "Solved!")
	}
	solve(b)
	assert.Zero(t, eval[int](b, `performance.getEntries().filter(({ name }) => /createGuest|eyJ/.test(name)).length`),
		"no guest is made, and no token is in an address")
	b.click("#to-desk")
	b.see("#day-" + p.day(0) + "[aria-pressed=true][data-state=chosen]")

	site := p.show(t, `<parlor-game game="sudoku" daily token-url="/token"></parlor-game>`)
	reader := site.inside("parlor-game")
	reader.click("#begin")
	reader.reach("playing")
	solve(reader)
	reader.read("#standing", "Number 1 of 1")
	assert.Regexp(t, `^The <Daily> Sudoku `+p.day(0)+`\n(?s:.*)\nhttps://news.example/play$`, site.hear("finished", "sudoku").ShareText)

	b.expectLog("status of 409")
	b.click("#replace")
	b.click("#confirm-yes")
	b.read("#fixed", "can no longer be changed")
	b.see("#day-" + p.day(0) + "[data-state=fixed]")

	b.click("[value=statistics]")
	b.read("#totals", "Started1Finished1Solved1Hints0")
	assert.Equal(t, 2, b.count("#statistics > .card [data-series] > :last-child[height='1']"), "today's bars")
	b.choose("span", "7")
	csv := strings.Split(strings.TrimSpace(string(b.download("#csv", "sudoku-"+p.day(0)+".csv"))), "\n")
	require.Len(t, csv, 1+7)
	assert.Contains(t, csv[7], p.day(0)+",sudoku,1,1,1,0,0,")
}

func TestEveryGameIsReplacedAndTriedAtTheDesk(t *testing.T) {
	slow(t)
	b := newPublisher(t).openDesk(t, "")
	for _, game := range []struct{ name, preview string }{{"mastermind", "3 pegs"}, {"memory", "3 × 4"}, {"connect4", "Win in 4"}} {
		b.click("[value=" + game.name + "]")
		b.choose("replacement", "0")
		b.click("#replace")
		b.read("#day .badge", "Chosen")
		b.read("#preview", game.preview)
		b.click("#try")
		b.reach("playing")
		b.giveUp()
		b.click("#to-desk")
	}

	b.click("[value=connect4]")
	b.click("#own summary")
	b.fillIn("#own-text", "3344")
	b.click("#from-zero")
	b.click("#check-own")
	b.read(".proposed", "Win in 2")
	assert.Equal(t, "...BB..", eval[string](b, `$$("#own-verdict [data-side]").slice(-7).map((cell) => cell.dataset.side).join("")`))
}

func TestWeekdaysAreSetThroughATokensExpiry(t *testing.T) {
	slow(t)
	p := newPublisher(t)
	p.callAsBackend(t, http.MethodPut, "/v1/mastermind/weekdays", `{"sunday": {"pegs": 6, "duplicates": false}}`)
	b := newTab(t, p.parlor.URL())
	b.expectLog("status of 401")
	b.open("/desk?game=mastermind&view=settings")
	b.read("#sign-in", "paste an editor’s token")
	signIn := func(token string) {
		b.fillIn("#token", token)
		b.press(kb.Enter)
	}
	signIn("“nonsense”")
	b.read("#sign-in", "is not an editor’s")
	signIn(p.editorToken(t))
	b.choose("monday", `{"preset":"PRESET_HARD"}`)

	p.expireTokens()
	b.click("#save-weekdays")
	b.read("#sign-in", "Your token has expired")
	signIn(p.editorToken(t))
	b.click("#save-weekdays")
	b.read("#toasts", "Saved.")
	b.reload()
	b.see("#realm")
	assert.Equal(t, []string{`{"preset":"PRESET_HARD"}`, "{}", "{}", "{}", "{}", "{}", `{"duplicates":false,"pegs":6}`},
		eval[[]string](b, `$$(".weekday select").map((menu) => menu.value)`))
}

func TestTodayAndTheNextPuzzleAreTheRealms(t *testing.T) {
	slow(t)
	p := newPublisher(t)
	p.callAsBackend(t, http.MethodPatch, "/v1/realm", `{"timeZone": "Pacific/Auckland"}`)
	// Some days on, the new zone is in force. At noon in UTC it is already the next day there.
	p.ahead.Add(int64(3*24*time.Hour + 30*time.Minute))
	games := memoryv1.NewMemoryServiceClient(systemtest.REST(p.parlor.URL()))
	site := client.AsBearer(t.Context(), p.parlor.BackendToken("news"))
	var err error
	require.Eventually(t, func() bool {
		var calendar *memoryv1.ListDailiesResponse
		calendar, err = games.ListDailies(site, &memoryv1.ListDailiesRequest{})
		return err != nil || calendar.GetToday() == p.day(1)
	}, patience, 50*time.Millisecond, "the game's service hears of the zone")
	require.NoError(t, err)
	auckland, err := time.LoadLocation("Pacific/Auckland")
	require.NoError(t, err)
	year, month, day := p.parlor.Settings.Calendar.Now().In(auckland).Date()

	reader := p.show(t, `<parlor-game game="memory" view="archive" token-url="/token"></parlor-game>`).inside("parlor-game")
	reader.click(fmt.Sprintf(".day[aria-current=date][href$='%s']", p.day(1)))
	reader.click("#begin")
	reader.giveUp()
	midnight := time.Date(year, month, day+1, 0, 0, 0, 0, auckland)
	reader.see(fmt.Sprintf("#next-day [datetime='%s']", midnight.UTC().Format(time.RFC3339)))
}
