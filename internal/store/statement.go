package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// A Statement is an INSERT, UPDATE or DELETE for Apply.
type Statement struct {
	Query string
	Args  []any
	// Guard makes it a condition of the whole that this statement changes a row.
	Guard bool
}

// ErrRaced says that a guard changed no row, because another write came first.
var ErrRaced = errors.New("another write came first")

func (db *sqliteDB) Apply(ctx context.Context, statements []Statement) error {
	return db.Write(ctx, func(tx Querier) error {
		for _, s := range statements {
			changed, err := tx.Exec(ctx, s.Query, s.Args...)
			if err != nil {
				return err
			}
			if s.Guard && changed == 0 {
				return ErrRaced
			}
		}
		return nil
	})
}

// Apply takes one round trip: a batch is a transaction, and a guard that changes nothing rolls it
// back by dividing by zero.
func (db *postgresDB) Apply(ctx context.Context, statements []Statement) error {
	const divisionByZero = "22012"
	var batch pgx.Batch
	for _, s := range statements {
		if s.Guard {
			s.Query = "WITH guard AS (" + s.Query + " RETURNING 1) SELECT 1 / count(*) FROM guard"
		}
		batch.Queue(s.Query, s.Args...)
	}
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	err := db.pool.SendBatch(ctx, &batch).Close()
	if reply, ok := errors.AsType[*pgconn.PgError](err); ok && reply.Code == divisionByZero {
		return ErrRaced
	}
	return explain(err)
}
