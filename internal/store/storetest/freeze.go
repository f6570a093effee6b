package storetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Freeze stops a process and its children where they are, until thaw or the test's end. Their
// connections stay open, and nothing answers on them.
func Freeze(tb testing.TB, pid string) (thaw func()) {
	tb.Helper()
	require.NoError(tb, signal("STOP", pid))
	listed, _ := exec.Command("pgrep", "-P", pid).Output() // it fails if there are none
	children := strings.Fields(string(listed))
	_ = signal("STOP", children...) // one may have ended since it was listed
	thaw = sync.OnceFunc(func() { _ = signal("CONT", append(children, pid)...) })
	tb.Cleanup(thaw)
	return thaw
}

// Freeze stops all of the server's processes.
func (s *Server) Freeze(tb testing.TB) (thaw func()) {
	tb.Helper()
	lockFile, err := os.ReadFile(filepath.Join(s.data(), "postmaster.pid"))
	require.NoError(tb, err)
	pid, _, _ := strings.Cut(string(lockFile), "\n")
	return Freeze(tb, pid)
}

// signal goes through the shell, because Go has no names for these signals on Windows, and would not compile there.
func signal(name string, pids ...string) error {
	return exec.Command("sh", append([]string{"-c", `kill -s "$0" "$@"`, name}, pids...)...).Run()
}
