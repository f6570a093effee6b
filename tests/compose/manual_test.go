//go:build compose

package compose

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	"github.com/parlor/parlor/tests/manual"
)

// reader returns a shell in which the manual's commands act on this stack.
func (s stack) reader() manual.Shell {
	shell := manual.NewShell(s, shared.environment...).Replacing("docker compose", strings.Join(shared.compose, " "))
	if !official {
		shell = shell.Replacing("postgres:15.18-bookworm", "parlor-standin-postgres")
	}
	return shell
}

// runExample holds the stack's lock as execute does, so that an example cannot start again what an interrupt has removed.
func runExample(reader manual.Shell, example string) string {
	reader.T.Helper()
	shared.inUse.RLock()
	defer shared.inUse.RUnlock()
	return reader.Run(example)
}

func TestTheManualStartsScalesAndStopsTheStack(t *testing.T) {
	s := up(t)
	reader := s.reader()
	runExample(reader, manual.Example(t, "README.md", "docker compose up"))
	assert.Len(t, s.replicas(ai), 4)
	s.awaitHealth()

	ports := strings.Fields(runExample(reader, manual.Example(t, "docs/deployment.md", "docker compose port")))
	require.Len(t, ports, 2)
	assert.Equal(t, s.docker("port", s.replicas("sudoku")[0], "50051"), ports[0])
	_, metrics := get("http://" + ports[1] + "/metrics")
	assert.Contains(t, metrics, "parlor_search_demand")

	token := regexp.MustCompile(`(?m)^eyJ\S+$`).FindString(runExample(reader, manual.Example(t, "docs/deployment.md", "docker compose up")))
	assert.Empty(t, s.running())
	s.scale()
	_, err := playersv1.NewPlayersServiceClient(s.rest).GetRealm(client.AsBearer(t.Context(), token), &playersv1.GetRealmRequest{})
	assert.NoError(t, err)
}

func TestTheManualRestoresABackupIntoNewVolumes(t *testing.T) {
	s := up(t)
	reader := s.reader()
	before := manual.LeaveKeepsake(t, s.rest)
	runExample(reader, manual.Example(t, "docs/backup.md", "docker compose exec -T postgres pg_dump"))
	after := manual.LeaveKeepsake(t, s.rest)

	runExample(reader, manual.Example(t, "docs/backup.md", "docker compose down --volumes"))
	before.FindOn(s.rest)
	_, err := after.Fetch(s.rest)
	assert.Equal(t, "GAME_NOT_FOUND", client.Reason(err))
}

func TestTheManualPushesEveryImageOfTheChart(t *testing.T) {
	manual.Need(t, "command -v docker-registry")
	s := up(t)
	reader := s.reader()
	config := fmt.Sprintf(`{version: 0.1, http: {addr: "127.0.0.1:0"}, storage: {filesystem: {rootdirectory: %q}}}`, t.TempDir())
	require.NoError(t, os.WriteFile(filepath.Join(reader.Dir, "registry.yml"), []byte(config), 0o600))
	logged := reader.Start("docker-registry serve registry.yml").Await(`listening on 127.0.0.1:…"`)
	registry := regexp.MustCompile(`listening on (127\.0\.0\.1:\d+)`).FindStringSubmatch(logged)[1]
	t.Cleanup(func() {
		reader.Run("docker images --format '{{.Repository}}:{{.Tag}}' '" + registry + "/games/*' | xargs --no-run-if-empty docker rmi --no-prune")
	})

	reader.Dir = manual.Root
	reader.Replacing("registry.example.com", registry).Run(manual.Example(t, "docs/kubernetes.md", "make push"))
	for _, service := range services {
		code, reply := get("http://" + registry + "/v2/games/parlor-" + service + "/tags/list")
		require.Equal(t, http.StatusOK, code, service)
		var pushed struct{ Tags []string }
		require.NoError(t, json.Unmarshal([]byte(reply), &pushed))
		assert.Equal(t, []string{"1"}, pushed.Tags, service)
	}
}
