package store

import (
	"context"
	"errors"
	"net"
	"sync"

	"github.com/jackc/pgx/v5"
)

var errSilent = errors.New("no PostgreSQL server that takes writes has answered for " + silenceLimit.String())

// A breaker stands between connections and the network. Tripping it closes them all, and refuses new
// ones until it is reset, so that nobody waits on a server that is known not to answer.
type breaker struct {
	mu sync.Mutex
	// intact ends when the breaker trips.
	intact context.Context
	end    context.CancelFunc
}

func newBreaker() *breaker {
	b := &breaker{}
	b.intact, b.end = context.WithCancel(context.Background())
	return b
}

func (b *breaker) trip() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.end()
}

// reset reports whether the breaker had tripped.
func (b *breaker) reset() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.intact.Err() == nil {
		return false
	}
	b.intact, b.end = context.WithCancel(context.Background())
	return true
}

func (b *breaker) untilTripped() context.Context {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.intact
}

// protect puts the connections that config makes behind the breaker.
func (b *breaker) protect(config *pgx.ConnConfig) {
	lookUp, dial := config.LookupFunc, config.DialFunc
	config.LookupFunc = func(ctx context.Context, host string) ([]string, error) {
		return whileIntact(ctx, b.untilTripped(), func(ctx context.Context) ([]string, error) { return lookUp(ctx, host) })
	}
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		intact := b.untilTripped()
		conn, err := whileIntact(ctx, intact, func(ctx context.Context) (net.Conn, error) { return dial(ctx, network, address) })
		if err != nil {
			return nil, err
		}
		return protectedConn{conn, context.AfterFunc(intact, func() { _ = conn.Close() })}, nil
	}
}

func whileIntact[T any](ctx, intact context.Context, step func(context.Context) (T, error)) (none T, _ error) {
	if intact.Err() != nil {
		return none, errSilent
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(intact, cancel)()
	result, err := step(ctx)
	if err != nil && intact.Err() != nil {
		return none, errSilent
	}
	return result, err
}

type protectedConn struct {
	net.Conn
	leaveBreaker func() bool
}

func (c protectedConn) Close() error {
	c.leaveBreaker()
	return c.Conn.Close()
}
