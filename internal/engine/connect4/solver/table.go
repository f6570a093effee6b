package solver

import (
	"runtime"
	"sync"
)

// MinTableBytes is the size of the smallest table. An entry leaves out the part of its key that its
// place implies, and a smaller table would imply too little.
const MinTableBytes = 4 << 20

// table holds proved bounds. An entry identifies its position and board exactly, so a hit is never
// false.
type table struct {
	words []uint64
	locks [256]sync.Mutex // for entries of several words
}

func newTable(bytes int) *table {
	words, release := allocate(bytes / 64 * 8)
	t := &table{words: words}
	runtime.AddCleanup(t, func(release func()) { release() }, release)
	return t
}

// scramble is odd, so that multiplying by it maps keys to hashes one to one.
const scramble = 0x9E3779B97F4A7C15
