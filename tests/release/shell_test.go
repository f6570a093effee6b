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
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// A server is a running `parlor serve`.
type server struct{ url, grpc string }

// serve starts a program with no configuration but free ports, and checks at the end that it stops well.
func serve(t *testing.T, program string) server {
	cmd := outside(t).command(program, "serve", "--http", "127.0.0.1:0", "--grpc", "127.0.0.1:0")
	cmd.Env = []string{"HOME=" + cmd.Dir}
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	logs, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		rest, _ := io.ReadAll(logs)
		_ = cmd.Wait() // reports the cancellation; the state says how it ended
		assert.True(t, cmd.ProcessState.Success(), "%v\n%s", cmd.ProcessState, rest)
	})

	line, _ := bufio.NewReader(logs).ReadString('\n')
	ready := regexp.MustCompile(`is ready" http=(\S+) grpc=(\S+) data="?` + regexp.QuoteMeta(cmd.Dir)).FindStringSubmatch(line)
	require.NotNil(t, ready, line)
	return server{url: ready[1], grpc: ready[2]}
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
