package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// expandInBatches applies the rules to every move before it looks any up, as the Go search does. The
// second batch is skipped at each step if it has nothing to do.
func expandInBatches(g *generator, target reg.GPVirtual) {
	first, second := batch{g, 0}, batch{g, batchLanes}
	asm.DECQ(target)
	short := asm.XMM()
	asm.VMOVQ(target, short)
	store(broadcast(short), first.noted("short"))
	rest := copyOf(g.child("moves"))
	for range batchLanes {
		asm.BLSRQ(rest, rest)
	}
	asm.MOVQ(rest, second.noted("move"))
	store(clone(g.constant("worst")), second.noted("most"))

	first.applyRules(g.child("moves"))
	asm.TESTQ(rest, rest)
	asm.JZ(operand.LabelRef("ruled"))
	second.applyRules(second.noted("move"))
	asm.Label("ruled")
	laneBits(or(first.open(), second.open()))
	asm.JNZ(operand.LabelRef("recall"))
	bestOfClosed(first, second)
	asm.JMP(operand.LabelRef("leave"))

	asm.Label("recall")
	ranks, opposite := first.lookUpAndRank(), laneBits(clone(first.noted("opposite")))
	laneBits(second.open())
	asm.JZ(operand.LabelRef("ranked"))
	asm.VPUNPCKLQDQ(second.lookUpAndRank(), ranks, ranks)
	moreOpposite := laneBits(clone(second.noted("opposite")))
	asm.SHLQ(operand.U8(batchLanes), moreOpposite)
	asm.ORQ(moreOpposite, opposite)

	asm.Label("ranked")
	asm.Comment("Push the node's frame.")
	asm.VPXOR(same(g.zero, g.zero).AsX(), ranks, ranks)
	asm.VMOVDQU(ranks, g.next("waiting"))
	asm.MOVQ(opposite, g.next("opposite"))
	bestOfClosed(first, second)
	asm.MOVQ(g.score, g.next("best"))
	asm.LEAQ(g.parent("_size"), g.frame)
}

// reaches tells which scores are at least the node's target.
func (b batch) reaches(scores vec) vec { return exceeds(scores, b.state("notes+notes_short")) }

// open tells which children may still reach the target.
func (b batch) open() vec { return b.reaches(clone(b.noted("most"))) }

func (b batch) applyRules(choices operand.Mem) {
	least, most := b.bound(b.play(choices))
	store(most, b.noted("most"))
	b.cutOff(least, b.reaches(least), "unruled", "leave")
}

// cutOff jumps to reached with the score of the first lane that cuts, if any does.
func (b batch) cutOff(least, cuts vec, otherwise, reached string) {
	store(least, b.state("indexes"))
	lane := laneBits(cuts)
	asm.JZ(b.ref(otherwise))
	asm.TZCNTQ(lane, lane)
	asm.MOVQ(b.state("indexes").Idx(lane, 8), b.score)
	asm.JMP(operand.LabelRef(reached))
	asm.Label(b.label(otherwise))
}

// lookUpAndRank returns the ranks of the children that the tables leave open, and zero for the others,
// as the low four of eight 16-bit words. The ranking is done while the entries come from memory.
func (b batch) lookUpAndRank() vec {
	entries := b.recall(b.open())
	rank := b.rank()
	least, most := b.forParent(b.unpack(entries))
	b.cutOff(least, and(b.reaches(least), b.open()), "unknown", "remember")
	most = lesser(most, b.noted("most"))
	store(most, b.noted("most"))

	// Each packing halves the width of the lanes, and fills the rest with zeros.
	rank = and(rank, b.reaches(most))
	packed := asm.XMM()
	asm.VPACKUSDW(upperHalf(rank), rank.AsX(), packed)
	asm.VPACKUSDW(b.zero.AsX(), packed, packed)
	return packed
}

// recall returns the entries that the tables hold for the open children, or zero.
func (b batch) recall(open vec) vec {
	hash := b.hash()
	store(hash, b.kept("hash"))
	deep := and(open, exceeds(clone(b.kept("empties")), b.constant("nearEmpties")))
	nearPlace := add(and(open, shl(shr(hash, 64-nearBits), 3)), broadcast(b.state("near")))
	bucket := shr(binary(asm.VPMULUDQ, shr(hash, 32), b.constant("buckets")), 32)
	store(pick(deep, add(shl(bucket, 4), broadcast(b.state("words"))), nearPlace), b.state("indexes"))

	place := func(lane int) operand.Mem { return operand.Mem{Base: copyOf(b.state("indexes").Offset(8 * lane))} }
	var pairs [2]vec // of the even and the odd lanes
	for i := range pairs {
		pairs[i] = unary(ofTwo(asm.VBROADCASTI128), place(i))
		asm.VINSERTI128(operand.U8(1), place(2+i), pairs[i], pairs[i])
	}
	first, second := binary(asm.VPUNPCKLQDQ, pairs[0], pairs[1]), binary(asm.VPUNPCKHQDQ, pairs[0], pairs[1])

	name := or(pick(deep, shl(hash, tagShift), shl(hash, nearTagShift)), b.constant("rowsField"))
	naming := pick(deep, b.constant("sharedName"), clone(b.constant("nearName")))
	isNamed := func(entries vec) vec { return b.isZero(and(xor(entries, name), naming)) }
	return pick(and(open, isNamed(first)), first, and(second, and(deep, isNamed(second))))
}

// bestOfClosed sets the score to the highest bound among the children that cannot reach the target.
func bestOfClosed(first, second batch) {
	closed := func(b batch) vec { return pick(b.open(), b.constant("worst"), clone(b.noted("most"))) }
	all := higher(closed(first), closed(second))
	two, one := upperHalf(all), asm.XMM()
	asm.VPMAXSD(all.AsX(), two, two)
	asm.VPUNPCKHQDQ(two, two, one)
	asm.VPMAXSD(two, one, one)
	asm.VMOVQ(one, first.score)
}
