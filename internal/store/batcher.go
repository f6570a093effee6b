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
)

const (
	// senders is how many batches are on their way at once: one can run while another commits.
	senders  = 2
	maxBatch = 32
	// lostRace is the SQLSTATE of raise_lost_race, in housekeeping/postgres.sql.
	lostRace = "PR409"
)

// batcher is PostgreSQL's group commit. The writes that are waiting go as one transaction, in one
// round trip. If the server refuses that, they go again one by one, so that each gets its own verdict.
type batcher struct {
	send func(context.Context, []Statement, func(pgx.BatchResults) error) error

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
		return refuseIfTransient(err)
	case <-ctx.Done():
		if b.withdraw(write) {
			return refuseIfTransient(ctx.Err())
		}
		return refuseIfTransient(<-write.done) // it may commit, and then its caller has watchers to tell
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
		err := b.commit(group...)
		oneByOne := len(group) > 1 && provesRollback(err)
		for _, write := range group {
			if oneByOne {
				err = b.commit(write)
			}
			write.done <- asRaced(err)
		}
	}
}

// provesRollback holds only for the server's plain errors. A fatal one, or a pooler's report of a
// broken connection, can follow the commit.
func provesRollback(err error) bool {
	reply, ok := errors.AsType[*pgconn.PgError](err)
	return ok && reply.SeverityUnlocalized == "ERROR" && stateClass(reply) != "08"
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

// commit sends all statements before it sees any result, so the server itself has to stop at a guard
// that changes nothing.
func (b *batcher) commit(group ...*pendingApply) error {
	var statements []Statement
	for _, write := range group {
		for _, s := range write.statements {
			if s.Guard {
				s.Query = "WITH changed AS (" + s.Query + " RETURNING 1) SELECT raise_lost_race() WHERE NOT EXISTS (SELECT FROM changed)"
			}
			statements = append(statements, s)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), statementTimeout)
	defer cancel()
	return b.send(ctx, statements, nil)
}

func asRaced(err error) error {
	if reply, ok := errors.AsType[*pgconn.PgError](err); ok && reply.Code == lostRace {
		return ErrRaced
	}
	return err
}
