//go:build compose

package compose

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var services = []string{"gateway", "players", "mastermind", "memory", "sudoku", "connect4", ai}

func TestEachContainerHasOnlyItsOwnSecrets(t *testing.T) {
	s := up(t)
	for _, service := range services {
		container := s.replicas(service)[0]
		assert.Equal(t, "65532:65532 true unless-stopped",
			s.inspect(container, "{{.Config.User}} {{.HostConfig.ReadonlyRootfs}} {{.HostConfig.RestartPolicy.Name}}"), service)
		hasKey := strings.Contains(s.docker("cp", container+":/keys", "-"), "PRIVATE KEY")
		assert.Equal(t, service == "players", hasKey, "the private key in %s", service)
		hasDatabase := strings.Contains(s.inspect(container, "{{.Config.Env}} {{.Mounts}}"), "/password")
		assert.Equal(t, service != "gateway" && service != ai, hasDatabase, "a database in %s", service)
	}
}

func TestAServicesPasswordIsInNoLogAndOpensOnlyItsSchema(t *testing.T) {
	s := up(t)
	postgres := s.replicas("postgres")[0]
	password := s.docker("exec", postgres, "cut", "-d:", "-f5", "/passwords/memory/pgpass")
	assert.NotContains(t, s.compose("logs")+s.inspect(s.replicas("memory")[0], "{{json .}}"), password)

	count := func(password, table string) error {
		_, err := execute("docker", "exec", "--env", "PGPASSWORD="+password, postgres,
			"psql", "postgres://memory@postgres/parlor", "--command", "SELECT count(*) FROM "+table)
		return err
	}
	assert.NoError(t, count(password, "memory.games"))
	assert.ErrorContains(t, count(password, "sudoku.games"), "permission denied")
	assert.ErrorContains(t, count("wrong", "memory.games"), "authentication failed")
}
