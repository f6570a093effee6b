// Package corpus finds the public benchmark sets for tests. They are not part of the repository.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the path of a file in the folder that PARLOR_CORPUS names, and skips the test if
// the variable is unset.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("PARLOR_CORPUS")
	if dir == "" {
		tb.Skip("PARLOR_CORPUS is unset, so the public benchmark sets are not available")
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}
