// Package docs holds the manual to the product: its examples run, its links lead somewhere, and it
// names every reason for a refusal.
package docs

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const root = "../.."

var (
	codeBlock = regexp.MustCompile("(?s)```(sh|go)\n(.*?)```")
	// promise is a comment that shows what the line before prints, with … for what it leaves out.
	promise = regexp.MustCompile(`(?m)(?:#|//) → (.*)$`)
)

func TestTheExamplesPrintWhatTheyPromise(t *testing.T) {
	if testing.Short() {
		t.Skip("builds parlor")
	}
	for _, program := range []string{"bash", "curl"} {
		if _, err := exec.LookPath(program); err != nil {
			require.Empty(t, os.Getenv("PARLOR_REQUIRE_ALL"), err)
			t.Skip(err)
		}
	}
	programs := t.TempDir()
	run(t, "go", "build", "-ldflags=-s", "-o", programs, "./cmd/parlor")
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	local := serve(t)
	for _, page := range []string{"README.md", "docs/api.md", "docs/players.md", "docs/sites.md", "docs/dailies.md", "docs/results.md", "docs/moderation.md", "docs/statistics.md", "docs/ratings.md", "docs/opponents.md", "docs/mastermind.md", "docs/memory.md", "docs/connect4.md", "docs/sudoku.md", "docs/agents.md", "docs/engines.md"} {
		t.Run(page, func(t *testing.T) {
			local, script, programs := local, "set -euo pipefail\n", 0
			if page == "docs/sites.md" { // it starts with a server of its own
				local = serve(t, strings.Fields(codeBlock.FindStringSubmatch(read(t, filepath.Join(root, page)))[2])[2:]...)
			}
			for _, block := range codeBlock.FindAllStringSubmatch(read(t, filepath.Join(root, page)), -1) {
				code := local.Replace(block[2])
				if block[1] == "go" {
					source := filepath.Join(t.TempDir(), "main.go")
					require.NoError(t, os.WriteFile(source, []byte(code), 0o600))
					keepsPromises(t, code, run(t, "go", "run", source))
					programs++
				} else if strings.Contains(code, "curl ") {
					script += code
				}
			}
			// A mark after each promise keeps one command's output from answering for another's.
			printed := strings.Split(run(t, "bash", "-c", promise.ReplaceAllString(script, "echo ∎")), "∎")
			promises := promise.FindAllString(script, -1)
			require.Positive(t, len(promises)+programs)
			for i, promised := range promises {
				keepsPromises(t, promised, printed[i])
			}
		})
	}
}

func keepsPromises(t *testing.T, code, printed string) {
	t.Helper()
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	promised := promise.FindStringSubmatch(code)
	require.NotNil(t, promised, "the example promises nothing")
	assert.Regexp(t, strings.ReplaceAll(regexp.QuoteMeta(squeeze(promised[1])), "…", ".*"), squeeze(printed))
}

// serve starts parlor, and returns what turns the manual's addresses into its own.
func serve(t *testing.T, flags ...string) *strings.Replacer {
	t.Setenv("PARLOR_DATA", t.TempDir())

	server := exec.Command("parlor", append([]string{"serve", "--http=127.0.0.1:0", "--grpc=127.0.0.1:0", "--log-format=json"}, flags...)...)
	logs, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	var ready struct{ HTTP, GRPC string }
	for lines := bufio.NewScanner(logs); ready.GRPC == ""; {
		require.True(t, lines.Scan(), "the server did not start")
		require.NoError(t, json.Unmarshal(lines.Bytes(), &ready), lines.Text())
	}
	return strings.NewReplacer("http://localhost:3000", strings.TrimSuffix(ready.HTTP, "/games"), "localhost:50051", ready.GRPC)
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = root, t.Output()
	printed, err := command.Output()
	require.NoError(t, err, "%s", printed)
	return string(printed)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}
