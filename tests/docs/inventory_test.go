package docs

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// operatorsPages need containers, a cluster, a database or a benchmark's time. Their commands are not run
// here; tests/compose, tests/kube and tests/release test what they describe.
var operatorsPages = regexp.MustCompile(`^docs/(deployment|kubernetes|postgres|backup|guarantees|performance)\b`)

// excused names an example by its page and its first words, and says why it is not run here.
type excused struct{ page, start, why string }

// notRun lists the examples of the other pages that this package does not run.
var notRun = []excused{
	{"README.md", "go run ./cmd/parlor serve", "it runs the tests; tests/release tries go install"},
	{"README.md", "go run ./examples/evaluator", "examples/evaluator plays every kind of game"},
	{"README.md", "docker compose up", "tests/compose starts and scales the stack"},
	{"README.md", "<script", "tests/browser embeds these lines, in the page of examples/site"},
	{"docs/sites.md", "<script", "the same"},
	{"docs/sites.md", "$ sudo cp", "tests/browser runs the site behind an nginx of its own"},
	{"docs/embedding.md", "<script", "tests/browser embeds each game"},
	{"docs/embedding.md", "parlor-game {", "it is the style of the page of examples/site"},
	{"docs/embedding.md", "location /games/", "it is part of the nginx.conf of examples/site"},
	{"docs/embedding.md", "{\n  \"language.name\"", "tests/browser adds a language by a file of its own"},
	{"docs/agents.md", "from openenv", "it needs OpenEnv's package; e2e speaks the same protocol"},
	{"docs/mcp.md", `{"mcpServers"`, "an assistant's program reads it; cmd/internal/mcpcmd tests the command"},
	{"docs/terminal.md", "parlor play connect4 --server", "it waits for a person; cmd/internal/playcmd pairs two terminals"},
	{"docs/engines.md", "go get", "tests/release fetches the module"},
	{"docs/architecture.md", "flowchart", "it is a drawing"},
	{"examples/README.md", "$ PARLOR_TOKEN=$(go run ./cmd/parlor token chatbot)", "examples/chatbot holds such a chat"},
	{"examples/README.md", "curl -fsSO", "tests/clients runs it as written"},
	{"examples/README.md", "$ PARLOR_TOKEN=$(go run ../../cmd/parlor token pythonbot)", "tests/clients holds this chat"},
	{"examples/README.md", "$ go run ./examples/evaluator", "examples/evaluator runs it as written"},
}

// example is a fenced block of code.
type example struct{ language, code string }

// canBeChecked reports whether the example says what it prints, or starts the server for its page.
func (e example) canBeChecked() bool {
	return e.language == "console" || promise.MatchString(e.code) || strings.HasPrefix(e.code, "parlor serve ")
}

// runnableExamples returns, by page, every example that the lists above do not excuse. It fails on one that
// cannot be checked, and on an entry of notRun whose example is gone.
func runnableExamples(t *testing.T) map[string][]example {
	fenced := regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	runnable, unused := map[string][]example{}, slices.Clone(notRun)
	for path, text := range filesEnding(t, ".md") {
		page, err := filepath.Rel(root, path)
		require.NoError(t, err)
		if page = filepath.ToSlash(page); operatorsPages.MatchString(page) {
			continue
		}
		for _, block := range fenced.FindAllStringSubmatch(text, -1) {
			found := example{language: block[1], code: block[2]}
			excuse := slices.IndexFunc(unused, func(e excused) bool { return e.page == page && strings.HasPrefix(found.code, e.start) })
			if excuse >= 0 {
				unused = slices.Delete(unused, excuse, excuse+1)
			} else if assert.True(t, found.canBeChecked(), "give this example of %s a promise, or add it to notRun:\n%s", page, found.code) {
				runnable[page] = append(runnable[page], found)
			}
		}
	}
	assert.Empty(t, unused, "these examples are gone")
	return runnable
}
