package browser

import (
	"encoding/json"
	"fmt"
	"net"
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
)

const siteFolder = "../../examples/site"

// newsSite is examples/site and a Parlor, both behind the example's nginx. The page is read as localhost
// and the games come from 127.0.0.1, which to a browser is another origin and another site.
type newsSite struct {
	t           *testing.T
	page, games string
	token, log  string
	// ahead is how far Parlor's clock has been put forward.
	ahead atomic.Int64
}

func startNewsSite(t *testing.T) *newsSite {
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		nginx, err = exec.LookPath("/usr/sbin/nginx")
	}
	if err != nil && os.Getenv("PARLOR_REQUIRE_ALL") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	sharedBrowser(t)
	folder := t.TempDir()
	output, err := exec.CommandContext(t.Context(), "go", "build", "-C", siteFolder, "-o", folder).CombinedOutput()
	require.NoError(t, err, "%s", output)

	frontPort, backPort := reservePort(t), reservePort(t)
	front, back := frontPort.Addr().String(), backPort.Addr().String()
	s := &newsSite{t: t, page: "http://" + strings.Replace(front, "127.0.0.1", "localhost", 1), games: "http://" + front, log: filepath.Join(folder, "log")}
	parlor := startParlor(t, func(settings *system.Settings) {
		settings.BasePath, settings.EmbedOrigins = "/games", []string{s.page}
		settings.WebhookNetworks = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
		settings.Calendar.Clock = func() time.Time { return now().Add(time.Duration(s.ahead.Load())) }
	})
	s.token = parlor.BackendToken("harbour-post")

	server, err := os.ReadFile(filepath.Join(siteFolder, "nginx.conf"))
	require.NoError(t, err)
	addresses := strings.NewReplacer("127.0.0.1:8080", front, "127.0.0.1:8081", back, "127.0.0.1:3000", parlor.HTTPAddress())
	config := "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n" + addresses.Replace(string(server))
	for _, module := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += module + "_temp_path " + module + ";\n"
	}
	require.NoError(t, os.WriteFile(filepath.Join(folder, "nginx.conf"), []byte(config+"}"), 0o600))
	s.run(exec.Command(nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"), frontPort)

	site := exec.Command(filepath.Join(folder, "site"))
	secret := s.call(http.MethodPost, "/webhooks", `{"url": "`+s.games+`/parlor-results"}`)["secret"]
	site.Env = []string{
		"PARLOR_URL=" + parlor.URL(), "PARLOR_TOKEN=" + s.token, fmt.Sprint("WEBHOOK_SECRET=", secret), "SITE_ADDRESS=" + back, "GAMES_ORIGIN=" + s.games,
	}
	s.run(site, backPort)
	return s
}

// reservePort keeps a port from other tests until its server is ready to take it.
func reservePort(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// run starts a server for the length of the test, and waits until it listens.
func (s *newsSite) run(server *exec.Cmd, port net.Listener) {
	log, err := os.OpenFile(s.log, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	require.NoError(s.t, err)
	defer log.Close()
	server.Stderr = log
	require.NoError(s.t, port.Close())
	require.NoError(s.t, server.Start())
	s.t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	require.EventuallyWithT(s.t, func(c *assert.CollectT) {
		conn, err := net.Dial("tcp", port.Addr().String())
		require.NoError(c, err, s.logged())
		_ = conn.Close()
	}, patience, 20*time.Millisecond)
}

func (s *newsSite) logged() string {
	text, _ := os.ReadFile(s.log)
	return string(text)
}

// call makes a call of the backend's, through nginx.
func (s *newsSite) call(verb, path, body string) (reply map[string]any) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), verb, s.games+"/games/v1"+path, strings.NewReader(body))
	require.NoError(s.t, err)
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	require.NoError(s.t, json.NewDecoder(response.Body).Decode(&reply))
	require.Equal(s.t, http.StatusOK, response.StatusCode, reply)
	return reply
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
		s.call(http.MethodPut, "/"+daily.game+"/dailies/today", daily.settings)
		frame := b.beginEmbedded(daily.game)
		assert.Equal(t, s.games, eval[string](frame, "location.origin"))

		s.ahead.Store(int64(121 * time.Second)) // the site's tokens last two minutes
		daily.solve(frame)
		b.read("#news", "You scored")
		assert.Equal(t, 2, eval[int](b, `performance.getEntriesByName(location.origin + "/parlor-token").length`), daily.game)

		// The site logs only what the specification's library has verified.
		result := regexp.MustCompile(`(?i)result \S+: .*GAME_KIND_` + daily.game + `.*"reader-Ann".*VERDICT_WIN`)
		require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Regexp(c, result, s.logged()) }, patience, 20*time.Millisecond)
		s.ahead.Store(0)
	}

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
