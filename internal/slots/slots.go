// Package slots decides which searches may use the processor, and for how long. One search runs per
// core, a few more wait, and the rest are refused at once so that another replica can take them.
package slots

import (
	"container/list"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/refusal"
)

// Priority orders the searches that wait.
type Priority int

const (
	// Move is a search that a game is waiting for. It goes before all analysis.
	Move Priority = iota
	// Analysis is any other search.
	Analysis

	priorities
)

// queueLimits bound each priority's queue. An analysis waits long enough to see out a search of the
// default length.
var queueLimits = [priorities]struct {
	perCore  int
	patience time.Duration
}{
	Move:     {perCore: 32, patience: 10 * time.Second},
	Analysis: {perCore: 8, patience: DefaultTime + time.Second},
}

// A Pool shares the cores of one process among its searches.
type Pool struct {
	cores int

	mu      sync.Mutex
	running int
	loans   list.List // of context.CancelFunc, called to recall a core
	refused int
	queues  [priorities]list.List // of chan struct{}, closed to hand over a core
}

// New returns a pool of so many cores, or of all that the process may use if cores is zero.
func New(cores int) *Pool {
	if cores <= 0 {
		cores = runtime.GOMAXPROCS(0)
	}
	return &Pool{cores: cores}
}

// Cores returns how many searches run at once.
func (p *Pool) Cores() int { return p.cores }

// Acquire waits briefly for a core. It fails with an OVERLOADED refusal, or with the context's error.
func (p *Pool) Acquire(ctx context.Context, priority Priority) (*Slot, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running < p.cores {
		p.running++
		if p.running+p.loans.Len() > p.cores {
			p.loans.Remove(p.loans.Back()).(context.CancelFunc)()
		}
		return &Slot{pool: p}, nil
	}
	if p.queues[priority].Len() < p.cores*queueLimits[priority].perCore && p.wait(ctx, priority) {
		return &Slot{pool: p}, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.refused++
	return nil, refusal.Limit(refusal.ReasonOverloaded,
		"the server is running its limit of %d searches at once; try again shortly", p.cores).After(time.Second)
}

// wait queues for a core with p.mu released, and reports whether it got one.
func (p *Pool) wait(ctx context.Context, priority Priority) bool {
	granted := make(chan struct{})
	place := p.queues[priority].PushBack(granted)
	p.mu.Unlock()
	select {
	case <-granted:
	case <-ctx.Done():
	case <-time.After(queueLimits[priority].patience):
	}
	p.mu.Lock()

	select {
	case <-granted:
		return true
	default:
		p.queues[priority].Remove(place)
		return false
	}
}

// Borrow lends an idle core to a running search, if there is one. The loan is cancelled as soon as
// another search needs the core. Call giveBack when done with it, cancelled or not.
func (p *Pool) Borrow() (loan context.Context, giveBack func(), ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running+p.loans.Len() >= p.cores {
		return nil, nil, false
	}
	loan, recall := context.WithCancel(context.Background())
	entry := p.loans.PushBack(recall)
	return loan, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.loans.Remove(entry)
		recall()
	}, true
}

// A Slot is the right to run one search.
type Slot struct {
	pool     *Pool
	released bool
}

// Release passes the core to the next search. Calling it again does nothing.
func (s *Slot) Release() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.released {
		return
	}
	s.released = true
	for priority := range priorities {
		if next := p.queues[priority].Front(); next != nil {
			close(p.queues[priority].Remove(next).(chan struct{}))
			return
		}
	}
	p.running--
}
