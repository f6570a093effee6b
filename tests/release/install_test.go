//go:build release

package release

import (
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
}
