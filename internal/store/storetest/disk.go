package storetest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// diskSize is only a limit: a tmpfs takes memory for what it holds.
const diskSize = "size=2g"

// A Disk is a small file system in memory, which a test can make full.
type Disk struct {
	Dir string
	tb  testing.TB
}

// NewDisk mounts a disk for one test. Without the right to mount it returns nil, unless
// PARLOR_REQUIRE_ALL forbids that.
func NewDisk(tb testing.TB) *Disk {
	tb.Helper()
	dir, err := os.MkdirTemp("", "parlor-disk-")
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, os.Remove(dir)) })
	if err := asRoot("mount", "-t", "tmpfs", "-o", diskSize, "parlor-test", dir); err != nil {
		require.False(tb, requireAll(), "%v", err)
		tb.Log("no disk can be filled here:", err)
		return nil
	}
	tb.Cleanup(func() { assert.NoError(tb, asRoot("umount", "--lazy", dir)) })
	return &Disk{dir, tb}
}

// Fill shrinks the disk to what it holds.
func (d *Disk) Fill() {
	d.tb.Helper()
	// That is refused if a file has grown since it was measured.
	require.Eventually(d.tb, func() bool {
		report, err := exec.Command("df", "--block-size=1", "--output=used", d.Dir).Output()
		_, used, _ := strings.Cut(string(report), "\n")
		return err == nil && asRoot("mount", "-o", "remount,size="+strings.TrimSpace(used), d.Dir) == nil
	}, time.Minute, time.Millisecond)
}

// Free gives the disk its room back.
func (d *Disk) Free() {
	d.tb.Helper()
	require.NoError(d.tb, asRoot("mount", "-o", "remount,"+diskSize, d.Dir))
}

// asRoot uses sudo only in CI, where the packages were installed with it too.
func asRoot(command ...string) error {
	if os.Geteuid() != 0 && requireAll() {
		command = append([]string{"sudo", "--non-interactive"}, command...)
	}
	if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", strings.Join(command, " "), err, output)
	}
	return nil
}
