package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var promise = regexp.MustCompile(`(?m)(?:#|//) → (.*)$`)

// Promises returns what an example's comments say that it prints.
func Promises(code string) (promised []string) {
	for _, found := range promise.FindAllStringSubmatch(code, -1) {
		promised = append(promised, found[1])
	}
	return promised
}

// RequirePrinted ends the test unless the output keeps the promise. It ignores white space, which protobuf's
// JSON varies on purpose.
func RequirePrinted(t testing.TB, promised, printed string) {
	t.Helper()
	require.True(t, keeps(promised, printed), "the manual promises\n%s\nbut the example printed\n%s", promised, printed)
}

func keeps(promised, printed string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	return regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(squeeze(promised)), "…", ".*")).MatchString(squeeze(printed))
}

// Need skips the test unless this shell command succeeds, or fails it if PARLOR_REQUIRE_ALL is set.
func Need(t testing.TB, command string) {
	t.Helper()
	if err := exec.Command("bash", "-c", command).Run(); err != nil {
		require.Empty(t, os.Getenv("PARLOR_REQUIRE_ALL"), "%s: %v", command, err)
		t.Skipf("%s: %v", command, err)
	}
}

// A Shell is a reader's terminal, in which any command that fails is a failure of the test.
type Shell struct {
	T   testing.TB
	Dir string
	// Env holds variables to add to the test's own, as NAME=VALUE.
	Env []string

	replacements []string
}

// NewShell returns a shell in an empty folder, so that the files which examples write stay out of the project.
func NewShell(t testing.TB, env ...string) Shell {
	Need(t, "command -v bash")
	return Shell{T: t, Dir: t.TempDir(), Env: env}
}

// Replacing returns a shell that puts the test's addresses and folders in place of the manual's. It takes pairs
// of the manual's words and the test's, which go before any given earlier.
func (s Shell) Replacing(pairs ...string) Shell {
	s.replacements = slices.Concat(pairs, s.replacements)
	return s
}

// Adapt makes the shell's replacements in an example.
func (s Shell) Adapt(code string) string { return strings.NewReplacer(s.replacements...).Replace(code) }

// Run runs a script or a transcript to its end, checks its promises, and returns what it printed.
func (s Shell) Run(code string) string {
	s.T.Helper()
	if strings.HasPrefix(code, "$ ") {
		return s.replay(code)
	}
	// A mark after each promise keeps one command's output from answering for another's.
	printed := strings.Split(s.Start(promise.ReplaceAllString(code, "echo ∎")).Finish(), "∎")
	for i, promised := range Promises(s.Adapt(code)) {
		RequirePrinted(s.T, promised, printed[i])
	}
	return strings.TrimSpace(strings.Join(printed, ""))
}

// RunProgram saves an example as a file, and checks its promises against what a command then prints.
func (s Shell) RunProgram(code, file, command string) {
	s.T.Helper()
	promised := Promises(code)
	require.NotEmpty(s.T, promised, "the example promises nothing")
	require.NoError(s.T, os.WriteFile(filepath.Join(s.Dir, file), []byte(s.Adapt(code)), 0o600))
	RequirePrinted(s.T, strings.Join(promised, "…"), s.Run(command))
}

// replay types each line only once the lines above it have been printed, as a person would.
func (s Shell) replay(transcript string) (printed string) {
	s.T.Helper()
	for _, exchange := range strings.Split("\n"+transcript, "\n$ ")[1:] {
		command, below, _ := strings.Cut(exchange, "\n")
		process, shown := s.Start(command), ""
		for line := range strings.Lines(s.Adapt(below)) {
			if typed, isInput := strings.CutPrefix(line, "> "); isInput {
				process.Await(shown)
				process.Type(strings.TrimSuffix(typed, "\n"))
			} else {
				shown += line
			}
		}
		// The input stays open until all is shown, since a program may stop at its end. Only the output keeps
		// a promise, though Await also looks in the log.
		process.Await(shown)
		output := process.Finish()
		RequirePrinted(s.T, shown, output)
		printed += output
	}
	return printed
}
