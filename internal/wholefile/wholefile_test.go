package wholefile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCreateKeepsAFileAndReplaceChangesIt(t *testing.T) {
	t.Cleanup(func() { link = os.Link })
	for name, onThisDisk := range map[string]func(string, string) error{
		"hard links": os.Link,
		"none":       func(string, string) error { return errors.New("operation not permitted") },
	} {
		link = onThisDisk
		path := filepath.Join(t.TempDir(), "new folder", "file")
		holds := func(want string) {
			got, err := os.ReadFile(path)
			require.NoError(t, err, name)
			assert.Equal(t, want, string(got), name)
		}
		require.NoError(t, Create(path, []byte("first"), Secret))
		require.NoError(t, Create(path, []byte("second"), Secret))
		holds("first")
		require.NoError(t, Replace(path, []byte("third"), Secret))
		holds("third")
		files, _ := os.ReadDir(filepath.Dir(path))
		assert.Len(t, files, 1, "no draft is left")
	}
}
