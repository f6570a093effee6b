package web

import (
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/language"
)

func siteWith(t *testing.T, files map[string]string) (*site, error) {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return newSite(Config{Folder: folder})
}

func TestEveryShippedLanguageHasEveryLineAndEveryPage(t *testing.T) {
	shipped, err := readLines(embedded, "lines/*/*.json", func(name string) string { return path.Base(path.Dir(name)) })
	require.NoError(t, err)
	require.Len(t, shipped, 3)
	english := shipped[language.English]
	for tag, lines := range shipped {
		assert.Equal(t, slices.Sorted(maps.Keys(english)), slices.Sorted(maps.Keys(lines)), tag)
		assert.NoError(t, checkLines(lines, english), tag)
		for path := range plainSite.pages {
			for _, address := range []string{path + "?lang=" + tag.String(), "/embed/" + tag.String() + path} {
				reply := fetch(http.MethodGet, address)
				require.Equal(t, http.StatusOK, reply.Code, "%s: %s", address, reply.Body)
				assert.Contains(t, reply.Body.String(), `<html lang="`+tag.String())
			}
		}
	}
}

func TestTheScriptsAndTheCatalogueAgree(t *testing.T) {
	var scripts, templates []byte
	require.NoError(t, fs.WalkDir(embedded, ".", func(name string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(embedded, name)
		switch path.Ext(name) {
		case ".js":
			scripts = append(scripts, text...)
		case ".html":
			templates = append(templates, text...)
		}
		return err
	}))
	english := plainSite.languages.all[0]
	for _, match := range regexp.MustCompile(`\b(?:t|phrase)\((?:[^"()]*\? )?"([\w.-]+)"`).FindAllSubmatch(scripts, -1) {
		assert.NotNil(t, english.lines[string(match[1])], "no line is called %s", match[1])
	}
	used := english.linesNamedIn(append(scripts, templates...))
	for key := range english.lines {
		namedInGo := key == "language.name" || strings.HasSuffix(key, ".title")
		assert.True(t, used[key] != nil || namedInGo, "nothing uses the line %s", key)
	}
}

func TestTheLanguageIsTheOneAskedForOrElseTheBrowsers(t *testing.T) {
	tag := regexp.MustCompile(`<html lang="(.*?)"`)
	for _, c := range []struct{ path, header, value, want string }{
		{"/", "Accept-Language", "fr-CH, de-AT;q=0.8, en;q=0.5", "de"},
		{"/", "Accept-Language", "ja", "en"},
		{"/", "Cookie", "parlor-lang=es", "es"},
		{"/?lang=de", "Cookie", "parlor-lang=es", "de"},
		{"/?lang=%3Cb%3E", "Accept-Language", "de", "en"},
		{"/embed/es-MX/archive", "Cookie", "parlor-lang=de", "es"},
	} {
		assert.Equal(t, c.want, tag.FindStringSubmatch(fetch(http.MethodGet, c.path, c.header, c.value).Body.String())[1], c)
	}
}

func TestASiteAddsALanguageAndChangesLinesThatStayText(t *testing.T) {
	s, err := siteWith(t, map[string]string{
		"en.json":    "\ufeff{\r\n\"site.name\": \"<i>Daily</i>\", \"result.solved\": \"</script>\", \"sudoku.rules.aim\": \"*<u>*\"\r\n}",
		"de-CH.json": `{"table.hint": "Hinwiis"}`,
		"logo.svg":   `<svg xmlns="http://www.w3.org/2000/svg"/>`,
	})
	require.NoError(t, err)
	page := fetchFrom(s, http.MethodGet, "/play/sudoku").Body.String()
	for _, want := range []string{"&lt;i&gt;Daily&lt;/i&gt;", `"result.solved":"\u003c/script\u003e"`, "<b>&lt;u&gt;</b>", "/site/logo.svg", ">de-CH</option>"} {
		assert.Contains(t, page, want)
	}
	assert.NotContains(t, page, "Parlor")

	swiss := fetchFrom(s, http.MethodGet, "/embed/de-CH/play/sudoku").Body.String()
	assert.Contains(t, swiss, "Hinwiis")
	assert.Contains(t, swiss, "Aufgeben", "the other lines are those of the base language")
}

func TestAFaultInASitesFolderIsNamed(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"fr.json", `{"table.hnit": "x"}`, `fr.json: no line is called "table.hnit"`},
		{"fr.json", `{"result.wins": "{nom} gagne"}`, `"result.wins" has no value for {nom}`},
		{"fr.json", `{"list.moves": {"one": "x"}}`, `needs the plural form "other"`},
		{"fr.json", `{"list.moves": {"single": "x", "other": "y"}}`, `has the form "single"`},
		{"fr.json", `{"list.moves": 3}`, "a line is a text"},
		{"fr.json", `{"table.hint": "x",}`, "fr.json: invalid character"},
		{"fr.json", "{\"table.hint\": \"\xe9\"}", "fr.json: save it as UTF-8"},
		{"french.json", `{}`, "french.json is not named for a language"},
		{"big.png", strings.Repeat("x", maxAssetBytes+1), "big.png has 4194305 bytes"},
	} {
		_, err := siteWith(t, map[string]string{c.name: c.text})
		assert.ErrorContains(t, err, c.want)
	}
	_, err := New(Config{Folder: filepath.Join(t.TempDir(), "missing")})
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
