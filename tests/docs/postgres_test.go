package docs

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/tests/manual"
)

// managedDatabase returns a server with the database parlor, in which the role parlor has the manual's least
// grants and no others. In the shell, the manual's host names lead to that server.
func managedDatabase(t *testing.T) (*storetest.Server, manual.Shell) {
	reader := newReader(t)
	database := storetest.OwnServer(t, "fsync=off")
	execute(t, database.URL("postgres"), "CREATE DATABASE parlor")
	execute(t, database.URL("parlor"), "REVOKE ALL ON DATABASE parlor FROM PUBLIC; REVOKE ALL ON SCHEMA public FROM PUBLIC")
	services := []string{"players", "mastermind", "memory", "sudoku", "connect4"}
	for _, service := range services {
		execute(t, database.URL("parlor"), strings.ReplaceAll(manual.Example(t, "docs/postgres.md", "CREATE ROLE"), "memory", service))
	}
	execute(t, database.URL("parlor"), "CREATE ROLE parlor LOGIN IN ROLE "+strings.Join(services, ", "))

	return database, reader.Replacing("@db/", "@"+database.Address()+"/")
}

func execute(t *testing.T, url, statements string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), statements)
	require.NoError(t, err)
}

func TestTheLeastGrantsServeDirectlyAndThroughAPooler(t *testing.T) {
	t.Parallel()
	database, reader := managedDatabase(t)
	direct := serve(reader, manual.Example(t, "docs/postgres.md", "parlor serve --database-url postgres://parlor@db/"))
	keepsake := manual.LeaveKeepsake(t, direct.rest())
	direct.Stop()

	reader = reader.Replacing("pgbouncer:6432", database.OwnPooler(t, "parlor"))
	pooled := serve(reader, manual.Example(t, "docs/postgres.md", "parlor serve --database-url postgres://parlor@pgbouncer"))
	keepsake.FindOn(pooled.rest())
	manual.LeaveKeepsake(t, pooled.rest())
}

func TestAListOfServersFollowsAFailover(t *testing.T) {
	t.Parallel()
	database, reader := managedDatabase(t)
	pair := storetest.NewPair(t, database)
	reader = reader.Replacing("db-1:5432", pair.Primary.Address(), "db-2:5432", pair.Standby.Address())
	parlor := serve(reader, manual.Example(t, "docs/postgres.md", "parlor serve --database-url postgres://parlor@db-1"))
	keepsake := manual.LeaveKeepsake(t, parlor.rest())

	pair.AwaitStandby()
	require.NoError(t, pair.Primary.Crash())
	pair.Promote()
	keepsake.FindOn(parlor.rest())
	manual.LeaveKeepsake(t, parlor.rest())
}
