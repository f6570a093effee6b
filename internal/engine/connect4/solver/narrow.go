package solver

import (
	"cmp"
	"math/bits"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// A narrow board has a byte for each column, so that every shift is a constant and a vector
// instruction can work on columns. On 7 × 6 the bits are:
//
//	5 13 21 29 37 45 53
//	4 12 20 28 36 44 52
//	3 11 19 27 35 43 51
//	2 10 18 26 34 42 50
//	1  9 17 25 33 41 49
//	0  8 16 24 32 40 48
const (
	narrowColumns = 8
	narrowRows    = 7

	falling, across, rising = 7, 8, 9 // from a cell to its neighbours on the right

	lowBits, highBits = 0x0101010101010101, 0x8080808080808080
)

func isNarrow(size connect4.Size) bool {
	return size.Columns <= narrowColumns && size.Rows <= narrowRows
}

// narrowBoard is the arithmetic of a board of up to 8 × 7. It is the plain twin of the assembly.
type narrowBoard struct {
	near  nearTable
	table *table
	size  connect4.Size
	ranks [connect4.MaxSide]int

	all, bottom uint64
	even        uint64    // the top row and every second row below it
	under       [5]uint64 // under[i] is the cells that have at least i cells above them
}

func (b *narrowBoard) resize(size connect4.Size) {
	b.size, b.ranks = size, columnRanks(size)
	b.bottom = lowBits >> (8 * (narrowColumns - size.Columns))
	for i := range b.under {
		b.under[i] = b.bottom<<(size.Rows-i) - b.bottom
	}
	b.all = b.under[0]
	b.even = b.bottom * (0xAA >> (8 - size.Rows))
}

// narrow converts a set from the layout of package connect4.
func (b *narrowBoard) narrow(set connect4.Bitboard) (cells uint64) {
	for column := range b.size.Columns {
		cells |= set.Lo >> (column * b.size.Stride()) & (1<<b.size.Rows - 1) << (8 * column)
	}
	return cells
}

func (b *narrowBoard) bits(n *node[uint64]) (mover, occupied uint64) {
	for column := range b.size.Columns {
		from, to := 8*column, column*b.size.Stride()
		mover |= n.mover >> from & 0xFF << to
		occupied |= (n.mover | n.other) >> from & 0xFF << to
	}
	return mover, occupied
}

func count(cells uint64) int { return bits.OnesCount64(cells) }

// upwards returns, in each column, the lowest of the given cells and all above it.
func (b *narrowBoard) upwards(cells uint64) uint64 {
	marked := cells | highBits
	return b.all &^ ((marked - lowBits) &^ marked)
}

// lowest returns the lowest of the given cells in each column.
func lowest(cells uint64) uint64 { return cells &^ ((cells | highBits) - lowBits) }

// wholeColumns returns the columns that hold any of the given cells.
func wholeColumns(cells uint64) uint64 {
	tops := ((cells | highBits) - lowBits) & highBits
	return tops - tops>>7
}

// lines returns the first cell of each line of four that lies within cells in one direction.
func lines(cells uint64, step uint) uint64 {
	pairs := cells & (cells >> step)
	return pairs & (pairs >> (2 * step))
}

func sidewaysLines(cells uint64) uint64 {
	return lines(cells, falling) | lines(cells, across) | lines(cells, rising)
}

// completing returns the cells, empty or not, that make a line with three of the stones.
func completing(stones uint64) uint64 {
	return stones<<1&(stones<<2)&(stones<<3) |
		completingAlong(stones, falling) | completingAlong(stones, across) | completingAlong(stones, rising)
}

func completingAlong(stones uint64, step uint) uint64 {
	before, after := stones<<step, stones>>step
	return before&(stones<<(2*step))&(after|stones<<(3*step)) | after&(stones>>(2*step))&(before|stones>>(3*step))
}

func (b *narrowBoard) playable(occupied uint64) uint64 { return (occupied + b.bottom) & b.all }

// safeMoves returns the playable cells after which the opponent cannot win at once.
func safeMoves(playable, threats uint64) uint64 {
	urgent := playable & threats
	if urgent != 0 {
		playable = urgent
	}
	if urgent&(urgent-1) != 0 {
		playable = 0
	}
	return playable &^ (threats >> 1)
}

func (b *narrowBoard) root(position connect4.Position) node[uint64] {
	wideMover, wideOccupied := position.Bits()
	mover, occupied := b.narrow(wideMover), b.narrow(wideOccupied)
	playable := b.playable(occupied)

	n := node[uint64]{mover: mover, other: occupied ^ mover, empties: count(b.all &^ occupied)}
	n.threats = completing(n.other) & b.all &^ occupied
	n.moves, n.score = safeMoves(playable, n.threats), quietScore(n.empties)
	b.identify(&n)

	choices := n.moves
	if wins := completing(mover) & playable; wins != 0 {
		choices, n.score = wins, exactly((n.empties+1)/2)
	} else if n.moves == 0 {
		choices, n.score = cmp.Or(playable&n.threats, playable), lostScore(n.empties)
	}
	n.column = mostCentral(b.ranks, func(column int) bool { return uint8(choices>>(8*column)) != 0 })
	return n
}

func (b *narrowBoard) play(parent *node[uint64], column, target int, n *node[uint64]) bool {
	move := parent.moves & (0xFF << (8 * column & 63))
	if move != 0 {
		b.playMove(parent, move, target, n)
	}
	return move != 0
}

func (b *narrowBoard) playMove(parent *node[uint64], move uint64, target int, n *node[uint64]) {
	mover, other := parent.other, parent.mover|move
	empty, empties, opposite := b.all&^(mover|other), parent.empties-1, true
	own, threats := parent.threats, completing(other)&empty
	n.column, n.made, target = bits.TrailingZeros64(move)>>3, threats, 1-target
	moves := safeMoves(b.playable(mover|other), threats)
	for moves&(moves-1) == 0 && moves != 0 {
		mover, other, empty = other, mover|moves, empty&^moves
		own, threats = threats, completing(other)&empty
		moves = safeMoves(b.playable(mover|other), threats)
		empties, opposite, target = empties-1, !opposite, 1-target
	}
	n.mover, n.other, n.threats, n.moves, n.empties, n.opposite = mover, other, threats, moves, empties, opposite

	if moves == 0 {
		n.score = lostScore(empties)
		return
	}
	most := b.followUp(n, empty)
	// Stalling proves a draw at best, which is no use once following up has, or if a draw is enough.
	if most > 0 && target > 0 {
		most = b.stall(n, empty, own&empty)
	}
	n.score = quietScore(empties)
	n.score.max = min(n.score.max, most)
}

// identify sets a node's key: the mover's stones, and a bit on top of each column.
func (b *narrowBoard) identify(n *node[uint64]) {
	key := (n.mover | n.other) + b.bottom | n.mover
	mirrored := bits.ReverseBytes64(key) >> (8 * (narrowColumns - b.size.Columns) & 63)
	n.key = min(key, mirrored)
	n.hash = n.key * scramble
}

func (b *narrowBoard) prepare(parent, n *node[uint64]) {
	b.identify(n)
	n.rank = b.rank(parent, n)
}

func (b *narrowBoard) rank(parent, n *node[uint64]) int {
	column := uint64(0xFF) << (8 * n.column & 63)
	before := parent.mover | parent.other
	useful := n.made &^ (parent.threats << 1)
	near := b.playable(before|parent.moves&column) << 1
	rank := b.ranks[n.column] + rankHeight*count(before&column) +
		rankThreat*count(useful) + rankNearThreat*count(useful&near)

	stones, room := n.mover, b.all&^n.other
	if n.opposite {
		stones, room = n.other, b.all&^n.mover
		rank -= rankReply*count(n.moves) + rankLoophole*n.loopholes
	}
	stacks := b.playable(n.mover|n.other) & b.under[1] & (stones << 1) & (stones << 2)
	return rank + rankStack*count(stacks) +
		rankPair*(pairs(stones, room, falling)+pairs(stones, room, across)+pairs(stones, room, rising))
}

// pairs counts the lines in one direction that lie within room and hold at least two stones.
func pairs(stones, room uint64, step uint) int {
	both, either := stones&(stones>>step), stones|stones>>step
	return count(lines(room, step) & (both | both>>(2*step) | either&(either>>(2*step))))
}
