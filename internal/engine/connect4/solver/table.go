package solver

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// MinTableBytes is the size of the smallest table. An entry leaves out the part of its key that its
// place implies, and a smaller table would imply too little.
const MinTableBytes = 4 << 20

// maxTableBytes keeps the number of buckets within 32 bits.
const maxTableBytes = 1<<36 - 64

// table holds proved bounds. An entry identifies its position and board exactly, so a hit is never
// false.
type table struct {
	words []uint64
	locks [256]sync.Mutex // for entries of several words
}

func newTable(bytes int) *table {
	words, release := allocate(int(min(int64(bytes), maxTableBytes) / 64 * 8))
	t := &table{words: words}
	runtime.AddCleanup(t, func(release func()) { release() }, release)
	return t
}

func (t *table) touch() {
	const pageWords = 4096 / 8
	for i := 0; i < len(t.words); i += pageWords {
		atomic.AddUint64(&t.words[i], 0)
	}
}

// scramble is odd, so that multiplying by it maps keys to hashes one to one.
const scramble = 0x9E3779B97F4A7C15
