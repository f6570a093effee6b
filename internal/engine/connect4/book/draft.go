package book

import (
	"sync"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// draft is a book that can grow. It is safe for concurrent use.
type draft struct {
	mu      sync.Mutex
	entries map[key]entry
}

func newDraft(from *Book) *draft {
	d := &draft{entries: make(map[key]entry, from.Len())}
	for i := range from.Len() {
		d.entries[from.record(i).key()] = from.record(i).entry()
	}
	return d
}

func (d *draft) find(position connect4.Position) (entry, bool) {
	k, mirrored := keyOf(position)
	d.mu.Lock()
	defer d.mu.Unlock()
	e, ok := d.entries[k]
	return e.flipped(mirrored), ok
}

// add never replaces a move, since lines may hang from it.
func (d *draft) add(position connect4.Position, e entry) {
	k, mirrored := keyOf(position)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.entries[k].column == 0 {
		d.entries[k] = e.flipped(mirrored)
	}
}

// deduce adds a position's score if those of all its children are known.
func (d *draft) deduce(position connect4.Position) {
	if score, all := bestKnown(d, position); all {
		d.add(position, entry{score: score})
	}
}

func (d *draft) book() *Book {
	d.mu.Lock()
	defer d.mu.Unlock()
	records := make([]record, 0, len(d.entries))
	for k, e := range d.entries {
		records = append(records, newRecord(k, e))
	}
	return fromRecords(records)
}
