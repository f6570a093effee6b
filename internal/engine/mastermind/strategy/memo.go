package strategy

import "github.com/parlor/parlor/internal/engine/mastermind/tally"

// memo remembers what searches found about sets of secrets. A set is known by a 64-bit hash alone.
// A new entry replaces whatever was in its place. The table grows with use, so that a short search
// stays within the processor's cache.
type memo struct {
	entries []entry // a power of two
	filled  int
}

const (
	minEntries = 1 << 10
	maxEntries = 1 << 22 // 64 MiB
)

type entry struct {
	key   uint64
	guess uint32 // the ID of the best guess, if cost is reached
	cost  int32  // positive if reached, and otherwise a lower bound, negated
}

// verdict is what a search says of a position's cost: the cost and the guess that reaches it, or
// only that it is no less.
type verdict struct {
	cost    int
	reached bool
	guess   uint32
}

func keyOf(secrets []tally.Code) uint64 {
	var key uint64
	for _, secret := range secrets {
		// The finalizer of SplitMix64.
		x := uint64(secret.ID()) + 0x9e3779b97f4a7c15
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		key += x ^ x>>31
	}
	return key
}

func (m *memo) reset() {
	if m.entries == nil {
		m.entries = make([]entry, minEntries)
	}
	clear(m.entries)
	m.filled = 0
}

func (m *memo) place(key uint64) *entry { return &m.entries[key&uint64(len(m.entries)-1)] }

func (m *memo) get(key uint64) verdict {
	e := m.place(key)
	switch {
	case e.key != key:
		return verdict{}
	case e.cost < 0:
		return verdict{cost: int(-e.cost)}
	}
	return verdict{cost: int(e.cost), reached: true, guess: e.guess}
}

func (m *memo) put(key uint64, v verdict) {
	e := m.place(key)
	if e.cost == 0 {
		m.filled++
	}
	*e = entry{key: key, guess: v.guess, cost: int32(v.cost)}
	if !v.reached {
		e.cost = -e.cost
	}
	if m.filled > len(m.entries)/2 && len(m.entries) < maxEntries {
		m.grow()
	}
}

func (m *memo) grow() {
	old := m.entries
	m.entries = make([]entry, 4*len(old))
	for _, e := range old {
		if e.cost != 0 {
			*m.place(e.key) = e
		}
	}
}
