//go:build release

package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/tests/manual"
)

// A method takes minutes or hours, and often a peer that is no part of the project. So it is rehearsed here, and each
// benchmark's own tests run it on a small scale.
func TestEveryMethodNamesCommandsAndFlagsThatExist(t *testing.T) {
	t.Parallel()
	programs := t.TempDir()
	checkout(t).run("go", "build", "-ldflags=-s", "-o", programs, "./cmd/parlor", "./cmd/parlor-dev", "./cmd/parlor-connect4-ai")
	root, err := filepath.Abs(manual.Root)
	require.NoError(t, err)
	rehearsal := outside(t, "ROOT="+root, "PARLOR_CORPUS=corpus", "PATH="+programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	rehearse := func(methods string) (string, error) {
		return rehearsal.try("bash", "-euc", `. "$ROOT/tests/release/testdata/rehearse.sh"`+"\n"+methods)
	}

	var methods strings.Builder
	for _, page := range manual.Files(t, ".md") {
		methods.WriteString(manual.Methods(page))
	}
	require.Contains(t, methods.String(), "parlor-dev load soak")
	printed, err := rehearse(methods.String())
	assert.NoError(t, err, printed)

	for _, stale := range []string{"parlor-dev load sock", "parlor-dev load soak --round 1", "go test ./internal/glicko -run Nothing", "make kub"} {
		_, err := rehearse(stale)
		assert.Error(t, err, stale)
	}
}
