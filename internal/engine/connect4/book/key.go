package book

import "github.com/parlor/parlor/internal/engine/connect4"

// key is the mover's stones with a bit on top of each column, in the layout of connect4.Bitboard.
type key uint64

func keyOf(position connect4.Position) key {
	mover, occupied := position.Bits()
	return keyOfBits(position.Size(), mover.Lo, occupied.Lo)
}

func keyOfBits(size connect4.Size, mover, occupied uint64) key {
	for column := range size.Columns {
		occupied += 1 << (column * size.Stride())
	}
	return key(occupied | mover)
}

// column returns the part of a key for a column, counted from 0.
func (k key) column(size connect4.Size, column int) uint64 {
	return uint64(k) >> (column * size.Stride()) & (1<<size.Stride() - 1)
}

// leastKey returns the lesser of the keys of a position and its mirror image, and whether that is the
// mirror image's.
func leastKey(position connect4.Position) (k key, mirrored bool) {
	size, k := position.Size(), keyOf(position)
	var flipped key
	for column := range size.Columns {
		flipped = flipped<<size.Stride() | key(k.column(size, column))
	}
	return min(k, flipped), flipped < k
}
