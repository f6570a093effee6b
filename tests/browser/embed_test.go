package browser

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
)

// A publisher is a site on another origin than Parlor's, which it lets frame the pages under /games.
type publisher struct {
	origin string
	parlor *systemtest.System
	// link is the way from a browser to Parlor.
	link *link
	// body is the page's HTML after the script. tokenStatus, unless 0, is the answer to a request for a token.
	body        atomic.Value
	tokenStatus atomic.Int32
	tokensGiven atomic.Int32
	// ahead is how far Parlor's clock has been put forward.
	ahead atomic.Int64
}

const listener = `<script>
	window.heard = [];
	for (const name of ["ready", "begun", "finished", "error"]) {
		addEventListener("parlor-" + name, ({ detail }) => heard.push({ name, ...detail }));
	}
</script>`

func newPublisher(t *testing.T, options ...systemtest.Option) *publisher {
	t.Helper()
	p := &publisher{}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /news", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><html lang="en"><link rel="icon" href="data:,"><body style="margin: 0">%s<script src="%s/embed.js"></script>%s`,
			listener, p.link.URL+"/games", p.body.Load())
	})
	mux.HandleFunc("GET /token", func(w http.ResponseWriter, r *http.Request) { p.giveToken(t, w, r) })
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	// Under this name the site is another site than Parlor, and not only another port.
	p.origin = strings.Replace(site.URL, "127.0.0.1", "localhost", 1)

	p.parlor = startParlor(t, append([]systemtest.Option{func(s *system.Settings) {
		s.BasePath, s.EmbedOrigins = "/games", []string{p.origin}
		s.Calendar.Clock = func() time.Time { return now().Add(time.Duration(p.ahead.Load())) }
	}}, options...)...)
	p.link = newLinkTo(t, "http://"+p.parlor.HTTPAddress())
	return p
}

func (p *publisher) giveToken(t *testing.T, w http.ResponseWriter, r *http.Request) {
	if status := p.tokenStatus.Load(); status != 0 {
		w.WriteHeader(int(status))
		return
	}
	scopes, _ := json.Marshal(r.URL.Query()["scope"])
	request, _ := http.NewRequestWithContext(r.Context(), http.MethodPost, p.parlor.URL()+"/v1/players:createToken",
		strings.NewReader(fmt.Sprintf(`{"displayName": "Ann", "ttl": "1800s", "scopes": %s}`, scopes)))
	request.Header.Set("Authorization", "Bearer "+p.parlor.BackendToken("news"))
	request.Header.Set("Parlor-Player", "reader-"+r.URL.Query().Get("reader"))
	reply, err := http.DefaultClient.Do(request)
	if !assert.NoError(t, err) {
		return
	}
	defer reply.Body.Close()
	p.tokensGiven.Add(1)
	_, _ = io.Copy(w, reply.Body)
}

func (p *publisher) expireTokens() { p.ahead.Add(int64(time.Hour)) }

func (p *publisher) show(t *testing.T, body string) *tab {
	t.Helper()
	p.body.Store(body)
	b := newTab(t, p.origin)
	b.open("/news")
	return b
}

type event struct {
	Name, Game, ID, Daily, Verdict, ShareText string
	Score, MoveCount, HintCount               int
}

func (b *tab) hear(name, game string) event {
	b.t.Helper()
	return await[event](b, "heard.find(({ name, game }) => name === %q && game === %q)", name, game)
}

func TestAReaderFinishesAnEmbeddedDailyThroughATokensExpiry(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	b := p.show(t, `<parlor-game game="mastermind" daily token-url="/token"></parlor-game>`)
	b.expectLog("status of 401")
	b.expectLog("/token")
	b.resize(narrowest)
	game := b.inside("parlor-game")
	b.hear("ready", "mastermind")
	game.reach("doorstep")
	assert.Zero(t, eval[int](b, `heard.filter(({ name }) => name === "begun").length`), "the clock waits for the reader")
	assert.NotContains(t, eval[string](game, "document.title + document.body.innerText"), "Parlor")

	game.click("#begin")
	begun := b.hear("begun", "mastermind")
	game.reach("playing")
	assert.Zero(t, game.overflow())
	await[bool](game, "Math.abs(document.body.offsetHeight - innerHeight) <= 1")

	// While the site gives no token, the reader is told so, and is not made a guest.
	p.expireTokens()
	p.tokenStatus.Store(http.StatusNoContent)
	game.click("#hint")
	game.read("#toasts", "could not confirm who you are")
	b.hear("error", "mastermind")
	p.tokenStatus.Store(0)
	game.solveDailyCode()
	assert.EqualValues(t, 2, p.tokensGiven.Load())
	assert.Zero(t, eval[int](game, `performance.getEntries().filter(({ name }) => /createGuest|eyJ/.test(name)).length`),
		"no guest is made, and no token is in an address")

	finished := b.hear("finished", "mastermind")
	assert.Equal(t, begun.ID, finished.ID)
	assert.Equal(t, "VERDICT_WIN", finished.Verdict)
	assert.Equal(t, 4, finished.HintCount)
	assert.Equal(t, "Mastermind "+finished.Daily, strings.Split(finished.ShareText, "\n")[0])
	assert.True(t, strings.HasSuffix(finished.ShareText, "⚫⚫⚫⚫\n"+p.origin+"/news"), finished.ShareText)
	game.read("#standing", "Number 1 of 1")

	b.reload()
	game.see("#standing .badge")
	assert.Zero(t, eval[int](b, `heard.filter(({ name }) => name === "finished").length`), "a game finishes once")
	game.click("#game-links [href*=leaderboard]")
	game.read("tr[aria-current=true]", "Ann")
}

