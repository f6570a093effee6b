//go:build release

package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheGuardsCatchARenamedField(t *testing.T) {
	t.Parallel()
	repository := publish(t)
	repository.run("make", "breaking", "BASE_COMMIT=main")

	file := filepath.Join(repository.dir, "proto/parlor/memory/v1/game.proto")
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, []byte(strings.ReplaceAll(string(text), " move_count ", " turn_count ")), 0o600))

	out, err := repository.try("make", "breaking", "BASE_COMMIT=main")
	assert.Error(t, err)
	assert.Contains(t, out, `changed name from "move_count" to "turn_count"`)
	out, err = repository.try("make", "fresh")
	assert.Error(t, err)
	assert.Contains(t, out, "generated code is stale")
}
