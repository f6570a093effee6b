package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/tests/manual"
)

func TestTheManualsLinesEmbedAGameBehindItsProxy(t *testing.T) {
	slow(t)
	port := reservePort(t)
	front := port.Addr().String()
	p := newPublisher(t, func(s *system.Settings) { s.EmbedOrigins = []string{"http://" + front} })
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/parlor-token" {
			p.giveToken(t, w, r)
			return
		}
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,">`, p.body.Load())
	}))
	t.Cleanup(site.Close)
	games := strings.Replace(manual.Example(t, "docs/embedding.md", "location /games/"), "127.0.0.1:3000", p.parlor.HTTPAddress(), 1)
	require.NoError(t, port.Close())
	startNginx(t, fmt.Sprintf("server { listen %s; location / { proxy_pass %s; } %s }", front, site.URL, games))

	look := "<style>" + manual.Example(t, "docs/embedding.md", "parlor-game {") + "</style>"
	for _, lines := range []string{
		manual.Example(t, "README.md", "<script"),
		manual.Example(t, "docs/sites.md", "<script"),
		strings.Replace(manual.Example(t, "docs/embedding.md", "<script"), "https://games.example.com", p.parlor.URL(), 1),
	} {
		p.body.Store(look + lines)
		p.tokensGiven.Store(0)
		b := newTab(t, "http://"+front)
		b.open("/")
		game := b.inside("parlor-game")
		game.reach("doorstep")
		assert.Positive(t, p.tokensGiven.Load(), lines)
		assert.Equal(t, "rgb(164, 22, 26) 2px Georgia, serif", eval[string](game,
			`(({ backgroundColor, borderRadius, fontFamily }) => [backgroundColor, borderRadius, fontFamily].join(" "))(getComputedStyle($("#begin")))`))
	}
}

func TestTheManualsFileAddsALanguage(t *testing.T) {
	slow(t)
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "fr.json"), []byte(manual.Example(t, "docs/embedding.md", "{")), 0o600))
	b := newTab(t, startParlor(t, func(s *system.Settings) { s.WebFolder = folder }).URL())
	b.open("/play/memory")
	b.start()
	b.open("/")
	b.read("#unfinished", "0 moves")
	b.read("#language", "Français")
	eval[bool](b, `($("#language").value = "fr", $("#language").dispatchEvent(new Event("input")))`)
	b.read("#unfinished", "0 coup")
}
