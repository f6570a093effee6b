package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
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
	subject    string
	statements []Statement
	done       chan error
}

func (b *batcher) Apply(ctx context.Context, statements []Statement) error {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	write := &pendingApply{subject: fmt.Sprint(statements[0].Args[0]), statements: statements, done: make(chan error, 1)}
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
		if b.withdraw(write) {
			return explain(ctx.Err())
		}
		return explain(<-write.done) // it may commit, and then its caller has watchers to tell
	}
}

// withdraw reports whether a write was still waiting.
func (b *batcher) withdraw(write *pendingApply) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	place := slices.Index(b.waiting, write)
	if place >= 0 {
		b.waiting = slices.Delete(b.waiting, place, place+1)
	}
	return place >= 0
}

func (b *batcher) drain() {
	for group := b.take(); len(group) > 0; group = b.take() {
		err := b.send(group...)
		// Only a plain error proves a rollback: a fatal one can follow the commit.
		reply, refused := errors.AsType[*pgconn.PgError](err)
		refused = refused && reply.SeverityUnlocalized == "ERROR"
		for _, write := range group {
			if refused && len(group) > 1 {
				write.done <- racedIfGuard(b.send(write))
			} else {
				write.done <- racedIfGuard(err)
			}
		}
	}
}

// take returns the next writes, in an order that keeps two batches from waiting for each other's
// rows. With none, it retires its sender.
func (b *batcher) take() []*pendingApply {
	b.mu.Lock()
	defer b.mu.Unlock()
	group := slices.Clone(b.waiting[:min(len(b.waiting), maxBatch)])
	b.waiting = slices.Delete(b.waiting, 0, len(group))
	if len(group) == 0 {
		b.sending--
	}
	slices.SortStableFunc(group, func(x, y *pendingApply) int { return strings.Compare(x.subject, y.subject) })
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
