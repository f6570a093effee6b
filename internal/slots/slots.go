// Package slots decides which searches may use the processor, and for how long. One search runs per
// core, and callers take turns at the cores. A few more searches wait, and the rest are refused at once
// so that another replica can take them.
package slots

import (
	"container/list"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/refusal"
)

// Priority says how urgent a search is.
type Priority int

const (
	// Move is a search that a game is waiting for: a bot's move, a hint or a deal.
	Move Priority = iota
	// Analysis is any other search.
	Analysis

	priorities
)

// queueLimits bound the searches of each priority that have no core. An analysis waits for its start
// long enough to see out a search of the default length.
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

	mu       sync.Mutex
	accounts map[string]*account
	admitted [priorities]int // searches, running or not
	loans    list.List       // of context.CancelFunc, called to recall a core
	refused  int
	charged  time.Time   // up to when the accounts have been charged
	nextTurn *time.Timer // nil unless callers are taking turns
}

// A Slot is one search's place in the pool.
type Slot struct {
	pool     *Pool
	account  *account
	priority Priority
	// gate is nil while the search has a core. Otherwise it is closed when the search gets one, or
	// loses its place.
	gate              atomic.Pointer[chan struct{}]
	started, released bool
}

// New returns a pool of so many cores, or of all that the process may use if cores is zero.
func New(cores int) *Pool {
	if cores <= 0 {
		cores = runtime.GOMAXPROCS(0)
	}
	return &Pool{cores: cores, accounts: map[string]*account{}}
}

// Cores returns how many searches run at once.
func (p *Pool) Cores() int { return p.cores }

func (p *Pool) searches() int { return p.admitted[Move] + p.admitted[Analysis] }

// Acquire waits briefly for a core. It fails with an OVERLOADED refusal, or with the context's error.
// The search cannot be paused, so in a pool that several callers share, use Run.
func (p *Pool) Acquire(ctx context.Context, priority Priority) (*Slot, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if slot := p.admit(accountName(ctx), priority); slot != nil {
		if slot.awaitStart(ctx) {
			return slot, nil
		}
		slot.leave()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	p.refused++
	return nil, refusal.Limit(refusal.ReasonOverloaded,
		"the server is running its limit of %d searches at once; try again shortly", p.cores).After(time.Second)
}

// admit gives a search a place, or returns nil if there is none.
func (p *Pool) admit(name string, priority Priority) *Slot {
	full := p.admitted[priority] >= p.cores*(1+queueLimits[priority].perCore)
	if full && !p.makeRoom(p.accounts[name], priority) {
		return nil
	}
	p.charge()
	if p.accounts[name] == nil {
		p.accounts[name] = &account{}
	}
	slot := &Slot{pool: p, account: p.accounts[name], priority: priority}
	slot.setRunning(false)
	slot.account.add(slot)
	p.admitted[priority]++
	if p.loans.Len() > 0 && p.searches()+p.loans.Len() > p.cores {
		p.loans.Remove(p.loans.Back()).(context.CancelFunc)()
	}
	p.share()
	return slot
}

// makeRoom refuses the last waiting search of whoever has the most, so that one caller cannot keep
// others out by filling the queue. It reports whether anybody had more than their share.
func (p *Pool) makeRoom(newcomer *account, priority Priority) bool {
	var loser *Slot
	most := 1
	if newcomer != nil {
		most += len(newcomer.withPriority(priority))
	}
	for _, other := range p.accounts {
		if theirs := other.withPriority(priority); len(theirs) > most && !theirs[len(theirs)-1].started {
			loser, most = theirs[len(theirs)-1], len(theirs)
		}
	}
	if loser != nil {
		loser.leave()
	}
	return loser != nil
}

// awaitStart waits with the pool's lock released, and reports whether the search got a core.
func (s *Slot) awaitStart(ctx context.Context) bool {
	if gate := s.gate.Load(); gate != nil {
		s.pool.mu.Unlock()
		select {
		case <-*gate:
		case <-ctx.Done():
		case <-time.After(queueLimits[s.priority].patience):
		}
		s.pool.mu.Lock()
	}
	return s.started
}

// setRunning opens or shuts the search's gate. A search that loses its core runs on to its next pause
// point, but the one that gets the core does not wait for that.
func (s *Slot) setRunning(running bool) {
	switch gate := s.gate.Load(); {
	case running && gate != nil:
		s.gate.Store(nil)
		close(*gate)
	case !running && gate == nil:
		s.gate.Store(new(make(chan struct{})))
	}
}

// Release passes the core to the next search. Calling it again does nothing.
func (s *Slot) Release() {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	s.leave()
}

func (s *Slot) leave() {
	if s.released {
		return
	}
	s.released = true
	s.pool.charge()
	s.account.searches = slices.DeleteFunc(s.account.searches, func(other *Slot) bool { return other == s })
	s.pool.admitted[s.priority]--
	s.setRunning(true) // wakes whoever waits at the gate
	s.pool.share()
}

// Borrow lends an idle core to a running search, if there is one. The loan is cancelled as soon as
// another search needs the core. Call giveBack when done with it, cancelled or not.
func (p *Pool) Borrow() (loan context.Context, giveBack func(), ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.searches()+p.loans.Len() >= p.cores {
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
