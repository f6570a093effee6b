//go:build release

package release

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
)

func TestTheArchive(t *testing.T) {
	t.Parallel()
	platform, name := runtime.GOOS+"/"+runtime.GOARCH, "parlor_v1.2.3_"+runtime.GOOS+"_"+runtime.GOARCH
	dist := outside(t)
	checkout(t).run("make", "dist", "VERSION=v1.2.3", "PLATFORMS="+platform, "DIST="+dist.dir)
	assert.Equal(t, "parlor.binpb: OK\n"+name+".tar.gz: OK", dist.run("shasum", "--check", "SHA256SUMS"))
	dist.run("tar", "-xzf", name+".tar.gz")
	assert.FileExists(t, filepath.Join(dist.dir, name, "LICENSE"))
	parlor := filepath.Join(dist.dir, name, "parlor")

	t.Run("knows its version", func(t *testing.T) {
		assert.Equal(t, "parlor v1.2.3 "+runtime.Version()+" "+platform, outside(t).run(parlor, "version"))
	})
	t.Run("plays a game", func(t *testing.T) { serve(t, parlor).playGame(t) })
	t.Run("has examples for every command", func(t *testing.T) { assert.Greater(t, checkHelp(outside(t), parlor), 15) })
	t.Run("completes commands", func(t *testing.T) {
		outside(t).run("bash", "-c", `source <("$0" completion bash) && complete -p parlor`, parlor)
		assert.Regexp(t, `^solve\t`, outside(t).run(parlor, "__complete", "sudoku", "so"))
	})
	t.Run("describes the API with nothing missing", func(t *testing.T) {
		assert.Equal(t, []protoreflect.Name{
			"Connect4AIService", "Connect4Service", "MastermindService", "MemoryService", "PlayersService", "SudokuService",
		}, describedServices(t, filepath.Join(dist.dir, name, "parlor.binpb")))
	})
}

// checkHelp returns how many commands it checked, from this one down.
func checkHelp(s shell, parlor string, command ...string) int {
	help := s.run(parlor, append(command, "--help")...)
	assert.Regexp(s.t, `(?s)Examples:\n.*`+strings.Join(append([]string{"parlor"}, command...), " "), help)
	_, members, _ := strings.Cut(help, "Available Commands:\n")
	members, _, _ = strings.Cut(members, "\n\n")
	checked := 1
	for _, member := range regexp.MustCompile(`(?m)^  (\S+)`).FindAllStringSubmatch(members, -1) {
		if member[1] != "help" {
			checked += checkHelp(s, parlor, slices.Concat(command, member[1:])...)
		}
	}
	return checked
}

func describedServices(t *testing.T, path string) (names []protoreflect.Name) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	var set descriptorpb.FileDescriptorSet
	require.NoError(t, proto.Unmarshal(data, &set))
	files, err := protodesc.NewFiles(&set)
	require.NoError(t, err)
	for file := range files.RangeFiles {
		for i := range file.Services().Len() {
			names = append(names, file.Services().Get(i).Name())
		}
	}
	slices.Sort(names)
	return names
}
