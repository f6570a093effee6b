package book

import (
	"sync"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// draft is a book that can grow. It is safe for concurrent use.
type draft struct {
	index *index

	mu    sync.Mutex
	codes []code
	lines map[key]entry
}

func newDraft(from *Book) *draft {
	d := &draft{index: from.index, codes: make([]code, from.index.slots), lines: make(map[key]entry, from.recordCount())}
	for slot := range d.codes {
		d.codes[slot] = from.code(slot)
	}
	for i := range from.recordCount() {
		d.lines[from.record(i).key()] = from.record(i).entry()
	}
	return d
}

// Score is as for a Book.
func (d *draft) Score(position connect4.Position) (score int, ok bool) {
	if position.Stones() > d.index.stones {
		e, ok := d.line(position)
		return e.score, ok
	}
	slot := d.index.slot(keyOf(position))
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.codes[slot].score()
}

func (d *draft) line(position connect4.Position) (entry, bool) {
	k, mirrored := leastKey(position)
	d.mu.Lock()
	defer d.mu.Unlock()
	e, ok := d.lines[k]
	return e.flipped(d.index.size, mirrored), ok
}

// add never replaces a move, since lines may hang from it.
func (d *draft) add(position connect4.Position, e entry) {
	k, mirrored := leastKey(position)
	indexed := position.Stones() <= d.index.stones
	d.mu.Lock()
	defer d.mu.Unlock()
	if indexed {
		d.codes[d.index.slot(k)] = codeOf(e.score)
	}
	if (e.column != 0 || !indexed) && d.lines[k].column == 0 {
		d.lines[k] = e.flipped(d.index.size, mirrored)
	}
}

func (d *draft) book() *Book {
	d.mu.Lock()
	defer d.mu.Unlock()
	records := make([]record, 0, len(d.lines))
	for k, e := range d.lines {
		records = append(records, newRecord(k, e))
	}
	return &Book{index: d.index, codes: packCodes(d.codes), records: packRecords(records)}
}
