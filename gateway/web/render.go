package web

import (
	"bytes"
	"html/template"
	"slices"
	"strings"
)

// A view is a page in one language, on its own or for a frame in another site's page.
type view struct {
	page     *page
	language *catalogue
	framed   bool
}

// html renders a view at its first visit, so a server that only answers the API never pays for it.
func (s *site) html(v view) (*file, error) {
	if known, ok := s.rendered.Load(v); ok {
		return known.(*file), nil
	}
	facts, err := s.factsOf(v)
	if err != nil {
		return nil, err
	}
	layout, err := s.parse(v, slices.Concat([]string{"layout.html", "icons.html"}, v.page.Templates)...)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	if err := layout.Execute(&html, facts); err != nil {
		return nil, err
	}
	made := newFile("text/html; charset=utf-8", html.Bytes())
	s.rendered.Store(v, made)
	return made, nil
}

// pageFacts is what the templates are given.
type pageFacts struct {
	*page
	Language  *catalogue
	Languages []*catalogue
	// Modules are the page's script and all that it imports.
	Modules []string
	// ForScripts is written into the page as JSON.
	ForScripts scriptFacts
}

// scriptFacts is what a page's scripts are given; assets/js/facts.js reads it.
type scriptFacts struct {
	// Base goes before the API's paths, and Root before those of the pages.
	Base         string          `json:"base"`
	Root         string          `json:"root"`
	Framed       bool            `json:"framed"`
	AtDesk       bool            `json:"atDesk"`
	EmbedOrigins []string        `json:"embedOrigins"`
	Games        []string        `json:"games"`
	Game         string          `json:"game"`
	Lines        map[string]line `json:"lines"`
}

func (s *site) factsOf(v view) (pageFacts, error) {
	scripts := []string{v.page.Script}
	for _, game := range s.games {
		if v.page.GameModule != "" && (v.page.Game == "" || v.page.Game == game) {
			scripts = append(scripts, "js/"+game+"/"+v.page.GameModule)
		}
	}
	modules, err := s.assets.modules(scripts...)
	if err != nil {
		return pageFacts{}, err
	}
	return pageFacts{
		page: v.page, Language: v.language, Languages: s.languages.all, Modules: modules,
		ForScripts: scriptFacts{
			Base: s.config.BasePath, Root: s.root(v), Framed: v.framed, AtDesk: v.page.AtDesk,
			EmbedOrigins: append([]string{}, s.config.EmbedOrigins...),
			Games:        append([]string{}, s.games...), Game: v.page.Game,
			Lines: v.language.linesNamedIn(s.assets.sources(modules)),
		},
	}, nil
}

func (s *site) root(v view) string {
	root := s.config.BasePath
	if v.framed {
		root += framedPrefix + v.language.Tag
	}
	if v.page.AtDesk {
		root += deskPath
	}
	return root
}

// parse reads templates from the folder pages, and returns the first.
func (s *site) parse(v view, names ...string) (*template.Template, error) {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = "pages/" + name
	}
	return template.New(names[0]).Funcs(template.FuncMap{
		"t":       v.language.text,
		"rich":    v.language.richText,
		"framed":  func() bool { return v.framed },
		"games":   func() []string { return s.games },
		"offered": func(game string) bool { return slices.Contains(s.games, game) },
		"link":    func(path string) string { return s.root(v) + path },
		"has":     func(asset string) bool { return s.assets.files[asset] != nil },
		"numbers": numbers,
		"asset": func(name string) (string, error) {
			url, err := s.assets.url(name)
			return s.config.BasePath + url, err
		},
		"forTwo":      func(game string) bool { return slices.Contains(gamesForTwo(s.games), game) },
		"gamesForTwo": func() []string { return gamesForTwo(s.games) },
		"drawing":     func(game, name string) (template.HTML, error) { return s.drawing(v, game, name) },
	}).ParseFS(embedded, paths...)
}

// drawing is a template that every game defines under one name, such as its "cover" for the home page.
func (s *site) drawing(v view, game, name string) (template.HTML, error) {
	own, err := s.parse(v, "games/"+game+".html")
	if err != nil {
		return "", err
	}
	var html strings.Builder
	err = own.ExecuteTemplate(&html, name, nil)
	return template.HTML(html.String()), err
}

// A numberMenu offers a range of numbers, so that a form cannot hold a value outside it.
type numberMenu struct {
	Values []int
	Chosen int
}

func numbers(least, most, chosen int) numberMenu {
	menu := numberMenu{Chosen: chosen}
	for value := least; value <= most; value++ {
		menu.Values = append(menu.Values, value)
	}
	return menu
}
