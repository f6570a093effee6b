package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/parlor/parlor/internal/refusal"
)

// These bound how long the first write of a group waits for the rest.
const (
	maxGroup  = 256
	maxYields = 4
)

// groupWriter commits all the writes that are waiting with one sync of the disk. Each runs in its
// own savepoint, so one that fails takes no other with it.
type groupWriter struct {
	db      *sql.DB
	conn    *sql.Conn
	tx      *sqliteQuerier
	waiting chan *pendingWrite
	closing chan struct{}
	running sync.WaitGroup
	// busy is held for the whole of a transaction on conn.
	busy sync.Mutex
}

type pendingWrite struct {
	change func(Querier) error
	err    error
	done   chan struct{}
}

// newGroupWriter takes db over.
func newGroupWriter(ctx context.Context, db *sql.DB) (*groupWriter, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &groupWriter{
		db:      db,
		conn:    conn,
		tx:      &sqliteQuerier{on: conn},
		waiting: make(chan *pendingWrite),
		closing: make(chan struct{}),
	}
	w.running.Go(w.run)
	return w, nil
}

func (w *groupWriter) write(ctx context.Context, change func(Querier) error) error {
	write := &pendingWrite{change: change, done: make(chan struct{})}
	select {
	case w.waiting <- write:
		<-write.done
		return write.err
	case <-ctx.Done():
		return ctx.Err()
	case <-w.closing:
		return refusal.Unavailable("DATABASE_UNAVAILABLE", "the database is closing")
	}
}

func (w *groupWriter) run() {
	var group []*pendingWrite
	for {
		select {
		case first := <-w.waiting:
			// Only a crowd is worth yielding for: the processor may go to a search, and not come back soon.
			group = w.gather(first, min(len(group)/4, maxYields))
			err := w.commit(group)
			for _, write := range group {
				if err != nil {
					write.err = err
				}
				close(write.done)
			}
		case <-w.closing:
			return
		}
	}
}

// gather takes the writes that are waiting, and yields some times so that those on their way can join.
func (w *groupWriter) gather(first *pendingWrite, yields int) []*pendingWrite {
	group := []*pendingWrite{first}
	for len(group) < maxGroup {
		select {
		case write := <-w.waiting:
			group = append(group, write)
		default:
			if yields == 0 {
				return group
			}
			yields--
			runtime.Gosched()
		}
	}
	return group
}

// commit leaves each write's own failure in the write, and returns one that befell them all.
func (w *groupWriter) commit(group []*pendingWrite) (err error) {
	w.busy.Lock()
	defer w.busy.Unlock()
	if err := w.exec("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = w.exec("ROLLBACK") // fails if SQLite has rolled back by itself
		}
	}()
	for _, write := range group {
		if err := w.exec("SAVEPOINT write"); err != nil {
			return err
		}
		if write.err = w.apply(write.change); write.err != nil {
			if err := w.exec("ROLLBACK TO write"); err != nil {
				// SQLite has given up the whole transaction, as it does on a full disk.
				return unavailable(errors.Join(write.err, err))
			}
		}
		if err := w.exec("RELEASE write"); err != nil {
			return err
		}
	}
	return w.exec("COMMIT")
}

// apply keeps a caller's panic from ending the goroutine that every write depends on.
func (w *groupWriter) apply(change func(Querier) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return change(w.tx)
}

func (w *groupWriter) exec(statement string) error {
	_, err := w.tx.Exec(context.Background(), statement)
	return err
}

// othersVersion returns a number that changes whenever another process commits.
func (w *groupWriter) othersVersion() (int64, error) {
	w.busy.Lock()
	defer w.busy.Unlock()
	return Column[int64](w.tx.QueryRow(context.Background(), "PRAGMA data_version"))
}

func (w *groupWriter) close() error {
	close(w.closing)
	w.running.Wait()
	return errors.Join(w.tx.close(), w.conn.Close(), w.db.Close())
}