func TestAFrameOffersOnlyWhatItsTokenAllows(t *testing.T) {
	t.Parallel()
	p := newPublisher(t)
	b := p.show(t, `<parlor-game id="limited" game="connect4" token-url="/token?reader=1&scope=play"></parlor-game>
		<parlor-game id="trusted" game="connect4" token-url="/token?reader=2&scope=play&scope=invite&scope=solve"></parlor-game>`)
	for _, frame := range []string{"#limited", "#trusted"} {
		game := b.inside(frame)
		shown := func(selector string) bool { return eval[bool](game, "$(%q).checkVisibility()", selector) }
		await[bool](game, `"lacks" in document.documentElement.dataset`)
		game.see("#start")
		assert.Equal(t, frame == "#trusted", shown("#seek"), frame)
		assert.Equal(t, frame == "#trusted", shown("#invite-friend"), frame)
		game.start()
		assert.Equal(t, frame == "#trusted", shown("#analysis"), frame)
	}
}

func TestSeveralFramesShareAPageAndOneGuest(t *testing.T) {
	slow(t)
	p := newPublisher(t)
	games := []string{"sudoku", "memory", "sudoku"}
	var body strings.Builder
	for i, game := range games {
		fmt.Fprintf(&body, `<parlor-game id="frame%d" game="%s"></parlor-game>`, i, game)
	}
	b := p.show(t, body.String())
	frame := func(i int) *tab { return b.inside(fmt.Sprint("#frame", i)) }
	for i := range games {
		frame(i).start()
	}
	sudoku := frame(0)
	sudoku.click("#grid .blank")
	sudoku.press("p5")
	sudoku.see("#grid .marks")
	assert.Zero(t, eval[int](sudoku, "localStorage.length"), "a frame keeps nothing itself")

	assert.Zero(t, p.link.requests(":watch"), "with a stream each, six frames would use up a browser's connections")

	b.reload()
	frame(2).seeCount("#unfinished .tile", 2)
	sudoku.click("#unfinished .tile:last-child a")
	sudoku.read("#grid .marks", "5")
}

