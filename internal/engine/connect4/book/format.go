package book

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// A file has four parts, with every number big-endian:
//
//   - the header;
//   - a byte each for the columns, the rows, and the most stones that the index covers;
//   - a code for each slot of the index, as the three base-40 digits of each 16-bit word;
//   - the records of the perfect player's lines, in ascending order.
const (
	header     = "Parlor Connect 4 book\n"
	shapeBytes = 3

	codeBase, codesPerWord, wordBytes = 40, 3, 2

	recordBytes = 8
	keyShift    = 12
	scoreShift  = 4
)

// code is a score plus codeBias, or 0 if the score is not known. No score is further from 0 than 18.
type code uint8

const codeBias = codeBase / 2

func codeOf(score int) code { return code(score + codeBias) }

func (c code) score() (score int, ok bool) {
	if c == 0 {
		return 0, false
	}
	return int(c) - codeBias, true
}

func (b *Book) code(slot int) code {
	word := binary.BigEndian.Uint16([]byte(b.codes[slot/codesPerWord*wordBytes:][:wordBytes]))
	digits := [codesPerWord]uint16{word / (codeBase * codeBase), word / codeBase % codeBase, word % codeBase}
	return code(digits[slot%codesPerWord])
}

func packedBytes(slots int) int { return (slots + codesPerWord - 1) / codesPerWord * wordBytes }

func packCodes(codes []code) string {
	packed := make([]byte, 0, packedBytes(len(codes)))
	for group := range slices.Chunk(codes, codesPerWord) {
		var digits [codesPerWord]code
		copy(digits[:], group)
		packed = binary.BigEndian.AppendUint16(packed, (uint16(digits[0])*codeBase+uint16(digits[1]))*codeBase+uint16(digits[2]))
	}
	return string(packed)
}

// entry is what is known of a position. The column is 0 outside the perfect player's lines.
type entry struct{ score, column int }

func (e entry) flipped(size connect4.Size, mirrored bool) entry {
	if mirrored && e.column != 0 {
		e.column = size.Columns + 1 - e.column
	}
	return e
}

// record is an entry that a code cannot hold, because it has a move or is beyond the index:
//
//	60  12 11           4 3      0
//	 key    signed score   column
type record uint64

func newRecord(k key, e entry) record {
	return record(k)<<keyShift | record(uint8(e.score))<<scoreShift | record(e.column)
}

func (r record) key() key { return key(r >> keyShift) }

func (r record) entry() entry {
	return entry{score: int(int8(r >> scoreShift)), column: int(r & (1<<scoreShift - 1))}
}

func (b *Book) recordCount() int { return len(b.records) / recordBytes }

func (b *Book) record(i int) record {
	return record(binary.BigEndian.Uint64([]byte(b.records[i*recordBytes:][:recordBytes])))
}

func packRecords(records []record) string {
	slices.Sort(records)
	packed := make([]byte, 0, len(records)*recordBytes)
	for _, r := range records {
		packed = binary.BigEndian.AppendUint64(packed, uint64(r))
	}
	return string(packed)
}

var errCutShort = errors.New("the book is cut short")

// Parse reads the content of a book's file, and copies none of it. It checks only the file's outline;
// Check checks the entries.
func Parse(content string) (*Book, error) {
	rest, ok := strings.CutPrefix(content, header)
	if !ok {
		return nil, errors.New("it is not a Connect 4 book: the header is missing")
	}
	if len(rest) < shapeBytes {
		return nil, errCutShort
	}
	size, stones := connect4.Size{Columns: int(rest[0]), Rows: int(rest[1])}, int(rest[2])
	if min(size.Columns, size.Rows) < connect4.MinSide || size.Columns > maxColumns || size.Rows > maxRows || stones > maxStones {
		return nil, fmt.Errorf("no book can hold %d stones on %v", stones, size)
	}
	x := newIndex(size, stones)
	rest, codeBytes := rest[shapeBytes:], packedBytes(x.slots)
	if len(rest) < codeBytes || (len(rest)-codeBytes)%recordBytes != 0 {
		return nil, errCutShort
	}
	return &Book{index: x, codes: rest[:codeBytes], records: rest[codeBytes:]}, nil
}

// Bytes returns the content of the book's file.
func (b *Book) Bytes() []byte {
	shape := []byte{byte(b.index.size.Columns), byte(b.index.size.Rows), byte(b.index.stones)}
	return slices.Concat([]byte(header), shape, []byte(b.codes), []byte(b.records))
}
