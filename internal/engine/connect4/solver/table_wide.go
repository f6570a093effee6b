package solver

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// A position of a wide board takes four words: three name it, and the last holds its bounds. Each
// has wideBit set. Only the holder of a lock writes such words, and it writes all four, so four of
// them together are one entry, whatever narrow entries have been written over the others.
const (
	wideBit   = 1
	wideWords = 4
)

type wideName [wideWords - 1]uint64

func nameOf(size connect4.Size, key connect4.Bitboard) wideName {
	rest := uint64(size.Columns)<<16 | uint64(size.Rows)<<8 | key.Lo&1<<2 | key.Hi&1<<1
	return wideName{key.Lo | wideBit, key.Hi | wideBit, rest | wideBit}
}

// wideBucket returns the two entries that may hold a hash, and their lock.
func (t *table) wideBucket(hash uint64) (first, second []uint64, lock *sync.Mutex) {
	index, _ := bits.Mul64(hash, uint64(len(t.words)/(2*wideWords)))
	bucket := t.words[index*2*wideWords:]
	return bucket[:wideWords], bucket[wideWords : 2*wideWords], &t.locks[index%uint64(len(t.locks))]
}

func readWide(entry []uint64, name wideName) (window, bool) {
	for i, word := range name {
		if atomic.LoadUint64(&entry[i]) != word {
			return unbounded, false
		}
	}
	data := atomic.LoadUint64(&entry[len(name)])
	if data&wideBit == 0 {
		return unbounded, false
	}
	return window{int(int8(data >> 8)), int(int8(data >> 16))}, true
}

func (b *wideBoard) recall(n *wideNode) window {
	name := nameOf(b.size, n.key)
	first, second, lock := b.table.wideBucket(n.hash)
	lock.Lock()
	defer lock.Unlock()
	score, ok := readWide(first, name)
	if !ok {
		score, _ = readWide(second, name)
	}
	return score
}

// remember keeps the costlier proof in a bucket's first entry, and the latest in its second.
func (b *wideBoard) remember(n *wideNode, score window, work int64) {
	name := nameOf(b.size, n.key)
	entry, second, lock := b.table.wideBucket(n.hash)
	lock.Lock()
	defer lock.Unlock()

	effort := uint64(bits.Len64(uint64(work)))
	held := atomic.LoadUint64(&entry[len(name)])
	known, ok := readWide(entry, name)
	if !ok && held&wideBit != 0 && effort < held>>24 {
		entry = second
		known, _ = readWide(entry, name)
	}
	score = score.intersect(known)
	for i, word := range name {
		atomic.StoreUint64(&entry[i], word)
	}
	atomic.StoreUint64(&entry[len(name)], effort<<24|uint64(uint8(score.max))<<16|uint64(uint8(score.min))<<8|wideBit)
}
