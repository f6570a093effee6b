package clients

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/parlortest"
	"github.com/parlor/parlor/tests/manual"
)

// python is the one that the system's packages are for, which need not be the first on the path.
const python = "/usr/bin/python3"

func TestThePythonBotRunsFromItsRecipe(t *testing.T) {
	manual.Need(t, "command -v curl && protoc --version && command -v grpc_python_plugin && "+python+" -c 'import grpc'")
	server := parlortest.Start(t)
	reader := manual.NewShell(t, "PYTHONUTF8=1", "PYTHONUNBUFFERED=1", "PARLOR_ADDRESS="+server.GRPCAddress()).Replacing(
		"http://localhost:3000", server.URL(), "python3", python, "go run ../../cmd/parlor token pythonbot", "echo "+server.BackendToken("pythonbot"))
	folder := reader.Dir
	require.NoError(t, os.CopyFS(folder, os.DirFS(filepath.Join(root, "examples/pythonbot"))))
	reader.Run(manual.Example(t, "examples/README.md", "curl -fsSO"))
	reader.Run(manual.Example(t, "examples/README.md", "$ PARLOR_TOKEN=$(go run ../../cmd/parlor token pythonbot)"))

	chat := fmt.Sprintf("#games José !challenge bob %d\n#games bob !flip 0\n", seed)
	for i, card := range flipsToADraw(t, server) {
		chat += fmt.Sprintf("#games %s !flip %s\n", []string{"José", "bob"}[i/6], card)
	}
	chat += "#games José !challenge bob\n#games bob !flip x\n#games bob !resign\n"
	bot := exec.Command(python, "bot.py")
	bot.Env = append(os.Environ(), "PYTHONUTF8=1", "PARLOR_ADDRESS="+server.GRPCAddress(), "PARLOR_TOKEN="+server.BackendToken("chat")+"\n")
	bot.Stdin = strings.NewReader(chat)
	said := strings.Split(strings.TrimSpace(run(t, folder, bot)), "\n")

	require.Len(t, said, 15)
	assert.Equal(t, "#games José to !flip one of 0 1 2 3 4 5 6 7", said[0])
	assert.Regexp(t, `^#games bob: .*turn.* \(NOT_YOUR_TURN\)$`, said[1])
	assert.Regexp(t, `^#games card 0 is [A-D]\. José to !flip one of 1 2 3 4 5 6 7$`, said[2])
	assert.Regexp(t, `It is a draw$`, said[11])
	assert.Contains(t, said[13], "say !challenge")
	assert.Equal(t, "#games José wins", said[14])
}
