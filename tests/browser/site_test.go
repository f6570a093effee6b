package browser

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/tests/manual"
)

const siteFolder = "../../examples/site"

// newsSite is examples/site and a Parlor, both behind the example's nginx. The page is read as localhost
// and the games come from 127.0.0.1, which to a browser is another origin and another site.
type newsSite struct {
	t           *testing.T
	page, games string
	// backend calls Parlor through nginx, as the site.
	backend func(verb, path, body string) []byte
	process *manual.Process
	// promise is what the manual says that the site logs.
	promise string
	// ahead is how far Parlor's clock has been put forward.
	ahead atomic.Int64
}

func startNewsSite(t *testing.T) *newsSite {
	sharedBrowser(t)
	shell := startNginx(t, "")
	output, err := exec.CommandContext(t.Context(), "go", "build", "-C", siteFolder, "-o", shell.Dir).CombinedOutput()
	require.NoError(t, err, "%s", output)

	frontPort, backPort := reservePort(t), reservePort(t)
	front, back := frontPort.Addr().String(), backPort.Addr().String()
	s := &newsSite{t: t, page: "http://" + strings.Replace(front, "127.0.0.1", "localhost", 1), games: "http://" + front}
	parlor := startParlor(t, func(settings *system.Settings) {
		settings.BasePath, settings.EmbedOrigins = "/games", []string{s.page}
		settings.WebhookNetworks = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
		settings.Calendar.Clock = func() time.Time { return now().Add(time.Duration(s.ahead.Load())) }
	})
	token := parlor.BackendToken("harbour-post")
	var webhook struct{ Secret string }
	require.NoError(t, json.Unmarshal(callWith(t, token, http.MethodPost, parlor.URL()+"/v1/webhooks", `{"url": "`+s.games+`/parlor-results"}`), &webhook))
	s.backend = func(verb, path, body string) []byte { return callWith(t, token, verb, s.games+"/games/v1"+path, body) }

	server, err := os.ReadFile(filepath.Join(siteFolder, "nginx.conf"))
	require.NoError(t, err)
	addresses := strings.NewReplacer("127.0.0.1:8080", front, "127.0.0.1:8081", back, "127.0.0.1:3000", parlor.HTTPAddress())
	require.NoError(t, os.WriteFile(filepath.Join(shell.Dir, "site.conf"), []byte(addresses.Replace(string(server))), 0o600))
	shell = shell.Replacing("examples/site/nginx.conf", "site.conf", "go run ./examples/site", "./site")
	shell.Env = append(shell.Env,
		"PARLOR_URL="+parlor.URL(), "PARLOR_TOKEN="+token, "WEBHOOK_SECRET="+webhook.Secret, "SITE_ADDRESS="+back, "GAMES_ORIGIN="+s.games)

	steps := manual.Example(t, "docs/sites.md", "sudo cp")
	require.NoError(t, errors.Join(frontPort.Close(), backPort.Close()))
	s.process, s.promise = shell.Start(steps), manual.Promises(steps)[0]
	awaitListener(t, front, s.process)
	awaitListener(t, back, s.process)
	return s
}

func (s *newsSite) signIn() *tab {
	b := newTab(s.t, s.page)
	b.open("/")
	b.inside("parlor-game").reach("doorstep")
	b.click("#sign-in")
	await[bool](b, `document.cookie === "reader=Ann" && Boolean(document.referrer)`)
	return b
}

func (b *tab) beginEmbedded(game string) *tab {
	b.t.Helper()
	b.open("/?game=" + game)
	frame := b.inside("parlor-game")
	frame.click("#begin")
	frame.reach("playing")
	return frame
}

func TestAReaderOfTheExampleSiteFinishesEachDailyThroughATokensExpiry(t *testing.T) {
	slow(t)
	s := startNewsSite(t)
	const almostSolved = ".23456789456789123789123456214365897365897214897214365531642978642978531978531642"
	b := s.signIn()
	b.expectLog("status of 401")
	for _, daily := range []struct {
		game, settings string
		solve          func(frame *tab)
	}{
		{"sudoku", `{"text": "` + almostSolved + `"}`, func(frame *tab) { frame.clickDigit(0, 1) }},
		{"mastermind", `{}`, (*tab).solveDailyCode},
		{"memory", `{"rows": 2, "columns": 2, "revealDelay": "0.2s"}`, func(frame *tab) { frame.clearCards(2, frame.clickCard) }},
		{"connect4", `{"moves": [1, 2, 1, 2, 1, 2]}`, func(frame *tab) { frame.clickColumns(1) }},
	} {
		s.backend(http.MethodPut, "/"+daily.game+"/dailies/today", daily.settings)
		frame := b.beginEmbedded(daily.game)
		assert.Equal(t, s.games, eval[string](frame, "location.origin"))

		s.ahead.Store(int64(121 * time.Second)) // the site's tokens last two minutes
		daily.solve(frame)
		b.read("#news", "You scored")
		assert.Equal(t, 2, eval[int](b, `performance.getEntriesByName(location.origin + "/parlor-token").length`), daily.game)

		// The site logs only what the specification's library has verified.
		result := regexp.MustCompile(`(?i)result \S+: .*GAME_KIND_` + daily.game + `.*"reader-Ann".*VERDICT_WIN`)
		require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Regexp(c, result, s.process.Printed()) }, patience, 20*time.Millisecond)
		s.ahead.Store(0)
	}
	manual.RequirePrinted(t, s.promise, s.process.Printed())

	forged, err := http.Post(s.games+"/parlor-results", "application/json", strings.NewReader(`{"data": {}}`))
	require.NoError(t, err)
	defer forged.Body.Close()
	assert.Equal(t, http.StatusUnauthorized, forged.StatusCode)
}

func TestPictureOfTheExampleSite(t *testing.T) {
	if *screenshots == "" {
		t.Skip("it needs -screenshots")
	}
	b := startNewsSite(t).signIn()
	// A picture that reaches beyond the window resizes it for a moment, and may catch the frame at the wrong height.
	tall := screen{"tall", desktop.width, 1120}
	b.resize(tall)
	b.beginEmbedded("sudoku").click("#grid .blank")
	b.photograph("site.webp", tall)
}
