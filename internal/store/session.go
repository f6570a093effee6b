package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"

	"github.com/jackc/pgx/v5"
)

// A session is one connection to PostgreSQL, on which unqualified names mean one schema's tables.
//
// A connection with a server process to itself sets its search_path once, and prepares its statements.
// A pooler may give each transaction another server process, which other services use in between.
// There nothing may outlast a transaction, so each one sets the search_path for itself, in the same
// round trip as its statements.
type session struct {
	conn *pgx.Conn
	// schema is quoted for SQL.
	schema string
}

// exclusiveMark is in the custom data of a connection that has a server process to itself.
const exclusiveMark = "exclusive"

// setUp finds out whether a new connection passes through a pooler. A pooler has to greet its client
// with a process id of its own making, since it cannot know which process will serve it.
func (s session) setUp(ctx context.Context) error {
	var process uint32
	if err := s.conn.QueryRow(ctx, "SELECT pg_backend_pid()").Scan(&process); err != nil || process != s.conn.PgConn().PID() {
		return err
	}
	s.conn.PgConn().CustomData()[exclusiveMark] = true
	_, err := s.conn.Exec(ctx, "SET search_path TO "+s.schema)
	return err
}

func (s session) isExclusive() bool { return s.conn.PgConn().CustomData()[exclusiveMark] != nil }

// transact runs change in a transaction, and commits it unless change fails.
func (s session) transact(ctx context.Context, change func() error) error {
	// The timeout keeps a replica that is cut off in mid-transaction from holding its rows locked.
	begin := "BEGIN; SET LOCAL search_path TO " + s.schema + "; SET LOCAL idle_in_transaction_session_timeout TO '10s'"
	return pgx.BeginTxFunc(ctx, s.conn, pgx.TxOptions{BeginQuery: begin}, func(pgx.Tx) error { return change() })
}

// send runs statements in one round trip, and outside transact as one transaction. read, unless it is
// nil, takes their results.
func (s session) send(ctx context.Context, statements []Statement, read func(pgx.BatchResults) error) error {
	const idle = 'I'
	needsPath := !s.isExclusive() && s.conn.PgConn().TxStatus() == idle
	var batch pgx.Batch
	if needsPath {
		batch.Queue("SELECT set_config('search_path', $1, TRUE)", s.schema)
	}
	for _, statement := range statements {
		if err := s.queue(ctx, &batch, statement); err != nil {
			return err
		}
	}
	results := s.conn.SendBatch(ctx, &batch)
	var err error
	if needsPath {
		_, err = results.Exec()
	}
	if err == nil && read != nil {
		err = read(results)
	}
	// The commit is answered last, and can fail after every statement has succeeded.
	if closing := results.Close(); closing != nil && (err == nil || errors.Is(err, pgx.ErrNoRows)) {
		return closing
	}
	return err
}

func (s session) queue(ctx context.Context, batch *pgx.Batch, statement Statement) (err error) {
	if s.isExclusive() {
		batch.Queue(statement.Query, statement.Args...)
		_, err = s.conn.Prepare(ctx, statement.Query, statement.Query) // asks the server only the first time
		return err
	}
	// Without a prepared statement's types, pgx would send an enum by its name. These are the values that SQLite gets.
	plain := make([]any, len(statement.Args))
	for i, arg := range statement.Args {
		if plain[i], err = driver.DefaultParameterConverter.ConvertValue(arg); err != nil {
			return err
		}
	}
	batch.Queue(statement.Query, plain...)
	return nil
}

// postgresQuerier is a Querier on any session of a pool, or on the one that holds a transaction.
type postgresQuerier struct {
	send func(context.Context, []Statement, func(pgx.BatchResults) error) error
}

func (q postgresQuerier) run(ctx context.Context, query string, args []any, read func(pgx.BatchResults) error) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	return refuseIfTransient(q.send(ctx, []Statement{{Query: query, Args: args}}, read))
}

func (q postgresQuerier) Exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	err = q.run(ctx, query, args, func(results pgx.BatchResults) error {
		tag, err := results.Exec()
		changed = tag.RowsAffected()
		return err
	})
	if err != nil {
		return 0, err
	}
	return changed, nil
}

func (q postgresQuerier) QueryRow(ctx context.Context, query string, args ...any) Row {
	return rowFunc(func(dest ...any) error {
		return q.run(ctx, query, args, func(results pgx.BatchResults) error { return results.QueryRow().Scan(dest...) })
	})
}

func (q postgresQuerier) Query(ctx context.Context, each func(Row) error, query string, args ...any) error {
	// The caller's own error is kept apart, so that it is never taken for the database's.
	var rejected error
	err := q.run(ctx, query, args, func(results pgx.BatchResults) error {
		rows, err := results.Query()
		if err != nil {
			return err
		}
		defer rows.Close()
		for rejected == nil && rows.Next() {
			rejected = each(rows)
		}
		return rows.Err()
	})
	return cmp.Or(rejected, err)
}
