// Package web serves the browser client, which is embedded in the binary and uses only the public REST API.
//
// The folder pages holds the HTML, which is put into one layout at start. The folder assets holds the ES modules
// and CSS, which are served as they are written.
package web

import (
	"embed"
	"net/http"
	"strings"
	"sync"
)

//go:embed pages assets
var embedded embed.FS

// policy allows the site's own scripts, styles, images and API, and nothing else. With no Trusted Types policy to
// make one, a script cannot turn a string into markup, so players' text can only ever be text.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// Handler serves the client's pages and assets, and a "not found" page for any other path. Mount it at "/".
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		builtSite().ServeHTTP(w, r)
	})
}

// The site is built at the first visit, so a server that only answers the API never pays for it.
var builtSite = sync.OnceValue(func() *site {
	built, err := buildSite()
	if err != nil {
		panic("web: the embedded client is broken: " + err.Error())
	}
	return built
})

type site struct {
	assets   *assets
	pages    map[string]*file
	notFound *file
}

func buildSite() (*site, error) {
	assets, err := loadAssets(embedded)
	if err != nil {
		return nil, err
	}
	s := &site{assets: assets, pages: map[string]*file{}}
	for _, p := range pages {
		if s.pages[p.Path], err = p.render(embedded, assets); err != nil {
			return nil, err
		}
	}
	s.notFound, err = notFoundPage.render(embedded, assets)
	return s, err
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-cache")

	found := s.pages[r.URL.Path]
	if found == nil {
		found = s.pages[strings.TrimSuffix(r.URL.Path, "/")]
	}
	immutable := false
	if found == nil {
		found, immutable = s.assets.find(r.URL.Path)
	}

	switch {
	case found == nil:
		s.notFound.send(w, r, http.StatusNotFound)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, r.Method+" is not allowed here; use GET", http.StatusMethodNotAllowed)
	default:
		if immutable {
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		found.serve(w, r)
	}
}
