//go:build release

package release

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const module = "github.com/parlor/parlor"

// A shell runs programs in one folder.
type shell struct {
	t           *testing.T
	dir         string
	environment []string
}

func checkout(t *testing.T) shell { return shell{t: t, dir: "../.."} }

// outside returns a shell in an empty folder, away from the workspace.
func outside(t *testing.T, environment ...string) shell { return shell{t, t.TempDir(), environment} }

func (s shell) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.t.Context(), program, args...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.environment...)
	return cmd
}

func (s shell) try(program string, args ...string) (string, error) {
	out, err := s.command(program, args...).CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (s shell) run(program string, args ...string) string {
	s.t.Helper()
	out, err := s.try(program, args...)
	require.NoError(s.t, err, "%s %s\n%s", program, strings.Join(args, " "), out)
	return out
}

// publish returns a new git repository with the checkout's files as they are now, on the branch main.
func publish(t *testing.T) shell {
	repository := outside(t, "GIT_CONFIG_GLOBAL="+os.DevNull)
	repository.run("git", "init", "--quiet", "--initial-branch=main")
	git := []string{"--git-dir", filepath.Join(repository.dir, ".git"), "--work-tree", "."}
	checkout(t).run("git", append(git, "add", "--all")...)
	repository.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Publish")
	repository.run("git", "reset", "--quiet", "--hard")
	return repository
}

// firstRelease wrote stored format 1, from which an upgrade has the most to do.
const firstRelease = "07bbb11a03b04691eb88a0eb00ba798c57607d09"

func lastRelease(t *testing.T) string {
	commit := os.Getenv("BASE_COMMIT")
	require.NotEmpty(t, commit, "BASE_COMMIT must name the last release")
	return commit
}

// sourceAt returns a shell in a copy of a released commit.
func sourceAt(t *testing.T, commit string) shell {
	if _, err := checkout(t).try("git", "cat-file", "-e", commit); err != nil {
		require.Equal(t, "1", checkout(t).run("git", "rev-list", "--count", "HEAD"), "the history lacks %s", commit)
		t.Skip("this copy has no history, so no release can be built")
	}
	source := outside(t, "GOWORK=off")
	archive := filepath.Join(source.dir, "source.tar")
	checkout(t).run("git", "archive", "--output", archive, commit)
	source.run("tar", "-xf", archive)
	return source
}

// build compiles one of the programs in cmd, and returns its path.
func (s shell) build(program string) string {
	path := filepath.Join(s.t.TempDir(), program)
	s.run("go", "build", "-ldflags=-s", "-o", path, "./cmd/"+program)
	return path
}
