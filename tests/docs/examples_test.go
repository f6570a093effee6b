package docs

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/tests/manual"
)

// preludes do what a page asks its reader to do by hand.
var preludes = map[string]string{
	// Press "Link a device" in a browser.
	"docs/terminal.md": `GUEST=$(curl -s http://localhost:3000/v1/players:createGuest -d '{}' | sed -E 's/.*"token": ?"([^"]+)".*/\1/')
CODE=$(curl -s http://localhost:3000/v1/players:createLinkCode -H "Authorization: Bearer $GUEST" -d '{}' | cut -d'"' -f4)
`,
}

func TestTheExamplesPrintWhatTheyPromise(t *testing.T) {
	t.Parallel()
	shared := newReader(t)
	shared = serve(shared, "parlor serve").calledFrom(shared)
	root, err := filepath.Abs(manual.Root)
	require.NoError(t, err)
	pages := examplesWithoutATestOfTheirOwn(t)
	for _, page := range slices.Sorted(maps.Keys(pages)) {
		t.Run(page, func(t *testing.T) {
			reader := shared
			reader.T, reader.Dir = t, t.TempDir()
			// A page's shell examples run as one script, since later ones use the variables of earlier ones.
			var script string
			for _, example := range pages[page] {
				switch {
				case startsAServer(example):
					reader = newReader(t)
					reader = serve(reader, example.Code).calledFrom(reader)
				case example.Language == "go":
					// It is compiled in the repository, where its imports are found.
					reader.RunProgram(example.Code, "main.go", `go run -C '`+root+`' "$PWD/main.go"`)
				case example.Language == "console":
					reader.Run(example.Code)
				default:
					script += example.Code
				}
			}
			if script != "" {
				reader.Run(preludes[page] + script)
			}
		})
	}
}

func startsAServer(example manual.Block) bool {
	return strings.HasPrefix(example.Code, "parlor serve ")
}
