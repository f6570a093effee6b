package solver

import (
	"golang.org/x/sys/cpu"

	"github.com/parlor/parlor/internal/engine/connect4"
)

//go:generate go run -C ../../../../tools/asm ./connect4 -out ../../internal/engine/connect4/solver/avx512_amd64.s
//go:generate go run -C ../../../../tools/asm ./connect4 -avx2 -out ../../internal/engine/connect4/solver/avx2_amd64.s

func hasVectors(path Path) bool {
	x := &cpu.X86
	if path == AVX512 {
		return x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512BW && x.HasAVX512VL && x.HasAVX512VPOPCNTDQ
	}
	return x.HasAVX2 && x.HasBMI1
}

// lanes has a lane for each move of a node. It is one vector of AVX-512, or two of AVX2.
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

	// Only AVX2 needs the rest, for what it has no instruction to do.
	laterLanes               lanes // three zeros and then ones, to be read from several offsets
	nibbleCounts, lowNibbles lanes // for counting bits by a table
	scrambleHigh, signBit    lanes
	offCentre                lanes // a byte for each column: what its rank lacks of rankBase
	rankBase, worst          lanes
}

// notes are the fields of a node's children that AVX2 has no registers for.
//
//nolint:unused // the assembly uses every field
type notes struct {
	move, idle, opposite    lanes
	useful, near, loopholes lanes // sets of cells that count towards the rank
	most                    lanes // the upper bound, from the side of the parent's mover
	short                   lanes // the node's target less one
}

// vectorSearch is worker.search in assembly, with each move in a lane. It keeps its own stack, so
// that it can return to Go for each poll and go on where it was.
type vectorSearch struct {
	frames    [narrowColumns*narrowRows + 1]frame // the first holds the subtree's root as its only child
	constants constants
	notes     notes //nolint:unused // the assembly's
	indexes   lanes //nolint:unused // the assembly's: lanes on their way to plain registers

	near, words *uint64
	offset      uint64 // of the frame whose child is next, in bytes
	nodes       int64
	nextPoll    int64
	score       int64

	// resume searches until the score is known, or nodes reaches nextPoll.
	resume func(v *vectorSearch) (done bool)
	board  *narrowBoard
	size   connect4.Size

	// Go starts an object of over 32 KiB on a page boundary. A smaller one would start 8 bytes into a
	// cache line, and every vector above would straddle two.
	_ [8 << 10]byte
}

func resumeAVX512(v *vectorSearch) (done bool)

func resumeAVX2(v *vectorSearch) (done bool)

func newVectorSearch(path Path, b *narrowBoard) subtreeSearch[uint64] {
	v := &vectorSearch{resume: resumeAVX2, board: b, near: &b.near[0], words: &b.table.words[0]}
	if path == AVX512 {
		v.resume = resumeAVX512
	}
	return v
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
		done := v.resume(v)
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

		laterLanes: lanes{0, 0, 0, 1, 1, 1}, lowNibbles: everyLane(0x0F * lowBits),
		scrambleHigh: everyLane(scramble >> 32), signBit: everyLane(1 << 63),
		rankBase: everyLane(rankBase), worst: everyLane(1<<64 - beyond),
	}
	// A shuffle picks from pairs of lanes, and gives zero for an index with its high bit set.
	mirror, offCentre := uint64(highBits), uint64(0)
	for column := range b.size.Columns {
		mirror = mirror<<8 | uint64(column)
		offCentre |= uint64(rankBase-b.ranks[column]) << (8 * column)
	}
	c.offCentre = everyLane(offCentre)
	for lane := range narrowColumns {
		c.column[lane] = 0xFF << (8 * lane)
		c.rankColumn[lane] = uint64(b.ranks[lane])
		c.mirror[lane] = mirror + uint64(lane%2)*8*lowBits
		c.nibbleCounts[lane] = 0x0302020102010100 + uint64(lane%2)*lowBits
	}
	return c
}
