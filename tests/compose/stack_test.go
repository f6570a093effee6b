//go:build compose

package compose

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system/systemtest"
	"github.com/parlor/parlor/tests/manual"
)

const (
	patience = 2 * time.Minute
	ai       = "connect4-ai"
)

// official pulls the golang and postgres images that the files name, instead of making stand-ins.
var official = os.Getenv("PARLOR_OFFICIAL_IMAGES") == "1"

// The tests share one stack and run one at a time. Each starts with one replica of every service.
var shared struct {
	once    sync.Once
	missing error
	built   bool
	inUse   sync.RWMutex

	project, gateway, folder string
	compose, environment     []string
}

func TestMain(m *testing.M) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		removeStack()
		os.Exit(1)
	}()
	defer removeStack()
	m.Run()
}

// removeStack keeps its lock, so that an interrupted test cannot start anything again.
func removeStack() {
	shared.inUse.Lock()
	if shared.project == "" {
		return
	}
	if _, err := output(append(shared.compose, "down", "--volumes", "--rmi", "local", "--timeout", "1")...); err != nil {
		log.Print(err)
	}
	_ = os.RemoveAll(shared.folder)
}

// execute runs a program in the repository's root, and returns what it printed.
func execute(words ...string) (string, error) {
	shared.inUse.RLock()
	defer shared.inUse.RUnlock()
	return output(words...)
}

func output(words ...string) (string, error) {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = manual.Root, append(os.Environ(), shared.environment...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", strings.Join(words, " "), err, out, stderr.String())
	}
	return strings.TrimSpace(string(out)), err
}

// findCompose returns the command that runs Compose, or what this machine lacks.
func findCompose() ([]string, error) {
	if _, err := execute("docker", "info"); err != nil {
		return nil, fmt.Errorf("no Docker engine: %w", err)
	}
	if _, err := exec.LookPath("debootstrap"); !official && (err != nil || os.Geteuid() != 0) {
		return nil, errors.New("stand-in images need debootstrap and root; PARLOR_OFFICIAL_IMAGES=1 pulls the real ones")
	}
	if _, err := execute("docker", "compose", "version"); err == nil {
		return []string{"docker", "compose"}, nil
	}
	_, err := exec.LookPath("docker-compose")
	return []string{"docker-compose"}, err
}

// A stack is the running system as one test sees it.
type stack struct {
	testing.TB
	// rest reaches every service through the gateway.
	rest systemtest.REST
}

func up(tb testing.TB) stack {
	s := stack{TB: tb}
	shared.once.Do(s.build)
	if shared.missing != nil && os.Getenv("PARLOR_REQUIRE_ALL") != "1" {
		tb.Skip(shared.missing)
	}
	require.NoError(tb, shared.missing)
	require.True(tb, shared.built, "the stack did not come up")
	s.rest = systemtest.REST("http://" + shared.gateway)
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Log(s.compose("logs", "--no-color", "--tail", "15"))
		}
	})
	s.scale()
	return s
}

func (s stack) build() {
	if shared.compose, shared.missing = findCompose(); shared.missing != nil {
		return
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(s, err)
	require.NoError(s, listener.Close())
	shared.folder, err = os.MkdirTemp("", "parlor-compose-")
	require.NoError(s, err)
	shared.project, shared.gateway = "parlortest"+strings.ToLower(rand.Text()[:6]), listener.Addr().String()
	root, err := filepath.Abs(manual.Root)
	require.NoError(s, err)
	shared.compose = append(shared.compose, "--project-name", shared.project,
		"--file", filepath.Join(root, "docker-compose.yml"), "--file", filepath.Join(root, "tests/compose/override.yml"))
	shared.environment = []string{"PARLOR_PUBLISH=" + shared.gateway, "PARLOR_RATE_LIMIT=0", "COMPOSE_HTTP_TIMEOUT=300", "CGO_ENABLED=0"}
	if !official {
		s.run("tests/compose/standins/make.sh")
		shared.environment = append(shared.environment, "GOLANG_IMAGE=parlor-standin-golang", "POSTGRES_IMAGE=parlor-standin-postgres")
	}
	s.run("go", "build", "-trimpath", "-ldflags=-s", "-o", shared.folder, "./tests/compose/caller")
	require.NoError(s, os.Chmod(shared.folder, 0o755))
	s.compose("up", "--build", "--detach")
	shared.built = true
}

func (s stack) run(words ...string) string {
	s.Helper()
	out, err := execute(words...)
	require.NoError(s, err)
	return out
}

func (s stack) docker(args ...string) string {
	s.Helper()
	return s.run(append([]string{"docker"}, args...)...)
}

func (s stack) compose(args ...string) string {
	s.Helper()
	return s.run(slices.Concat(shared.compose, args)...)
}

// scale starts whatever is stopped, with one replica of each service but those given as "name=count".
func (s stack) scale(counts ...string) {
	s.Helper()
	args := []string{"up", "--detach"}
	for _, count := range counts {
		args = append(args, "--scale", count)
	}
	s.awaitHealth()
	s.compose(args...)
	s.awaitHealth()
	s.await("the gateway to be ready", func() bool {
		code, _ := get(string(s.rest) + "/readyz")
		return code == http.StatusOK
	})
}

// awaitHealth waits for the running containers, because Compose gives up on an unhealthy one.
func (s stack) awaitHealth() {
	s.Helper()
	s.await("every container to be healthy", func() bool {
		return len(s.running("--filter", "health=healthy")) == len(s.running())
	})
}

func (s stack) await(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		require.True(s, time.Now().Before(deadline), "waited in vain for %s", what)
	}
}

// user returns a context that acts for a backend's user, with a token made as the manual says.
func (s stack) user() context.Context {
	return client.AsPlayer(client.AsBearer(s.Context(), s.token()), "ann")
}

func (s stack) token() string {
	return s.compose("exec", "-T", "players", "parlor", "token", "site")
}

// caller runs ./caller in a container of its own on the stack's network.
func (s stack) caller(args ...string) string {
	s.Helper()
	image := s.inspect(s.replicas("gateway")[0], "{{.Image}}")
	return s.docker(append([]string{
		"run", "--rm", "--no-healthcheck", "--network", network(), "--dns", "127.0.0.1", "--env", "PARLOR_TOKEN=" + s.token(),
		"--volume", shared.folder + ":/test:ro", "--entrypoint", "/test/caller", image,
	}, args...)...)
}
