package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/parlor/parlor/internal/refusal"
)

const (
	// statementTimeout ends the wait for a server that was cut off without a word.
	statementTimeout = 20 * time.Second
	connectTimeout   = 5 * time.Second
	// defaultPoolSize lets commits overlap, and keeps five services within a stock server's
	// hundred connections. The URL's pool_max_conns overrides it.
	defaultPoolSize = 8
)

type postgresDB struct {
	postgresQuerier
	*notices
	*batcher
	pool *pgxpool.Pool
}

func openPostgres(ctx context.Context, url, schema string, migrations fs.FS) (DB, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's message can quote the password.
		return nil, errors.New("the database URL is malformed; its form is postgres://user:password@host:5432/database")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultPoolSize
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	// As a start-up parameter, which a pooler refuses. After a SET, one could send writes to another service's schema.
	config.ConnConfig.RuntimeParams["search_path"] = schema
	// A replica that is cut off in mid-transaction must not keep its rows locked.
	config.ConnConfig.RuntimeParams["idle_in_transaction_session_timeout"] = "10s"

	if err := migratePostgres(ctx, config.ConnConfig, schema, migrations); err != nil {
		return nil, fmt.Errorf("open the PostgreSQL schema %s: %w", schema, err)
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	return &postgresDB{postgresQuerier{pool}, newNotices(pool, schema), &batcher{pool: pool}, pool}, nil
}

// migratePostgres holds a lock throughout, so that replicas which start together take turns.
func migratePostgres(ctx context.Context, config *pgx.ConnConfig, schema string, migrations fs.FS) error {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext('parlor'), hashtext($1))", schema); err != nil {
		return err
	}
	// Asking first lets a role that owns its schema do without the right to create one.
	var missing bool
	if err := conn.QueryRow(ctx, "SELECT to_regnamespace($1) IS NULL", schema).Scan(&missing); err != nil {
		return err
	}
	if missing {
		if _, err := conn.Exec(ctx, "CREATE SCHEMA "+pgx.Identifier{schema}.Sanitize()); err != nil {
			return err
		}
	}
	db := stdlib.OpenDB(*config)
	defer db.Close()
	return migrate(ctx, db, goose.DialectPostgres, migrations, "postgres")
}

func (db *postgresDB) Write(ctx context.Context, change func(Querier) error) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	return explain(pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error {
		return change(postgresQuerier{tx})
	}))
}

func (db *postgresDB) Ping(ctx context.Context) error { return explain(db.pool.Ping(ctx)) }

func (db *postgresDB) Close() error {
	db.stopPublishing()
	db.pool.Close()
	return nil
}

type postgresQuerier struct {
	on interface {
		Exec(context.Context, string, ...any) (pgconn.CommandTag, error)
		Query(context.Context, string, ...any) (pgx.Rows, error)
		QueryRow(context.Context, string, ...any) pgx.Row
	}
}

func (q postgresQuerier) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	tag, err := q.on.Exec(ctx, query, args...)
	return tag.RowsAffected(), explain(err)
}

func (q postgresQuerier) QueryRow(ctx context.Context, query string, args ...any) Row {
	return rowFunc(func(dest ...any) error {
		ctx, cancel := context.WithTimeout(ctx, statementTimeout)
		defer cancel()
		return explain(q.on.QueryRow(ctx, query, args...).Scan(dest...))
	})
}

func (q postgresQuerier) Query(ctx context.Context, each func(Row) error, query string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	rows, err := q.on.Query(ctx, query, args...)
	if err != nil {
		return explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return explain(rows.Err())
}

// explain marks the failures that a caller should retry.
func explain(err error) error {
	if err == nil || refusal.Reason(err) != "" || !passing(err) {
		return err
	}
	away := refusal.Unavailable("DATABASE_UNAVAILABLE", "the database cannot be reached; try again")
	return fmt.Errorf("%w: %v", away, err) //nolint:errorlint // the cause is for the log, and must not decide the status
}

func passing(err error) bool {
	if errors.Is(err, context.Canceled) {
		return false
	}
	if reply, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The classes: connection, rolled back, out of resources, shutting down; and the idle timeout.
		class := reply.Code[:2]
		return class == "08" || class == "40" || class == "53" || class == "57" || reply.Code == "25P03"
	}
	_, network := errors.AsType[net.Error](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return network || connecting || pgconn.SafeToRetry(err) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}
