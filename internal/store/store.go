// Package store opens a service's database: its own SQLite file, or its own schema in PostgreSQL.
// Callers write one SQL for both, with $1 placeholders, and bring migrations for each.
//
// PostgreSQL's text cannot hold every string, so text from users belongs in BYTEA columns. A []byte
// argument is for those alone. A statement must leave nothing in its session, which a pooler may share.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"log/slog"
)

// Location says where databases live: in PostgreSQL if URL is set, and otherwise as files in Dir.
type Location struct {
	Dir string
	URL string
	// DirectURL, if set, avoids a pooler that URL leads through. It serves migrations and notices.
	DirectURL string
	// SchemaPrefix goes before the name of each service's schema in PostgreSQL.
	SchemaPrefix string
	// Admit, if set, looks at each database as it is opened, and may refuse it.
	Admit func(ctx context.Context, name string, db DB) error
	// Log is slog's default unless it is set.
	Log *slog.Logger
}

func (l Location) log() *slog.Logger { return cmp.Or(l.Log, slog.Default()) }

// Row is one row of a result.
type Row interface {
	// Scan copies the columns into dest. For a QueryRow that found nothing it returns an error
	// that is sql.ErrNoRows.
	Scan(dest ...any) error
}

// Querier runs statements, on a database or within one transaction.
type Querier interface {
	// Exec runs a statement and returns how many rows it changed.
	Exec(ctx context.Context, query string, args ...any) (int64, error)
	// QueryRow runs a query for at most one row. The caller must Scan it.
	QueryRow(ctx context.Context, query string, args ...any) Row
	// Query calls each for every row. each must not use the database.
	Query(ctx context.Context, each func(Row) error, query string, args ...any) error
}

// DB is an open database, safe for concurrent use. A write that returns nil is durable. A database
// that cannot be reached or written gives a refusal of the unavailable kind, and the write may have
// happened.
//
// Outside Write, QueryRow and Query are for reading only.
type DB interface {
	Querier
	// Write runs change in a transaction, which it commits unless change fails. Other writers may
	// be waiting, so change must do nothing slow and use only tx.
	Write(ctx context.Context, change func(tx Querier) error) error
	// Apply runs statements as one transaction, or none of them. It is quicker than Write. The
	// first argument of the first statement must be the key of the row that the write is about.
	Apply(ctx context.Context, statements []Statement) error
	// Publish tells the other replicas a notice of one line, soon and without guarantee.
	Publish(notice string)
	// Listen calls heard with other replicas' notices until ctx ends, and missed whenever some
	// may have been lost.
	Listen(ctx context.Context, heard func(notice string), missed func())
	// Ping reports whether the database answers and, if a write has found it unavailable, takes writes again.
	Ping(ctx context.Context) error
	// Close waits for the writes under way and releases the database.
	Close() error
}

// Open opens the database of the named service, creating and migrating it as needed. migrations
// holds numbered scripts in the folders sqlite and postgres. A schema newer than those is refused,
// unless each migration that they lack only added.
func Open(ctx context.Context, location Location, name string, migrations fs.FS) (DB, error) {
	open := openSQLite
	if location.URL != "" {
		open = openPostgres
	}
	db, err := open(ctx, location, name, migrations)
	if err != nil {
		return nil, err
	}
	db = &writeChecked{DB: db}
	if location.Admit != nil {
		if err := location.Admit(ctx, name, db); err != nil {
			return nil, errors.Join(err, db.Close())
		}
	}
	return db, nil
}

// All returns what scan makes of each row of a query.
func All[T any](ctx context.Context, q Querier, scan func(Row) (T, error), query string, args ...any) ([]T, error) {
	var all []T
	err := q.Query(ctx, func(row Row) error {
		item, err := scan(row)
		all = append(all, item)
		return err
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Column scans a row of one column; it is meant for All.
func Column[T any](row Row) (T, error) {
	var value T
	err := row.Scan(&value)
	return value, err
}

// Found takes the error of a Scan of a row that need not exist, and reports whether it does.
func Found(err error) (bool, error) {
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// rowFunc is a Row that does its work when it is scanned.
type rowFunc func(dest ...any) error

func (f rowFunc) Scan(dest ...any) error { return f(dest...) }
