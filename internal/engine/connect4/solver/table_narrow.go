package solver

import (
	"math/bits"
	"sync/atomic"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// A position of a narrow board takes one word, so no lock is needed:
//
//	63          18 17    15 14  13 12   7 6    1 0
//	low bits of hash  effort   rows    max    min   0     in the shared table
//	low bits of hash           rows    max    min   0     in a near table
//
// The hash is a one-to-one image of the key, which shows the columns, and the entry's place implies
// the hash's high bits. The bounds are kept as scoreBias+min and scoreBias-max, so that in both a
// larger field says more, and an untouched word says nothing.
const (
	minShift     = 1
	maxShift     = 7
	rowsShift    = 13
	effortShift  = 15
	nearTagShift = 15
	tagShift     = 18

	scoreBias  = 32
	fieldMask  = 63
	maxEffort  = 7
	boundsBits = fieldMask<<minShift | fieldMask<<maxShift
	effortBits = maxEffort << effortShift
)

// Most nodes are close to the end of the game, where a search costs less than a trip to main
// memory. They go in a table of the worker's own that fits the processor's cache.
const (
	nearEmpties = 20
	nearBits    = 16
)

// nearTable has a spare word at the end, because the assembly loads two words at a time.
type nearTable [1<<nearBits + 1]uint64

func packBounds(score window) uint64 {
	return uint64(max(scoreBias+score.min, 0))<<minShift | uint64(max(scoreBias-score.max, 0))<<maxShift
}

func unpackBounds(entry uint64) window {
	return window{int(entry>>minShift&fieldMask) - scoreBias, scoreBias - int(entry>>maxShift&fieldMask)}
}

// effortOf grades a proof by its nodes: each grade is four times the one before.
func effortOf(work int64) uint64 {
	return uint64(min(bits.Len64(uint64(work))/2, maxEffort)) << effortShift
}

func (b *narrowBoard) rowsField() uint64 { return uint64(b.size.Rows-connect4.MinSide) << rowsShift }

// bucket returns the two entries that may hold a hash.
func (t *table) bucket(hash uint64) (first, second *uint64) {
	index := hash >> 32 * uint64(len(t.words)/2) >> 32
	return &t.words[2*index], &t.words[2*index+1]
}

func (b *narrowBoard) recall(n *node[uint64]) window {
	if n.empties <= nearEmpties {
		return unpackBounds(ifNamed(b.near[n.hash>>(64-nearBits)], n.hash<<nearTagShift|b.rowsField(), boundsBits, 0))
	}
	name := n.hash<<tagShift | b.rowsField()
	first, second := b.table.bucket(n.hash)
	known := ifNamed(atomic.LoadUint64(second), name, boundsBits|effortBits, 0)
	return unpackBounds(ifNamed(atomic.LoadUint64(first), name, boundsBits|effortBits, known))
}

// ifNamed returns an entry if all but its content is the name, and else otherwise. It compiles to no
// branch, which would be guessed wrong too often.
func ifNamed(entry, name, content, otherwise uint64) uint64 {
	if entry&^content != name {
		entry = otherwise
	}
	return entry
}

// remember keeps the costlier proof in a bucket's first entry, and the latest in its second. Two
// workers may overwrite each other, which loses a bound but never makes a false one.
func (b *narrowBoard) remember(n *node[uint64], score window, work int64) {
	if n.empties <= nearEmpties {
		b.near[n.hash>>(64-nearBits)] = n.hash<<nearTagShift | b.rowsField() | packBounds(score.intersect(b.recall(n)))
		return
	}
	name, effort := n.hash<<tagShift|b.rowsField(), effortOf(work)
	bounds := packBounds(score.intersect(b.recall(n)))
	place, second := b.table.bucket(n.hash)
	switch held := atomic.LoadUint64(place); {
	case held&^(boundsBits|effortBits) == name:
		effort = max(effort, held&effortBits)
	case effort < held&effortBits:
		place = second
	}
	atomic.StoreUint64(place, name|effort|bounds)
}
