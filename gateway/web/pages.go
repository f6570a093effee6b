package web

import (
	"bytes"
	"html/template"
	"io/fs"
)

// A page is a template from the folder pages, with the assets that bring it to life.
type page struct {
	Path      string
	Title     string
	Templates []string // They define "main", and may redefine the layout's other blocks.
	Styles    []string
	Script    string
}

var pages = []page{
	{Path: "/", Title: "Parlor", Templates: []string{"not-found.html"}, Script: "js/not-found.js"},
}

var notFoundPage = page{Title: "Not found", Templates: []string{"not-found.html"}, Script: "js/not-found.js"}

func (p page) render(source fs.FS, a *assets) (*file, error) {
	names := []string{"pages/layout.html"}
	for _, name := range p.Templates {
		names = append(names, "pages/"+name)
	}
	functions := template.FuncMap{"asset": a.url, "modules": a.modules}
	layout, err := template.New("layout.html").Funcs(functions).ParseFS(source, names...)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	if err := layout.Execute(&html, p); err != nil {
		return nil, err
	}
	return newFile("text/html; charset=utf-8", html.Bytes()), nil
}
