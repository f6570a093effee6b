package book

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// A file is the header and then records in ascending order, each a big-endian word:
//
//	60  12 11           4 3      0
//	 key    signed score   column
const (
	header      = "Parlor 7x6 book\n"
	recordBytes = 8
	keyShift    = 12
	scoreShift  = 4

	columns, stride = 7, 7
	bottomRow       = 0b0000001_0000001_0000001_0000001_0000001_0000001_0000001
)

// key is the mover's stones with a bit on top of each column, in the layout of connect4.Bitboard.
type key uint64

// keyOf returns the lesser of the keys of a position and its mirror image, and whether that is the
// mirror image's.
func keyOf(position connect4.Position) (k key, mirrored bool) {
	mover, occupied := position.Bits()
	k = key(occupied.Lo + bottomRow | mover.Lo)
	var flipped key
	for column := range columns {
		flipped = flipped<<stride | k>>(column*stride)&(1<<stride-1)
	}
	return min(k, flipped), flipped < k
}

// entry is what is known of a position. The column is 0 outside the perfect player's lines.
type entry struct{ score, column int }

func (e entry) flipped(mirrored bool) entry {
	if mirrored && e.column != 0 {
		e.column = columns + 1 - e.column
	}
	return e
}

type record uint64

func newRecord(k key, e entry) record {
	return record(k)<<keyShift | record(uint8(e.score))<<scoreShift | record(e.column)
}

func (r record) key() key { return key(r >> keyShift) }

func (r record) entry() entry {
	return entry{score: int(int8(r >> scoreShift)), column: int(r & (1<<scoreShift - 1))}
}

func (b *Book) record(i int) record {
	return record(binary.BigEndian.Uint64([]byte(b.records[i*recordBytes:][:recordBytes])))
}

func fromRecords(records []record) *Book {
	slices.Sort(records)
	packed := make([]byte, 0, len(records)*recordBytes)
	for _, r := range records {
		packed = binary.BigEndian.AppendUint64(packed, uint64(r))
	}
	return &Book{records: string(packed)}
}

// Parse reads the content of a book's file. It checks the form; Check checks the scores.
func Parse(content string) (*Book, error) {
	records, ok := strings.CutPrefix(content, header)
	if !ok {
		return nil, errors.New("it is not a Connect 4 book: the header is missing")
	}
	if len(records)%recordBytes != 0 {
		return nil, errors.New("the book is cut short in the middle of an entry")
	}
	b := &Book{records: records}
	for i := range b.Len() {
		switch r := b.record(i); {
		case i > 0 && r.key() <= b.record(i-1).key():
			return nil, fmt.Errorf("entry %d of the book is out of order", i+1)
		case r.entry().column > columns:
			return nil, fmt.Errorf("entry %d of the book plays in column %d", i+1, r.entry().column)
		}
	}
	return b, nil
}

// Bytes returns the content of the book's file.
func (b *Book) Bytes() []byte { return []byte(header + b.records) }
