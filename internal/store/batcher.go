package store

import (
	"context"
	"errors"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// senders is how many batches are on their way at once: one can run while another commits.
	senders  = 2
	maxBatch = 32
)

// batcher is PostgreSQL's group commit. The writes that are waiting go as one transaction, in one
// round trip. If the server refuses that, they go again one by one, so that each gets its own verdict.
type batcher struct {
	pool *pgxpool.Pool

	mu      sync.Mutex
	waiting []*pendingApply
	sending int
}

type pendingApply struct {
	statements []Statement
	abandoned  func() error
	done       chan error
}

func (b *batcher) Apply(ctx context.Context, statements []Statement) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	write := &pendingApply{statements: statements, abandoned: ctx.Err, done: make(chan error, 1)}
	b.mu.Lock()
	b.waiting = append(b.waiting, write)
	if b.sending < senders {
		b.sending++
		go b.drain()
	}
	b.mu.Unlock()
	select {
	case err := <-write.done:
		return explain(err)
	case <-ctx.Done():
		return explain(ctx.Err())
	}
}

func (b *batcher) drain() {
	for group := b.take(); len(group) > 0; group = b.take() {
		err := b.send(group...)
		_, refused := errors.AsType[*pgconn.PgError](err)
		for _, write := range group {
			if refused && len(group) > 1 {
				write.done <- racedIfGuard(b.send(write))
			} else {
				write.done <- racedIfGuard(err)
			}
		}
	}
}

// take returns the next writes that somebody still waits for. With none, it retires its sender.
func (b *batcher) take() (group []*pendingApply) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for ; len(b.waiting) > 0 && len(group) < maxBatch; b.waiting = b.waiting[1:] {
		if write := b.waiting[0]; write.abandoned() == nil {
			group = append(group, write)
		}
	}
	if len(group) == 0 {
		b.waiting = nil
		b.sending--
	}
	return group
}

// send has no step between statements at which to look at a guard, so one that changes nothing rolls
// the transaction back by dividing by zero.
func (b *batcher) send(group ...*pendingApply) error {
	var batch pgx.Batch
	for _, write := range group {
		for _, s := range write.statements {
			if s.Guard {
				s.Query = "WITH guard AS (" + s.Query + " RETURNING 1) SELECT 1 / count(*) FROM guard"
			}
			batch.Queue(s.Query, s.Args...)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), statementTimeout)
	defer cancel()
	return b.pool.SendBatch(ctx, &batch).Close()
}

func racedIfGuard(err error) error {
	const divisionByZero = "22012"
	if reply, ok := errors.AsType[*pgconn.PgError](err); ok && reply.Code == divisionByZero {
		return ErrRaced
	}
	return err
}
