package docs

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/tests/manual"
)

func TestASQLiteBackupIsRestored(t *testing.T) {
	t.Parallel()
	reader := newReader(t).Replacing("/var/lib", t.TempDir(), "/backups", t.TempDir())
	const command = "parlor serve --data /var/lib/parlor"
	live := serve(reader, command)
	before := manual.LeaveKeepsake(t, live.rest())
	reader.Run(manual.Example(t, "docs/backup.md", "$ parlor backup"))
	after := manual.LeaveKeepsake(t, live.rest())
	live.Stop()

	reader.Run(manual.Example(t, "docs/backup.md", "mv /var/lib/parlor"))
	restored := serve(reader, command)
	before.FindOn(restored.rest())
	_, err := after.Fetch(restored.rest())
	assert.Equal(t, "GAME_NOT_FOUND", client.Reason(err))
}

func TestAPostgreSQLBackupIsRestored(t *testing.T) {
	t.Parallel()
	database, reader := managedDatabase(t)
	reader = reader.Replacing("/var/lib", t.TempDir())
	const command = "parlor serve --data /var/lib/parlor --database-url postgres://parlor@db/"
	live := serve(reader, command+"parlor")
	keepsake := manual.LeaveKeepsake(t, live.rest())
	reader.Run(manual.Example(t, "docs/backup.md", "pg_dump"))
	live.Stop()

	execute(t, database.URL("postgres"), "CREATE ROLE admin LOGIN CREATEDB")
	for _, steps := range []string{
		manual.Example(t, "docs/backup.md", "createdb"),
		manual.Example(t, "docs/backup.md", "psql"),
	} {
		reader.Run("rm -r /var/lib/parlor/keys")
		reader.Run(steps)
		restored := serve(reader, command+"restored")
		keepsake.FindOn(restored.rest())
		manual.LeaveKeepsake(t, restored.rest())
		restored.Stop()
		execute(t, database.URL("postgres"), "DROP DATABASE restored WITH (FORCE)")
	}
}
