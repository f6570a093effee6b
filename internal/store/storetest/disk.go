package storetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	// diskSize is only a limit: a tmpfs takes memory for what it holds.
	diskSize = "size=2g"
	// slackMiB has room for a new log file on each of two PostgreSQL servers.
	slackMiB = 40
)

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

// Fill shrinks the disk to a little more than it holds, since its files may be growing, and uses up the rest.
func (d *Disk) Fill() {
	d.tb.Helper()
	report, err := exec.Command("df", "--block-size=1M", "--output=used", d.Dir).Output()
	require.NoError(d.tb, err)
	var heading string
	var mebibytes int
	_, err = fmt.Sscan(string(report), &heading, &mebibytes)
	require.NoError(d.tb, err)
	require.NoError(d.tb, asRoot("mount", "-o", fmt.Sprintf("remount,size=%dm", mebibytes+slackMiB), d.Dir))

	ballast, err := os.Create(d.ballast())
	require.NoError(d.tb, err)
	defer ballast.Close()
	for zeros := make([]byte, 1<<20); err == nil; {
		_, err = ballast.Write(zeros)
	}
	require.ErrorIs(d.tb, err, syscall.ENOSPC)
}

// Free gives the disk its room back.
func (d *Disk) Free() {
	d.tb.Helper()
	require.NoError(d.tb, os.Remove(d.ballast()))
	require.NoError(d.tb, asRoot("mount", "-o", "remount,"+diskSize, d.Dir))
}

func (d *Disk) ballast() string { return filepath.Join(d.Dir, "ballast") }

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
