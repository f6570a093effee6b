// Package docs holds the manual to the product: its examples run, its links lead somewhere, and it
// names every reason for a refusal.
package docs

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const root = "../.."

// promise is a comment that shows what the lines before it print, with … for what it leaves out.
var promise = regexp.MustCompile(`(?m)(?:#|//) → (.*)$`)

// preludes do what a page asks its reader to do by hand.
var preludes = map[string]string{
	// Press "Link a device" in a browser.
	"docs/terminal.md": `GUEST=$(curl -s http://localhost:3000/v1/players:createGuest -d '{}' | sed -E 's/.*"token": ?"([^"]+)".*/\1/')
CODE=$(curl -s http://localhost:3000/v1/players:createLinkCode -H "Authorization: Bearer $GUEST" -d '{}' | cut -d'"' -f4)
`,
}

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
	shared := serve(t)
	pages := runnableExamples(t)
	for _, page := range slices.Sorted(maps.Keys(pages)) {
		t.Run(page, func(t *testing.T) {
			local, script := shared, ""
			for _, example := range pages[page] {
				flags, startsAServer := strings.CutPrefix(example.code, "parlor serve ")
				switch {
				case startsAServer:
					local = serve(t, strings.Fields(flags)...)
				case example.language == "go":
					runProgram(t, local.Replace(example.code))
				case example.language == "console":
					replaySession(t, example.code)
				default:
					script += example.code
				}
			}
			if script != "" {
				runScript(t, local.Replace(preludes[page]+script))
			}
		})
	}
}

func runProgram(t *testing.T, code string) {
	source := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(source, []byte(code), 0o600))
	promised := promise.FindStringSubmatch(code)
	require.NotNil(t, promised, "the example promises nothing")
	assertPrints(t, promised[1], run(t, "go", "run", source))
}

// runScript runs a page's shell examples as one script, since later ones use the variables of earlier ones.
func runScript(t *testing.T, script string) {
	// A mark after each promise keeps one command's output from answering for another's.
	printed := strings.Split(shell(t, promise.ReplaceAllString(script, "echo ∎")), "∎")
	promises := promise.FindAllStringSubmatch(script, -1)
	require.NotEmpty(t, promises, "the examples promise nothing")
	for i, promised := range promises {
		assertPrints(t, promised[1], printed[i])
	}
}

// replaySession runs each line that starts with "$ ". Of the lines below it, those that start with "> "
// are typed in, and the others must be printed.
func replaySession(t *testing.T, session string) {
	for _, exchange := range strings.Split("\n"+session, "\n$ ")[1:] {
		command, below, _ := strings.Cut(exchange, "\n")
		var typed, shown string
		for line := range strings.Lines(below) {
			if input, isInput := strings.CutPrefix(line, "> "); isInput {
				typed += input
			} else {
				shown += line
			}
		}
		assertPrints(t, shown, shell(t, "("+command+") <<'END'\n"+typed+"END"))
	}
}

// assertPrints ignores white space, which protobuf's JSON varies on purpose.
func assertPrints(t *testing.T, promised, printed string) {
	t.Helper()
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	assert.Regexp(t, strings.ReplaceAll(regexp.QuoteMeta(squeeze(promised)), "…", ".*"), squeeze(printed))
}

// shell runs a script in an empty folder, so that the files it writes stay out of the project.
func shell(t *testing.T, script string) string {
	t.Helper()
	return run(t, "bash", "-euo", "pipefail", "-c", `cd "$0"; `+script, t.TempDir())
}

// serve starts parlor, and returns what turns the manual's addresses into its own.
func serve(t *testing.T, flags ...string) *strings.Replacer {
	t.Setenv("PARLOR_DATA", t.TempDir())
	// In this zone it is about noon, so that no example's "today" turns into tomorrow while it runs.
	t.Setenv("PARLOR_TIME_ZONE", fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12))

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
