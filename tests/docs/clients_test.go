package docs

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/tests/manual"
)

func TestAnAssistantsFileStartsAGame(t *testing.T) {
	t.Parallel()
	reader := newReader(t)
	var file struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
		}
	}
	require.NoError(t, json.Unmarshal([]byte(manual.Example(t, "docs/mcp.md", `{"mcpServers"`)), &file))
	entry := file.MCPServers["parlor"]
	command := exec.Command(filepath.Join(programs, entry.Command), entry.Args...)
	command.Env = reader.Env

	assistant, err := mcp.NewClient(&mcp.Implementation{Name: "assistant"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	require.NoError(t, err)
	defer assistant.Close()
	started, err := assistant.CallTool(t.Context(), &mcp.CallToolParams{Name: "start_game", Arguments: map[string]string{"game": "memory"}})
	require.NoError(t, err)
	assert.False(t, started.IsError, started.Content)
}

func TestTwoTerminalsThatSeekMeet(t *testing.T) {
	t.Parallel()
	parlor := serve(newReader(t), "parlor serve")
	seek := manual.Example(t, "docs/terminal.md", "parlor play connect4 --server")
	ann := parlor.calledFrom(newReader(t)).Start(seek)
	bob := parlor.calledFrom(newReader(t)).Replacing("Ann", "Bob").Start(seek)
	ann.Await("Bob")
	bob.Await("Ann")
}

func TestPythonPlaysAnEpisode(t *testing.T) {
	t.Parallel()
	// This Python is the one that the system's packages are for, which need not be the first on the path.
	manual.Need(t, "/usr/bin/python3 -c 'import websocket'")
	reader := newReader(t)
	reader = serve(reader, "parlor serve").calledFrom(reader)
	reader.RunProgram(manual.Example(t, "docs/agents.md", "import json"), "episode.py", "/usr/bin/python3 episode.py")
}
