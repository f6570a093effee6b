package aidev

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
	"github.com/parlor/parlor/internal/engine/connect4/connect4test"
)

func run(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	cmd := Command()
	cmd.SetArgs(append(args, "--table-mb=1"))
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func TestPerfectLosesNoGameOfAMatchOnADrawnBoard(t *testing.T) {
	out, err := run(t, "levels", "--columns=4", "--games=4", "perfect")
	require.NoError(t, err)
	assert.Regexp(t, `^4x4\tperfect against hard\t\d won, \d drawn, 0 lost`, out)
}

func TestAnalyzeFailsOnAWrongScore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "set.txt")
	require.NoError(t, os.WriteFile(path, []byte("33445 -7\n"), 0o600))
	_, err := run(t, "analyze", path)
	require.ErrorContains(t, err, "line 1: the score is -7, but the analysis has it from -18 to -18")
}

func TestTheRefereeCatchesAMoveThatIsNotBest(t *testing.T) {
	position, judge := connect4test.Position(t, connect4.Standard, "4455"), newReferee()
	assert.True(t, judge.isBest(t.Context(), position, 3))
	assert.False(t, judge.isBest(t.Context(), position, 2))
}

func TestLayersHoldEachUnfinishedPositionOnce(t *testing.T) {
	layer := [][]int{{}}
	for _, want := range []int{7, 49, 238, 1120} {
		layer = nextLayer(layer)
		assert.Len(t, layer, want)
	}
}