func TestASiteSetsTheLookAndTheLanguage(t *testing.T) {
	slow(t)
	folder := t.TempDir()
	for name, text := range map[string]string{
		"fr.json":  `{"language.name": "Français", "daily.begin": "C’est <parti>", "table.hint": "Indice"}`,
		"de.json":  `{"hint.where": "Schau hin."}`,
		"site.css": `:root { --parlor-radius: 3px }`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	p := newPublisher(t, func(s *system.Settings) { s.WebFolder = folder })
	p.tokenStatus.Store(http.StatusNoContent)
	b := p.show(t, `<parlor-game game="sudoku" daily lang="fr" token-url="/token" theme="dark"
		style="--parlor-accent: rgb(160, 20, 60); --parlor-font: serif"></parlor-game>`)
	game := b.inside("parlor-game")
	game.read("#begin", "C’est <parti>")
	assert.Equal(t, "rgb(160, 20, 60) 3px serif dark", eval[string](game,
		`(({ backgroundColor, borderRadius, fontFamily, colorScheme }) => [backgroundColor, borderRadius, fontFamily, colorScheme].join(" "))(getComputedStyle($("#begin")))`))

	eval[bool](b, `($("parlor-game").lang = "de-AT", true)`)
	game.read("#begin", "Starten")
	game.click("#begin")
	game.click("#hint")
	game.read(".hint-steps", "Schau hin. Der nächste Schritt")
	// A guest's daily puzzle cannot be chosen. Its hint has any number of steps, of which the last places a digit.
	for game.count("#apply-hint") == 0 {
		game.click("#more-hint")
	}
	game.see("#grid .marks b")
	assert.Regexp(t, `^[^.]+\. Die \d gehört in Zeile \d, Spalte \d\.$`, game.text(".hint-steps"))

	weight := game.weight() + embedScriptBytes(t, p.parlor.URL())
	t.Logf("an embedded Sudoku in German: %d bytes", weight)
	assert.Less(t, weight, 100_000)

	eval[bool](b, `($("parlor-game").setAttribute("view", "archive"), true)`)
	game.see(".day[aria-current=date][data-progress=begun]")
}

func TestTheSiteHearsTheReadersOwnResultOfADuel(t *testing.T) {
	slow(t)
	b := newPublisher(t).show(t, `<parlor-game game="mastermind" token-url="/token"></parlor-game>`)
	game := b.inside("parlor-game")
	// There are so many codes that neither first guess will crack this one.
	game.click("[value=flex]")
	game.choose("pegs", "8")
	game.choose("colors", "12")
	game.click("[name=opponent][value=computer]")
	game.choose("mode", "MODE_DUEL")
	game.choose("level", "LEVEL_BEGINNER")
	game.start()
	game.clickGuess([]int{0, 1, 2, 3, 4, 5, 6, 7})
	game.seeCount("#rows .pins[role=img]", 2)
	game.giveUp()
	finished := b.hear("finished", "mastermind")
	assert.Equal(t, "VERDICT_LOSS", finished.Verdict)
	assert.Equal(t, 1, finished.MoveCount)
	assert.Contains(t, finished.ShareText, "Guesses 2", "the card and its text count both sides' rows")
}

func TestTheSiteHearsOfADraw(t *testing.T) {
	slow(t)
	b := newPublisher(t).show(t, `<parlor-game game="connect4" token-url="/token"></parlor-game>`)
	game := b.inside("parlor-game")
	game.choose("size", "4x4")
	game.start()
	game.press("1212212134344343")
	finished := b.hear("finished", "connect4")
	assert.Equal(t, "VERDICT_DRAW", finished.Verdict)
	assert.Equal(t, 8, finished.MoveCount)
}

func TestAFriendJoinsThroughTheSitesPage(t *testing.T) {
	slow(t)
	p := newPublisher(t)
	const body = `<parlor-game game="connect4" token-url="/token?reader=%s"></parlor-game>`
	host := p.show(t, fmt.Sprintf(body, "1")).inside("parlor-game")
	host.click("#invite-friend")
	host.reach("waiting")
	path, onSite := strings.CutPrefix(eval[string](host, `$("#invite-link").value`), p.origin)
	require.True(t, onSite)
	assert.Regexp(t, `^/news#parlor-connect4=[0-9a-f-]{36}&parlor-invite=\w+$`, path)

	p.body.Store(fmt.Sprintf(body, "2"))
	page := newTab(t, p.origin)
	page.open(path)
	host.clickColumns(4)
	friend := page.inside("parlor-game")
	friend.read("#status", "Your turn")

	friend.giveUp()
	friend.read("#rivalry", "lost 1")
	eval[bool](page, `($("parlor-game").setAttribute("view", "ratings"), true)`)
	friend.read("#head-to-head tbody", "Ann001")
}

func TestOnlyTheListedOriginsMayFrameThePages(t *testing.T) {
	slow(t)
	p := newPublisher(t)
	p.body.Store(`<parlor-game game="memory" token-url="/token"></parlor-game>`)
	stranger := newTab(t, strings.Replace(p.origin, "localhost", "127.0.0.1", 1))
	stranger.expectLog("frame-ancestors")
	stranger.open("/news")
	stranger.awaitLog("frame-ancestors")
	assert.Zero(t, eval[int](stranger, "heard.length"))

	// Nor does the element take another window's word for its frame's.
	eval[bool](stranger, `new Promise((resolve) => {
		addEventListener("message", () => setTimeout(resolve, 0, true));
		postMessage({ parlor: "finished", detail: {} }, "*");
	})`)
	assert.Zero(t, eval[int](stranger, "heard.length"))
	assert.Zero(t, p.tokensGiven.Load())
}

func TestThePagesWorkUnderABasePathInAChosenLanguage(t *testing.T) {
	slow(t)
	b := newTab(t, newPublisher(t).parlor.URL())
	b.open("/")
	b.see("#today .tile")
	eval[bool](b, `($("#language").value = "es", $("#language").dispatchEvent(new Event("input")))`)
	b.read("h1", "¿A qué jugamos?")
	b.click("#today [href*=memory]")
	b.reach("playing")
	b.giveUp()
	b.read("#result", "Te has rendido.")
	b.click("#result [href*=archive]")
	b.see(".day[data-progress]")
	assert.Equal(t, "/games/archive", eval[string](b, "location.pathname"))
}

// embedScriptBytes is asked of the server, since a page may not learn the size of another origin's script.
func embedScriptBytes(t *testing.T, parlor string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, parlor+"/embed.js", nil)
	require.NoError(t, err)
	request.Header.Set("Accept-Encoding", "gzip")
	reply, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer reply.Body.Close()
	return int(reply.ContentLength)
}
