package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// SQLitePath returns the file that holds the named service's database.
func SQLitePath(dir, name string) string {
	return filepath.Join(dir, name+".db")
}

// makePrivate creates a database's file for its owner alone, or makes it so. SQLite gives a new log
// the permissions of its database.
func makePrivate(path string) error {
	// An existing file is not opened, because closing it would drop the locks that this process has on it.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		return file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		_ = os.Chmod(path+suffix, 0o600) // there may be no log, or no permissions on this disk
	}
	return nil
}

// HasTables reports whether a SQLite file exists and holds a database.
func HasTables(ctx context.Context, path string) (has bool, err error) {
	// An empty file is not opened, because SQLite would delete its log, which may be all that is left.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return false, nil
	}
	db, err := ConnectSQLite(path)
	if err != nil {
		return false, err
	}
	defer db.Close()
	if err := db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM sqlite_schema)").Scan(&has); err != nil {
		return false, fmt.Errorf("read %s: %w", path, err)
	}
	return has, nil
}

// Backup writes a consistent copy of a SQLite file, which may be in use, to a new private file.
func Backup(ctx context.Context, from, to string) error {
	if _, err := os.Stat(from); err != nil {
		return err
	}
	if err := makePrivate(to); err != nil {
		return err
	}
	db, err := ConnectSQLite(from, "synchronous(FULL)", "fullfsync(true)")
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM INTO $1", to)
	return errors.Join(err, db.Close())
}
