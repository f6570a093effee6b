// Package budget bounds the memory that large requests take between them.
//
// A request claims its bytes before it is read, and waits while they are not free. Three rules keep one
// caller from holding up the others by sending slowly: a caller may hold only half the budget; a request
// that is long in arriving loses its claim to one that waits; and the newest waiter goes first, so that
// a queue of stalled requests is not ahead of it.
package budget

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/refusal"
)

const (
	// SmallRequest is the size up to which a request is not worth counting.
	SmallRequest = 32 << 10

	maxWait = 10 * time.Second
	// maxWaiting is needed because the transport has buffered the first 64 KiB of each waiter.
	maxWaiting = 2000
)

var (
	// ErrFull refuses a request for which there is no room.
	ErrFull    = refusal.Limit(refusal.ReasonOverloaded, "the server has no room for another large request; try again shortly").After(time.Second)
	errTooSlow = refusal.Limit(refusal.ReasonOverloaded, "the request arrived too slowly while others were waiting; try again").After(time.Second)
)

// A Budget is a number of bytes that requests share.
type Budget struct {
	size     int
	patience time.Duration

	mu       sync.Mutex
	held     int
	heldBy   map[netip.Prefix]int
	waiting  []*Claim // oldest first
	arriving []*Claim // granted, and still being read
}

// New returns a budget of size bytes. While others wait, a request has as long as patience to arrive.
func New(size int, patience time.Duration) *Budget {
	return &Budget{size: size, patience: patience, heldBy: make(map[netip.Prefix]int)}
}

// A Claim is one request's part of a budget.
type Claim struct {
	budget    *Budget
	caller    netip.Prefix
	bytes     int
	interrupt func()
	// decided wakes a waiter when it is granted its bytes, or is pushed out of the queue.
	decided   chan struct{}
	grantedAt time.Time // zero until then
}

// Claim waits until bytes are free. interrupt must make the reading of the request fail, without
// blocking; it is not called once Arrived or Release has been.
func (b *Budget) Claim(ctx context.Context, caller netip.Prefix, bytes int, interrupt func()) (*Claim, error) {
	c := &Claim{budget: b, caller: caller, bytes: bytes, interrupt: interrupt}
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.grant(c) {
		b.wait(ctx, c)
	}
	switch {
	case !c.grantedAt.IsZero():
		return c, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	default:
		return nil, ErrFull
	}
}

// Arrived says that the reading is over, well or badly. It fails if the request was interrupted.
func (c *Claim) Arrived() error {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	if !remove(&c.budget.arriving, c) {
		return errTooSlow
	}
	return nil
}

// Release gives the bytes back. Call it once.
func (c *Claim) Release() {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	remove(&b.arriving, c)
	b.held -= c.bytes
	if b.heldBy[c.caller] -= c.bytes; b.heldBy[c.caller] == 0 {
		delete(b.heldBy, c.caller)
	}
	for i, waiter := range slices.Backward(b.waiting) {
		if b.grant(waiter) {
			b.waiting = slices.Delete(b.waiting, i, i+1)
			close(waiter.decided)
		}
	}
}

func (b *Budget) exceedsShare(c *Claim) bool { return b.heldBy[c.caller]+c.bytes > b.size/2 }

func (b *Budget) grant(c *Claim) bool {
	if b.held+c.bytes > b.size || b.exceedsShare(c) {
		return false
	}
	b.held += c.bytes
	b.heldBy[c.caller] += c.bytes
	c.grantedAt = time.Now()
	b.arriving = append(b.arriving, c)
	return true
}

// wait queues a claim until it is decided, or its time is up. It gives up the lock while it sleeps.
func (b *Budget) wait(ctx context.Context, c *Claim) {
	if len(b.waiting) == maxWaiting {
		close(b.waiting[0].decided)
		b.waiting = slices.Delete(b.waiting, 0, 1)
	}
	c.decided = make(chan struct{})
	b.waiting = append(b.waiting, c)
	for start := time.Now(); ctx.Err() == nil && time.Since(start) < maxWait; {
		b.interruptSlowFor(c)
		b.mu.Unlock()
		select {
		case <-c.decided:
			b.mu.Lock()
			return
		case <-ctx.Done():
		case <-time.After(b.patience / 4):
		}
		b.mu.Lock()
	}
	remove(&b.waiting, c)
}

// interruptSlowFor stops the overdue requests that stand in a waiter's way. If it waits only because
// its caller has had their share, other callers' requests do not.
func (b *Budget) interruptSlowFor(waiter *Claim) {
	b.arriving = slices.DeleteFunc(b.arriving, func(c *Claim) bool {
		inTheWay := c != waiter && (c.caller == waiter.caller || !b.exceedsShare(waiter))
		if !inTheWay || time.Since(c.grantedAt) < b.patience {
			return false
		}
		c.interrupt()
		return true
	})
}

func remove(claims *[]*Claim, c *Claim) bool {
	i := slices.Index(*claims, c)
	if i >= 0 {
		*claims = slices.Delete(*claims, i, i+1)
	}
	return i >= 0
}
