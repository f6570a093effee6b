// Package web serves the browser client, which is embedded in the binary and uses only the public REST API.
//
// The folder pages holds the HTML templates, and lines holds every text that a player reads, in each language. The
// folder assets holds the ES modules and CSS, which are served as they are written.
package web

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"sync"
)

//go:embed pages lines assets
var embedded embed.FS

// Config says where the client is served and what it offers. Every field is optional.
type Config struct {
	// BasePath is what a browser puts before every path, such as "/games". Requests arrive without it.
	BasePath string
	// EmbedOrigins are the sites that may frame the pages; "*" is any.
	EmbedOrigins []string
	// Services names the services behind the gateway, and a game that is not among them is not offered. By default
	// every game is.
	Services []string
	// Folder holds a site's own lines, style sheet, fonts and pictures.
	Folder string
}

// New returns a handler for the client's pages and assets, which answers any other path with a "not found" page.
// Mount it at "/". It fails if the site's folder cannot be used.
func New(config Config) (http.Handler, error) {
	s, err := newSite(config)
	if err != nil {
		return nil, fmt.Errorf("web client: %w", err)
	}
	return s, nil
}

// Handler is New with the default Config.
func Handler() http.Handler {
	handler, err := New(Config{})
	if err != nil {
		panic(err) // With no folder, only a broken build can fail.
	}
	return handler
}

// A site is the client as one Config shapes it.
type site struct {
	config    Config
	policy    string
	assets    *assets
	languages *languages
	games     []string
	pages     map[string]*page
	// rendered maps each view that has been asked for to its *file.
	rendered sync.Map
}

func newSite(config Config) (*site, error) {
	var own fs.FS
	if config.Folder != "" {
		own = os.DirFS(config.Folder)
	}
	s := &site{config: config, policy: policy(config.EmbedOrigins), games: offeredGames(config.Services)}
	s.pages = listPages(s.games)
	var err error
	if s.languages, err = loadLanguages(own); err == nil {
		s.assets, err = loadAssets(own)
	}
	if err != nil && own != nil {
		err = fmt.Errorf("the folder %s: %w", config.Folder, err)
	}
	return s, err
}

// policy allows the site's own scripts, styles, fonts, images and API, and nothing else. With no Trusted Types policy
// to make one, a script cannot turn a string into markup, so players' text can only ever be text.
func policy(embedOrigins []string) string {
	return "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors " + cmp.Or(strings.Join(embedOrigins, " "), "'none'") + "; " +
		"require-trusted-types-for 'script'; trusted-types 'none'"
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", s.policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-cache")

	if r.Method == http.MethodPost && r.URL.Path == qrPath {
		serveQR(w, r)
		return
	}
	found, immutable := s.assets.find(r.URL.Path)
	if found == nil {
		wanted := s.viewOf(w, r)
		var err error
		if found, err = s.html(wanted); err != nil {
			http.Error(w, "the page cannot be made: "+err.Error(), http.StatusInternalServerError)
			return
		}
		if wanted.page == notFoundPage {
			found.send(w, r, http.StatusNotFound)
			return
		}
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, r.Method+" is not allowed here; use GET", http.StatusMethodNotAllowed)
		return
	}
	if immutable {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	found.serve(w, r)
}

// framedPrefix starts the paths of the pages as <parlor-game> shows them: /embed/<language>/play/sudoku. The
// language is in the path because a frame may have no cookies, and so that it lasts from link to link.
const framedPrefix = "/embed/"

func (s *site) viewOf(w http.ResponseWriter, r *http.Request) view {
	var wanted view
	path := r.URL.Path
	if rest, framed := strings.CutPrefix(path, framedPrefix); framed {
		tag, inner, _ := strings.Cut(rest, "/")
		wanted, path = view{framed: true, language: s.languages.closest(tag)}, "/"+inner
	} else {
		wanted.language = s.playersLanguage(w, r)
	}
	wanted.page = cmp.Or(s.pages[path], s.pages[strings.TrimSuffix(path, "/")], notFoundPage)
	return wanted
}

const (
	languageCookie = "parlor-lang"
	secondsInAYear = 365 * 24 * 3600
)

// playersLanguage is the one in ?lang=, which a cookie then keeps, or else the browser's own.
func (s *site) playersLanguage(w http.ResponseWriter, r *http.Request) *catalogue {
	w.Header().Add("Vary", "Accept-Language, Cookie")
	if asked := r.URL.Query().Get("lang"); asked != "" {
		chosen := s.languages.closest(asked)
		http.SetCookie(w, &http.Cookie{
			Name: languageCookie, Value: chosen.Tag, Path: cmp.Or(s.config.BasePath, "/"),
			MaxAge: secondsInAYear, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
		return chosen
	}
	if cookie, err := r.Cookie(languageCookie); err == nil {
		return s.languages.closest(cookie.Value)
	}
	return s.languages.closest(r.Header.Get("Accept-Language"))
}
