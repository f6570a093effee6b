//go:build clients

package clients

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/parlortest"
)

// `make clients` puts the generators on the path. Each program in testdata takes a server's URL, a token,
// a seed and the cards to flip, and then flips once more.
func TestAClientGeneratedFromEachDocumentPlaysToADraw(t *testing.T) {
	t.Setenv("GOWORK", "off")
	server := parlortest.Start(t, parlortest.WithFlags("--base-path", "/games"))
	arguments := append([]string{"run", "-gcflags=-N -l", ".", server.URL(), server.BackendToken("site"), strconv.Itoa(seed)}, flipsToADraw(t, server)...)
	for _, c := range []struct{ program, document, generate string }{
		{"swagger2", "/openapi.json", "swagger generate client --quiet --spec api.json --name parlor --skip-validation --with-flatten remove-unused"},
		{"openapi3", "/openapi.v3.json", "oapi-codegen -generate types,client -package main -o api.go api.json"},
	} {
		t.Run(c.program, func(t *testing.T) {
			folder := t.TempDir()
			require.NoError(t, os.CopyFS(folder, os.DirFS(filepath.Join("testdata", c.program))))
			for _, name := range []string{"go.mod", "go.sum"} {
				text, err := os.ReadFile(filepath.Join(root, "tools/clients", name))
				require.NoError(t, err)
				require.NoError(t, os.WriteFile(filepath.Join(folder, name), text, 0o600))
			}
			response, err := http.Get(server.URL() + c.document)
			require.NoError(t, err)
			defer response.Body.Close()
			document, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			if c.program == "swagger2" {
				document = onlyMemory(t, document)
			}
			require.NoError(t, os.WriteFile(filepath.Join(folder, "api.json"), document, 0o600))

			generate := strings.Fields(c.generate)
			run(t, folder, exec.Command(generate[0], generate[1:]...))
			assert.Equal(t, "user José\nflipped 0\ndraw\nrefused GAME_OVER\n", run(t, folder, exec.Command("go", arguments...)))
		})
	}
}

// onlyMemory drops the other services' routes, over which go-swagger and the compiler take minutes.
func onlyMemory(t *testing.T, text []byte) []byte {
	var document map[string]any
	require.NoError(t, json.Unmarshal(text, &document))
	maps.DeleteFunc(document["paths"].(map[string]any), func(path string, _ any) bool { return !strings.HasPrefix(path, "/v1/memory/") })
	text, err := json.Marshal(document)
	require.NoError(t, err)
	return text
}
