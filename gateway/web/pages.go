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
	Game      string   // On a game's page, the API's name for the game.
	Templates []string // They define "main", and may redefine the layout's other blocks.
	Styles    []string
	Script    string
}

var pages = []page{
	plainPage("/", "Four classic games", "home"),
	gamePage("mastermind", "Mastermind"),
	gamePage("memory", "Memory"),
	gamePage("connect4", "Connect 4"),
	gamePage("sudoku", "Sudoku"),
	plainPage("/history", "History", "history"),
	plainPage("/records", "Records", "records"),
	plainPage("/leaderboard", "Leaderboards", "leaderboard"),
	plainPage("/profile", "Profile", "profile"),
	{
		Path: "/play/sudoku/viewer", Title: "Sudoku viewer",
		Templates: []string{"viewer.html"}, Styles: []string{"css/viewer.css"}, Script: "js/pages/viewer.js",
	},
}

var notFoundPage = plainPage("", "Not found", "not-found")

func plainPage(path, title, name string) page {
	return page{
		Path: path, Title: title,
		Templates: []string{name + ".html"},
		Styles:    []string{"css/home.css", "css/lists.css"},
		Script:    "js/pages/" + name + ".js",
	}
}

func gamePage(game, title string) page {
	return page{
		Path: "/play/" + game, Title: title, Game: game,
		Templates: []string{"table.html", game + ".html"},
		Styles:    []string{"css/lists.css", "css/table.css", "css/" + game + ".css"},
		Script:    "js/" + game + "/main.js",
	}
}

func (p page) render(source fs.FS, a *assets) (*file, error) {
	names := []string{"pages/layout.html", "pages/icons.html"}
	for _, name := range p.Templates {
		names = append(names, "pages/"+name)
	}
	functions := template.FuncMap{"asset": a.url, "modules": a.modules, "numbers": numbers}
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
