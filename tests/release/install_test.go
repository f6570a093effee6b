//go:build release

package release

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/tests/manual"
)

// newUser returns a shell whose Go has downloaded nothing, and finds Parlor in a local repository.
func newUser(t *testing.T) shell {
	here, home := checkout(t), t.TempDir()
	here.environment = []string{"GOWORK=off"}
	here.run("go", "mod", "download")
	user := outside(t,
		"GIT_CONFIG_GLOBAL="+filepath.Join(home, "gitconfig"), "GIT_ALLOW_PROTOCOL=file", "GOPRIVATE="+path.Dir(module),
		"GOBIN="+filepath.Join(home, "bin"), "GOMODCACHE="+filepath.Join(home, "modules"), "CGO_ENABLED=0",
		// What this machine has downloaded serves as the proxy, and was verified when it came.
		"GOPROXY=file://"+here.run("go", "env", "GOMODCACHE")+"/cache/download", "GOSUMDB=off",
		// -trimpath finds the packages that were compiled from the other module cache.
		"GOFLAGS=-trimpath -modcacherw",
	)
	user.run("git", "config", "--global", "url.file://"+publish(t).dir+".insteadOf", "https://"+module)
	return user
}

func TestGoInstallAndGoGet(t *testing.T) {
	t.Parallel()
	user := newUser(t)
	user.run("go", "install", module+"/cmd/parlor@main")
	parlor := filepath.Join(user.run("go", "env", "GOBIN"), "parlor")
	assert.Regexp(t, `^parlor v0\.0\.0-\d{14}-[0-9a-f]{12} `, user.run(parlor, "version"))
	server := serve(t, parlor)
	server.playGame(t)

	require.NoError(t, os.CopyFS(user.dir, os.DirFS("testdata/outsider")))
	user.run("go", "mod", "init", "example.com/outsider")
	user.run("go", "get", module+"/client@main", module+"/proto/parlor/...@main")
	assert.Equal(t, "16 cards, STATE_ACTIVE", user.run("go", "run", ".", server.grpc))
	assert.NotContains(t, user.run("go", "list", "-deps", "."), module+"/internal", "a caller compiles none of the server")

	reader := manual.NewShell(t, user.environment...)
	reader.Run("go mod init example.com/reader")
	reader.Run(manual.Example(t, "docs/engines.md", "go get"))
	reader.RunProgram(manual.Example(t, "docs/engines.md", "package main"), "main.go", "go run .")
}

func TestTheReadmesFirstCommandsWorkInAFreshClone(t *testing.T) {
	t.Parallel()
	installed := t.TempDir()
	reader := manual.NewShell(t, "GOBIN="+installed, "PARLOR_DATA="+t.TempDir(), "PARLOR_HTTP=127.0.0.1:0", "PARLOR_GRPC=127.0.0.1:0")
	reader.Dir = publish(t).dir
	commands := strings.Split(strings.TrimSpace(manual.Example(t, "README.md", "go run ./cmd/parlor serve")), "\n")
	require.Len(t, commands, 2)

	ready := readyLine.FindStringSubmatch(reader.Start(commands[0]).Await("is ready…grpc="))
	server{url: ready[1]}.playGame(t)
	// The tests are not run a second time from inside themselves: it is enough that `make test` is the same command.
	assert.Equal(t, reader.Run("make --no-print-directory --dry-run test"), reader.Run("echo "+commands[1]))
	reader.Run(manual.Example(t, "README.md", "go install"))
	assert.Regexp(t, "^parlor ", reader.Run(filepath.Join(installed, "parlor")+" version"))
}
