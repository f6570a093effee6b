//go:build release

package release

import (
	"bufio"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/autoplay"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/system/systemtest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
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

// A server is a running `parlor serve`.
type server struct {
	url, grpc string
	// stop checks that it stops well. The test's end calls it too.
	stop func()
}

// serve starts a program with no configuration but free ports and the given flags.
func serve(t *testing.T, program string, flags ...string) server {
	cmd := outside(t).command(program, append([]string{"serve", "--http", "127.0.0.1:0", "--grpc", "127.0.0.1:0"}, flags...)...)
	cmd.Env = []string{"HOME=" + cmd.Dir}
	interrupt := sync.OnceValue(func() error { return cmd.Process.Signal(os.Interrupt) })
	cmd.Cancel = interrupt
	pipe, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	logs, rest := bufio.NewReader(pipe), make(chan []byte, 1)
	line, _ := logs.ReadString('\n')
	go func() {
		text, _ := io.ReadAll(logs)
		rest <- text
	}()
	stop := sync.OnceFunc(func() {
		_ = interrupt() // it may have failed to start
		text := <-rest
		_ = cmd.Wait() // reports the cancellation; the state says how it ended
		assert.True(t, cmd.ProcessState.Success(), "%v\n%s", cmd.ProcessState, text)
	})
	t.Cleanup(stop)

	ready := regexp.MustCompile(`is ready" http=(\S+) grpc=(\S+) data="?(.*)`).FindStringSubmatch(line)
	require.NotNil(t, ready, line)
	if len(flags) == 0 {
		require.True(t, strings.HasPrefix(ready[3], cmd.Dir), "the data belongs in the home folder: %s", line)
	}
	return server{url: ready[1], grpc: ready[2], stop: stop}
}

func (s server) dial(t *testing.T) *grpc.ClientConn {
	conn, err := client.Dial(s.grpc)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// playGame plays Connect 4 against a bot to its end, which takes the gateway and three services.
func (s server) playGame(t *testing.T) {
	rest := systemtest.REST(s.url)
	guest, err := playersv1.NewPlayersServiceClient(rest).CreateGuest(t.Context(), &playersv1.CreateGuestRequest{})
	require.NoError(t, err)
	ctx, driver, random := client.AsBearer(t.Context(), guest.GetToken()), autoplay.New(catalog.Connect4, rest), rand.New(rand.NewPCG(1, 2))
	game, err := driver.Create(ctx, "")
	for err == nil && game.GetState() == matchv1.State_STATE_ACTIVE {
		game, err = driver.Play(ctx, game.GetId(), "", driver.Choose(game, random))
	}
	require.NoError(t, err)
	assert.Equal(t, matchv1.Ending_ENDING_PLAYED, game.GetMatch().GetOutcome().GetEnding())
}
