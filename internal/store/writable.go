package store

import (
	"context"
	"crypto/rand"
	"errors"
	"sync/atomic"
)

// trialBytes is several times what a call stores, so that a disk with room for the trial has room for calls.
const trialBytes = 128 << 10

// writeChecked makes Ping fail from the time that a write finds the database unavailable until a trial
// write succeeds. Asking is not enough: a full or failing disk still answers reads.
type writeChecked struct {
	DB
	inDoubt atomic.Bool
}

func (db *writeChecked) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	changed, err := db.DB.Exec(ctx, query, args...)
	return changed, db.note(err)
}

func (db *writeChecked) Write(ctx context.Context, change func(Querier) error) error {
	return db.note(db.DB.Write(ctx, change))
}

func (db *writeChecked) Apply(ctx context.Context, statements []Statement) error {
	return db.note(db.DB.Apply(ctx, statements))
}

func (db *writeChecked) note(err error) error {
	if errors.Is(err, errUnavailable) {
		db.inDoubt.Store(true)
	}
	return err
}

func (db *writeChecked) Ping(ctx context.Context) error {
	if !db.inDoubt.Load() {
		return db.DB.Ping(ctx)
	}
	filler := make([]byte, trialBytes)
	rand.Read(filler) // PostgreSQL would compress zeros
	if _, err := db.DB.Exec(ctx, "INSERT INTO trial_writes (filler) VALUES ($1)", filler); err != nil {
		return err
	}
	if _, err := db.DB.Exec(ctx, "DELETE FROM trial_writes"); err != nil {
		return err
	}
	db.inDoubt.Store(false)
	return nil
}
