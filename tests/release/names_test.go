//go:build release

package release

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	helpCommands = regexp.MustCompile(`(?s)Available Commands:\n(.*?)\n\n`)
	helpFlag     = regexp.MustCompile(`(?m)^ +(-\w, )?(--[\w-]+) .*?(\(default (?:".*"|[\d.]\S*|true)\))?$`)
)

// usage lists a command, the commands below it, and the flags of each with their short forms and defaults.
func (s shell) usage(program string, command ...string) []string {
	help := s.run(program, append(slices.Clone(command), "--help")...)
	name := strings.Join(append([]string{filepath.Base(program)}, command...), " ")
	lines := []string{name}
	_, flags, _ := strings.Cut(help, "\nFlags:\n")
	for _, flag := range helpFlag.FindAllStringSubmatch(flags, -1) {
		lines = append(lines, name+" "+flag[2], name+" "+flag[1]+flag[2]+" "+flag[3])
	}
	if listed := helpCommands.FindStringSubmatch(help); listed != nil {
		for line := range strings.Lines(listed[1]) {
			lines = append(lines, s.usage(program, append(slices.Clone(command), strings.Fields(line)[0])...)...)
		}
	}
	return lines
}

func TestEveryReleasedCommandAndFlagIsKept(t *testing.T) {
	t.Parallel()
	released, today := sourceAt(t, lastRelease(t)), checkout(t)
	folders, err := filepath.Glob(filepath.Join(released.dir, "cmd/parlor*"))
	require.NoError(t, err)
	var promised, offered []string
	for _, folder := range folders {
		if program := filepath.Base(folder); program != "parlor-dev" {
			promised = append(promised, released.usage(released.build(program))...)
			offered = append(offered, today.usage(today.build(program))...)
		}
	}
	require.Contains(t, promised, `parlor sudoku solve --format (default "lines")`, "the help is no longer understood")
	assert.Empty(t, slices.DeleteFunc(promised, func(line string) bool { return slices.Contains(offered, line) }))
}

var (
	publicChange = regexp.MustCompile(`^- (\./|package ` + module + `/)(client|engine|parlortest|proto)\b`)
	// A new call adds a method to its service's generated client, which is an interface. gRPC does not count that as a break.
	newCall = regexp.MustCompile(`ServiceClient\.\w+: added`)
)

func TestEveryReleasedGoNameIsKept(t *testing.T) {
	t.Parallel()
	released, today := sourceAt(t, lastRelease(t)), checkout(t)
	today.environment = released.environment
	// The release gets a name that today lacks, to show that a break is noticed.
	planted := []byte("package client\n\nfunc Planted() {}\n")
	require.NoError(t, os.WriteFile(filepath.Join(released.dir, "client/planted.go"), planted, 0o600))
	released.run("rm", "-r", "cmd", "e2e") // they promise nothing, and are slow to compile

	apidiff, promised := filepath.Join(os.Getenv("TOOLS"), "apidiff"), filepath.Join(t.TempDir(), "released.api")
	released.run(apidiff, "-m", "-w", promised, module)
	changes := strings.Split(today.run(apidiff, "-m", "-incompatible", promised, module), "\n")
	breaks := slices.DeleteFunc(changes, func(change string) bool { return !publicChange.MatchString(change) || newCall.MatchString(change) })
	assert.Equal(t, []string{"- ./client.Planted: removed"}, breaks)
}
