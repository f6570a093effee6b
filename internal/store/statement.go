package store

import (
	"context"
	"errors"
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
