package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the pure Go driver

	"github.com/parlor/parlor/internal/periodic"
)

// sqliteDB reads through a pool, and writes through one connection by group commit.
type sqliteDB struct {
	*sqliteQuerier
	readers *sql.DB
	writer  *groupWriter
}

var writerPragmas = []string{
	"journal_mode(WAL)",
	"synchronous(FULL)",
	// On macOS an ordinary sync stops at the drive's cache.
	"fullfsync(true)",
	// A savepoint's copies of pages would otherwise spill to a file.
	"temp_store(MEMORY)",
	// 8 MB keeps the inner pages of a large store at hand. The driver's allocator takes twice that.
	"cache_size(-8000)",
	// A longer log lets one checkpoint write a busy page once instead of many times.
	"wal_autocheckpoint(8000)",
}

// otherWriterInterval is how often a server looks whether another process has written to its file.
const otherWriterInterval = 250 * time.Millisecond

func openSQLite(ctx context.Context, location Location, name string, migrations fs.FS) (DB, error) {
	if err := os.MkdirAll(location.Dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	path := SQLitePath(location.Dir, name)
	if err := makePrivate(path); err != nil {
		return nil, err
	}
	writer, err := ConnectSQLite(path, writerPragmas...)
	if err != nil {
		return nil, err
	}
	group, err := newGroupWriter(ctx, writer)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), writer.Close())
	}
	err = group.write(ctx, func(tx Querier) error {
		runScript := func(script string) error {
			_, err := group.conn.ExecContext(context.WithoutCancel(ctx), script)
			return err
		}
		return migrator{"sqlite", tx, runScript}.migrate(ctx, migrations)
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), group.close())
	}
	readers, err := ConnectSQLite(path, "query_only(true)")
	if err != nil {
		return nil, errors.Join(err, group.close())
	}
	// Reads are bound by the processor, so more connections would only split the page cache.
	size := runtime.GOMAXPROCS(0) + 2
	readers.SetMaxOpenConns(size)
	readers.SetMaxIdleConns(size)
	return &sqliteDB{sqliteQuerier: &sqliteQuerier{on: readers}, readers: readers, writer: group}, nil
}

// ConnectSQLite opens a file as it is, with no migration. Its connections wait for a lock, and do not fail at once.
func ConnectSQLite(path string, pragmas ...string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: url.Values{"_pragma": append([]string{"busy_timeout(10000)"}, pragmas...)}.Encode(),
	}
	return sql.Open("sqlite", source.String())
}

func (db *sqliteDB) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	var changed int64
	err := db.Write(ctx, func(tx Querier) (err error) {
		changed, err = tx.Exec(ctx, query, args...)
		return err
	})
	return changed, err
}

func (db *sqliteDB) Write(ctx context.Context, change func(Querier) error) error {
	return db.writer.write(ctx, change)
}

// Publish does nothing, because a file has no way to carry notices.
func (db *sqliteDB) Publish(string) {}

// Listen cannot tell what another process has changed in the file, only that it has.
func (db *sqliteDB) Listen(ctx context.Context, _ func(string), missed func()) {
	var last int64
	for {
		if version, err := db.writer.othersVersion(); err == nil && version != last {
			last = version
			missed()
		}
		if !periodic.Sleep(ctx, otherWriterInterval) {
			return
		}
	}
}

func (db *sqliteDB) Ping(ctx context.Context) error {
	return refuseIfTransient(db.readers.PingContext(ctx))
}

func (db *sqliteDB) Close() error {
	return errors.Join(db.readers.Close(), db.writer.close())
}
