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
	"sync"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the pure Go driver
)

// sqliteDB reads through a pool, and writes through one connection by group commit.
type sqliteDB struct {
	*statements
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

// SQLitePath returns the file that holds the named service's database.
func SQLitePath(dir, name string) string {
	return filepath.Join(dir, name+".db")
}

func openSQLite(ctx context.Context, dir, name string, migrations fs.FS) (DB, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	path := SQLitePath(dir, name)
	writer, err := connectSQLite(path, writerPragmas...)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, writer, goose.DialectSQLite3, migrations, "sqlite"); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), writer.Close())
	}
	group, err := newGroupWriter(ctx, writer)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers, err := connectSQLite(path, "query_only(true)")
	if err != nil {
		return nil, errors.Join(err, group.close())
	}
	// Reads are bound by the processor, so more connections would only split the page cache.
	size := runtime.GOMAXPROCS(0) + 2
	readers.SetMaxOpenConns(size)
	readers.SetMaxIdleConns(size)
	return &sqliteDB{statements: &statements{on: readers}, readers: readers, writer: group}, nil
}

func connectSQLite(path string, pragmas ...string) (*sql.DB, error) {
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

// Backup writes a consistent copy of a SQLite file, which may be in use, to a new file.
func Backup(ctx context.Context, from, to string) error {
	if _, err := os.Stat(from); err != nil {
		return err
	}
	db, err := connectSQLite(from, "synchronous(FULL)", "fullfsync(true)")
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM INTO $1", to)
	return errors.Join(err, db.Close())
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

// Publish does nothing: a file has one server.
func (db *sqliteDB) Publish(string) {}

func (db *sqliteDB) Listen(ctx context.Context, _ func(string), _ func()) { <-ctx.Done() }

func (db *sqliteDB) Ping(ctx context.Context) error { return db.readers.PingContext(ctx) }

func (db *sqliteDB) Close() error {
	return errors.Join(db.readers.Close(), db.writer.close())
}

// statements is a Querier that prepares each query once.
//
// It ignores cancellation: statements are short, watching a context costs the driver a goroutine
// for each, and an interrupt would roll back the other writes of the group.
type statements struct {
	on interface {
		PrepareContext(context.Context, string) (*sql.Stmt, error)
	}
	prepared sync.Map
}

func (s *statements) prepare(query string) (*sql.Stmt, error) {
	if known, ok := s.prepared.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := s.on.PrepareContext(context.Background(), query)
	if err != nil {
		return nil, err
	}
	if known, raced := s.prepared.LoadOrStore(query, statement); raced {
		return known.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (s *statements) close() (err error) {
	for _, statement := range s.prepared.Range {
		err = errors.Join(err, statement.(*sql.Stmt).Close())
	}
	return err
}

func (s *statements) Exec(_ context.Context, query string, args ...any) (int64, error) {
	statement, err := s.prepare(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (s *statements) QueryRow(_ context.Context, query string, args ...any) Row {
	statement, err := s.prepare(query)
	if err != nil {
		return rowFunc(func(...any) error { return err })
	}
	return statement.QueryRow(args...)
}

func (s *statements) Query(_ context.Context, each func(Row) error, query string, args ...any) error {
	statement, err := s.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
