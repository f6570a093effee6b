package solver

import (
	"golang.org/x/sys/cpu"

	"github.com/parlor/parlor/internal/engine/connect4"
)

//go:generate go run -C ../../../../tools/asm ./connect4 -out ../../internal/engine/connect4/solver/vector_amd64.s

var hasVectors = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL &&
	cpu.X86.HasAVX512VPOPCNTDQ && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// lanes is a vector with a lane for each column.
type lanes [narrowColumns]uint64

func everyLane(value uint64) (vector lanes) {
	for i := range vector {
		vector[i] = value
	}
	return vector
}

// frame is a node on the assembly's stack. Its vectors are the fields of its children. It fills a
// whole number of cache lines.
//
//nolint:unused // the assembly uses every field
type frame struct {
	mover, other, threats, moves, hash, empties lanes

	waiting  [narrowColumns]uint16 // the complement of each child's rank; all ones once it is done with
	opposite uint64                // a bit for each child
	lane     uint64                // of the child being searched
	target   int64
	best     int64
	start    int64 // the node count on entry
	_        uint64
}

// constants are the vectors that the assembly takes as operands.
type constants struct {
	all, bottom, even, under1, under2, under4 lanes
	column                                    lanes // each lane's own
	mirror                                    lanes // a shuffle of bytes
	rowsField, buckets, scramble              lanes
	nearName, sharedName                      lanes // the bits of an entry that say whose it is

	one, two, three, nearEmpties, fieldMask, scoreBias lanes

	rankColumn, rankThreat, rankNearThreat, rankStack, rankPair, rankHeight, rankReply, rankLoophole lanes
}

// vectorSearch is worker.search in AVX-512, with each move in a lane. It keeps its own stack, so
// that it can return to Go for each poll and go on where it was.
type vectorSearch struct {
	frames    [narrowColumns*narrowRows + 1]frame // the first holds the subtree's root as its only child
	constants constants
	indexes   lanes //nolint:unused // the assembly's: places in a table, on their way to plain registers

	near, words *uint64
	offset      uint64 // of the frame whose child is next, in bytes
	nodes       int64
	nextPoll    int64
	score       int64

	board *narrowBoard
	size  connect4.Size
}

// resume searches until the score is known, or nodes reaches nextPoll.
//
//go:noescape
func resume(v *vectorSearch) (done bool)

func newVectorSearch(b *narrowBoard) subtreeSearch[uint64] {
	return &vectorSearch{board: b, near: &b.near[0], words: &b.table.words[0]}
}

func (v *vectorSearch) search(w *worker[uint64], n *node[uint64], target int) int {
	if v.size != v.board.size {
		v.size, v.constants = v.board.size, constantsOf(v.board)
	}
	top := &v.frames[0]
	top.mover[0], top.other[0], top.threats[0], top.moves[0] = n.mover, n.other, n.threats, n.moves
	top.hash[0], top.empties[0], top.target = n.hash, uint64(n.empties), int64(target)

	v.offset, v.nodes = 0, w.nodes
	for !w.stopped {
		v.nextPoll = w.nextPoll
		done := resume(v)
		w.nodes = v.nodes
		if done {
			return int(v.score)
		}
		w.poll()
	}
	return 0
}

func constantsOf(b *narrowBoard) constants {
	c := constants{
		all: everyLane(b.all), bottom: everyLane(b.bottom), even: everyLane(b.even),
		under1: everyLane(b.under[1]), under2: everyLane(b.under[2]), under4: everyLane(b.under[4]),

		rowsField: everyLane(b.rowsField()), buckets: everyLane(uint64(len(b.table.words) / 2)),
		scramble: everyLane(scramble), nearEmpties: everyLane(nearEmpties),
		nearName: everyLane(^uint64(boundsBits)), sharedName: everyLane(^uint64(boundsBits | effortBits)),
		fieldMask: everyLane(fieldMask), scoreBias: everyLane(scoreBias),
		one: everyLane(1), two: everyLane(2), three: everyLane(3),

		rankThreat: everyLane(rankThreat), rankNearThreat: everyLane(rankNearThreat),
		rankStack: everyLane(rankStack), rankPair: everyLane(rankPair), rankHeight: everyLane(rankHeight),
		rankReply: everyLane(rankReply), rankLoophole: everyLane(rankLoophole),
	}
	// A shuffle picks from pairs of lanes, and gives zero for an index with its high bit set.
	mirror := uint64(highBits)
	for column := range b.size.Columns {
		mirror = mirror<<8 | uint64(column)
	}
	for lane := range narrowColumns {
		c.column[lane] = 0xFF << (8 * lane)
		c.rankColumn[lane] = uint64(b.ranks[lane])
		c.mirror[lane] = mirror + uint64(lane%2)*8*lowBits
	}
	return c
}
