package e2e

import (
	"sync"
	"time"

	"github.com/parlor/parlor/internal/system"
)

// clock runs like the real one, from noon on 2030-06-15 UTC, but a test can move or stop it.
type clock struct {
	mu sync.Mutex
	// The clock read base at the real time since, which is zero once it has stopped.
	base, since time.Time
}

func newClock() *clock {
	return &clock{base: time.Date(2030, time.June, 15, 12, 0, 0, 0, time.UTC), since: time.Now()}
}

func (c *clock) install(s *system.Settings) { s.Calendar.Clock = c.now }

func (c *clock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.since.IsZero() {
		return c.base
	}
	return c.base.Add(time.Since(c.since))
}

func (c *clock) skip(ahead time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.base = c.base.Add(ahead)
}

func (c *clock) set(to time.Time) { c.skip(to.Sub(c.now())) }

func (c *clock) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.base, c.since = c.base.Add(time.Since(c.since)), time.Time{}
}
