package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// sqliteQuerier is a Querier that prepares each query once.
//
// It ignores cancellation: statements are short, watching a context costs the driver a goroutine
// for each, and an interrupt would roll back the other writes of the group.
type sqliteQuerier struct {
	on interface {
		PrepareContext(context.Context, string) (*sql.Stmt, error)
	}
	prepared sync.Map
}

func (s *sqliteQuerier) prepare(query string) (*sql.Stmt, error) {
	if known, ok := s.prepared.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := s.on.PrepareContext(context.Background(), query)
	if err != nil {
		return nil, refuseIfTransient(err)
	}
	if known, raced := s.prepared.LoadOrStore(query, statement); raced {
		return known.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (s *sqliteQuerier) close() (err error) {
	for _, statement := range s.prepared.Range {
		err = errors.Join(err, statement.(*sql.Stmt).Close())
	}
	return err
}

func (s *sqliteQuerier) Exec(_ context.Context, query string, args ...any) (int64, error) {
	statement, err := s.prepare(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, refuseIfTransient(err)
	}
	return result.RowsAffected()
}

func (s *sqliteQuerier) QueryRow(_ context.Context, query string, args ...any) Row {
	return rowFunc(func(dest ...any) error {
		statement, err := s.prepare(query)
		if err != nil {
			return err
		}
		return refuseIfTransient(statement.QueryRow(args...).Scan(dest...))
	})
}

func (s *sqliteQuerier) Query(_ context.Context, each func(Row) error, query string, args ...any) error {
	statement, err := s.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return refuseIfTransient(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return refuseIfTransient(rows.Err())
}
