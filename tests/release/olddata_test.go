//go:build release

package release

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/store"
)

var copies = flag.Int("copies", 1000, "how many more finished games the data has at an upgrade")

// oldData is what the first release stored, while no server runs on it.
type oldData struct {
	t        *testing.T
	source   shell
	location store.Location
}

// open uses the release's own migrations, and so leaves the service's tables as they are.
func (d oldData) open(service string) store.DB {
	migrations := "internal/match/migrations"
	if service == "players" {
		migrations = "services/players/migrations"
	}
	db, err := store.Open(d.t.Context(), d.location, service, os.DirFS(filepath.Join(d.source.dir, migrations)))
	require.NoError(d.t, err)
	return db
}

func (d oldData) exec(service string, statements ...string) {
	db := d.open(service)
	for _, statement := range statements {
		_, err := db.Exec(d.t.Context(), statement)
		require.NoError(d.t, err, statement)
	}
	require.NoError(d.t, db.Close())
}

// addCopies copies a finished game and its result, fifty to a user of the realm "site". Playing a million would take far longer.
func (d oldData) addCopies(count int) {
	// An entry of history must name its game. In protobuf a later value replaces an earlier one, so
	// each copy gets game_id again at its end: the field's tag, the length 9, and the id.
	entry := `CAST(entry || X'1209' || id AS BLOB)`
	if d.location.URL != "" {
		entry = `entry || BYTEA '\x1209' || CAST(id AS BYTEA)`
	}
	const batch = 50_000 // Each statement must end within the store's time limit.
	for first := 0; first < count; first += batch {
		each := fmt.Sprintf(`WITH RECURSIVE numbers(i) AS (SELECT CAST(%d AS BIGINT) UNION ALL SELECT i + 1 FROM numbers WHERE i + 1 < %d),
			copies AS (SELECT i, CAST(100000000 + i AS TEXT) AS id, 'copy' || (i / 50) AS owner FROM numbers) `, first, min(first+batch, count))
		d.exec("connect4", each+`INSERT INTO games SELECT i + 1, copies.id, revision, updated_at, due_at, data
			FROM copies, (SELECT * FROM games ORDER BY number DESC LIMIT 1) AS original`)
		d.exec("players",
			each+`INSERT INTO players (id, realm, user_id, present) SELECT owner, 'site', owner, TRUE FROM copies WHERE i % 50 = 0`,
			// The times are shuffled, as those of users who play side by side would be.
			each+`INSERT INTO history SELECT owner, kind, id, end_time - i * 7919 % 1000003, NULL, `+entry+`
			FROM copies, (SELECT * FROM history LIMIT 1) AS original`)
	}
}

// killMigration starts a server, and kills it when players has changed its tables and not yet committed.
// A trigger holds it there, at the statement that records the migration.
func (d oldData) killMigration(server *exec.Cmd) {
	// The filler overflows SQLite's cache into its log, which shows that the trigger has begun.
	hold := `CREATE TRIGGER hold AFTER INSERT ON schema_additions BEGIN
		INSERT INTO trial_writes VALUES (zeroblob(1 << 26));
		SELECT (WITH RECURSIVE endless(i) AS (SELECT 1 UNION ALL SELECT i FROM endless) SELECT count(*) FROM endless);
	END`
	release := "DROP TRIGGER hold"
	isHeld := func() bool {
		log, err := os.Stat(filepath.Join(d.location.Dir, "players.db-wal"))
		return err == nil && log.Size() > 1<<25
	}
	if d.location.URL != "" {
		hold = "CREATE RULE hold AS ON INSERT TO schema_additions DO ALSO SELECT pg_sleep(3600)"
		release = "DROP RULE hold ON schema_additions"
		observer := d.open("memory")
		defer observer.Close()
		isHeld = func() bool {
			held, _ := store.Column[bool](observer.QueryRow(d.t.Context(), "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep')"))
			return held
		}
	}
	d.exec("players", hold)
	require.NoError(d.t, server.Start())
	require.Eventually(d.t, isHeld, 2*time.Minute, 20*time.Millisecond)
	require.NoError(d.t, server.Process.Kill())
	require.Error(d.t, server.Wait())
	d.exec("players", release)
}
