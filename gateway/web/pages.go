package web

import (
	"io/fs"
	"slices"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/parlor/parlor/internal/catalog"
)

// A page is a template from the folder pages, with the assets that bring it to life.
type page struct {
	Path      string
	TitleKey  string
	Game      string   // On a game's page, the API's name for the game.
	Templates []string // They define "main", and may redefine the layout's other blocks.
	Styles    []string
	Script    string
	// GameModule is a file in each game's folder that the script imports while it runs, where no import statement shows it.
	GameModule string
	// AtDesk pages act with an editor's token, and lead only to each other.
	AtDesk bool
}

// deskPath is the editor's desk, and starts the paths of the games' pages at which an editor tries a puzzle.
const deskPath = "/desk"

var notFoundPage = plainPage("", "not-found")

// offeredGames returns the catalog's games that are deployed and have a page.
func offeredGames(services []string) (names []string) {
	for _, game := range catalog.Games {
		_, err := fs.Stat(embedded, "pages/games/"+game.Name+".html")
		if err == nil && (services == nil || slices.Contains(services, game.Name)) {
			names = append(names, game.Name)
		}
	}
	return names
}

// gamesForTwo returns those of the named games in which a player can have an opponent: those that have a bot.
func gamesForTwo(offered []string) (names []string) {
	for _, game := range catalog.Games {
		request := protoreflect.FullName(game.GRPC.ServiceName).Parent().Append("CreateGameRequest")
		found, err := protoregistry.GlobalTypes.FindMessageByName(request)
		if err == nil && found.Descriptor().Fields().ByName("bot") != nil && slices.Contains(offered, game.Name) {
			names = append(names, game.Name)
		}
	}
	return names
}

// listPages returns the pages by their paths.
func listPages(games []string) map[string]*page {
	home := plainPage("/", "home")
	home.GameModule = "glance.js"
	list := []*page{
		home,
		deskPage(games),
		plainPage("/archive", "archive", "css/calendar.css"),
		plainPage("/history", "history", "css/history.css"),
		plainPage("/profile", "profile", "css/devices.css"),
	}
	for _, name := range []string{"records", "leaderboard"} {
		list = append(list, plainPage("/"+name, name))
	}
	for _, game := range games {
		list = append(list, gamePage(game), trialPage(game))
	}
	if len(gamesForTwo(games)) > 0 {
		list = append(list, plainPage("/ratings", "ratings", "css/charts.css"))
	}
	if slices.Contains(games, "sudoku") {
		viewer := plainPage("/play/sudoku/viewer", "viewer")
		viewer.Styles = []string{"css/viewer.css"}
		list = append(list, viewer)
	}
	byPath := map[string]*page{}
	for _, p := range list {
		byPath[p.Path] = p
	}
	return byPath
}

func plainPage(path, name string, moreStyles ...string) *page {
	return &page{
		Path: path, TitleKey: name + ".title",
		Templates: []string{name + ".html"},
		Styles:    append([]string{"css/home.css", "css/lists.css", "css/sheets.css"}, moreStyles...),
		Script:    "js/pages/" + name + ".js",
	}
}

func gamePage(game string) *page {
	return &page{
		Path: "/play/" + game, TitleKey: "title." + game, Game: game,
		Templates: []string{"table.html", "games/" + game + ".html"},
		Styles:    []string{"css/lists.css", "css/table.css", "css/" + game + ".css"},
		Script:    "js/" + game + "/main.js", GameModule: "glance.js",
	}
}

func deskPage(games []string) *page {
	desk := plainPage(deskPath, "desk", "css/calendar.css", "css/charts.css")
	for _, game := range games {
		desk.Styles = append(desk.Styles, "css/"+game+".css")
	}
	desk.Styles = append(desk.Styles, "css/desk.css")
	desk.GameModule, desk.AtDesk = "desk.js", true
	return desk
}

func trialPage(game string) *page {
	trial := gamePage(game)
	trial.Path, trial.AtDesk = deskPath+trial.Path, true
	trial.Styles = append(trial.Styles, "css/trial.css")
	return trial
}
