package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// onlyAdds is the line by which a migration promises that programs which do not know it still work:
// it adds tables, indexes, and columns that need no value, and changes nothing that was there.
const onlyAdds = "-- parlor: only adds"

//go:embed housekeeping
var housekeeping embed.FS

// A migration is a file named like 00002_ratings.sql.
type migration struct {
	name    string
	version int64
	script  string
}

// A migrator works within one transaction, which holds the lock that makes replicas take turns.
// Libraries for this keep their lock and their schema in the session, which a pooler shares out.
type migrator struct {
	// dialect is "sqlite" or "postgres".
	dialect   string
	tx        Querier
	runScript func(script string) error
}

func (m migrator) migrate(ctx context.Context, files fs.FS) error {
	migrations, err := readMigrations(files, m.dialect)
	if err != nil {
		return err
	}
	ownTables, err := housekeeping.ReadFile("housekeeping/" + m.dialect + ".sql")
	if err != nil {
		return err
	}
	if err := m.runScript(string(ownTables)); err != nil {
		return err
	}
	if err := m.refuseNewerSchema(ctx, migrations); err != nil {
		return err
	}
	applied, err := All(ctx, m.tx, Column[int64], "SELECT version_id FROM goose_db_version UNION SELECT version FROM schema_additions")
	if err != nil {
		return err
	}
	if len(applied) == 0 {
		// The first release takes a schema without a version 0 for a new one.
		migrations = slices.Insert(migrations, 0, migration{name: "version 0", script: "SELECT 1"})
	}
	for _, next := range migrations {
		if slices.Contains(applied, next.version) {
			continue
		}
		if err := m.apply(ctx, next); err != nil {
			return fmt.Errorf("migrate to %s: %w", next.name, err)
		}
	}
	return nil
}

func (m migrator) refuseNewerSchema(ctx context.Context, migrations []migration) error {
	var known int64
	if len(migrations) > 0 {
		known = migrations[len(migrations)-1].version
	}
	needed, err := Column[int64](m.tx.QueryRow(ctx, "SELECT coalesce(max(version_id), 0) FROM goose_db_version"))
	if err == nil && needed > known {
		return fmt.Errorf("its schema is version %d, but this release knows only up to %d; run a newer release", needed, known)
	}
	return err
}

func (m migrator) apply(ctx context.Context, next migration) error {
	if err := m.runScript(next.script); err != nil {
		return err
	}
	record := "INSERT INTO goose_db_version (version_id, is_applied) VALUES ($1, TRUE)"
	if strings.Contains(next.script, onlyAdds) {
		record = "INSERT INTO schema_additions (version) VALUES ($1)"
	}
	_, err := m.tx.Exec(ctx, record, next.version)
	return err
}

// readMigrations returns a folder's migrations in order.
func readMigrations(files fs.FS, folder string) ([]migration, error) {
	names, err := fs.Glob(files, folder+"/*.sql")
	if err != nil {
		return nil, err
	}
	var migrations []migration
	var last int64
	for _, name := range names {
		digits, _, _ := strings.Cut(path.Base(name), "_")
		version, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || version <= last {
			return nil, fmt.Errorf("the migration %s must begin with a number above %d, as in 00002_name.sql", name, last)
		}
		script, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		migrations, last = append(migrations, migration{name, version, string(script)}), version
	}
	return migrations, nil
}
