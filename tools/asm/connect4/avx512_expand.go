package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (g *generator) expand(target reg.GPVirtual) {
	targets := broadcast(target)

	c := g.play()
	hash := g.hash(c)
	deep := greater(c.empties, g.constant("nearEmpties"), c.active)
	g.prefetchShared(hash, deep)
	entries := g.recallNear(hash, except(c.active, deep))
	least, most := g.bound(c)
	g.cutOff(least, targets, c.active, "ruled", "leave")
	open := atLeast(most, targets, c.active)
	jumpIfAny(open, "recall")
	g.bestOf(most, c.active)
	asm.JMP(operand.LabelRef("leave"))

	asm.Label("recall")
	asm.KANDB(open, deep, deep)
	jumpIfNone(deep, "recalled")
	g.recallShared(hash, deep, entries)
	asm.Label("recalled")
	rank := g.rank(c)
	knownLeast, knownMost := g.unpack(entries)
	knownLeast, knownMost = g.forParent(c, knownLeast, knownMost)
	g.cutOff(knownLeast, targets, open, "unknown", "remember")
	asm.VPMINSQ(knownMost, most, open, most)
	open = atLeast(most, targets, open)
	g.push(c, hash, only(open, rank))
	g.bestOf(most, except(c.active, open))
	asm.MOVQ(g.score, g.parent("best"))
}

// cutOff jumps to reached with the score of the first lane of k that reaches the target, if any.
func (g *generator) cutOff(least, targets vec, k mask, otherwise, reached string) {
	cuts := atLeast(least, targets, k)
	jumpIfNone(cuts, otherwise)
	first := asm.ZMM()
	asm.VPCOMPRESSQ_Z(least, cuts, first)
	asm.VMOVQ(first.AsX(), g.score)
	asm.JMP(operand.LabelRef(reached))
	asm.Label(otherwise)
}

// bestOf sets the score to the highest in the lanes of k, or far below any score if there are none.
func (g *generator) bestOf(scores vec, k mask) {
	shortfalls := logic(^x, g.zero, g.zero, g.zero)
	asm.VPSUBQ(scores, clone(g.constant("scoreBias")), k, shortfalls)
	least := leastWord(words(shortfalls))
	asm.MOVWQZX(least.As16(), least)
	asm.MOVQ(operand.U32(scoreBias), g.score)
	asm.SUBQ(least, g.score)
}

func (g *generator) push(c *children, hash, rank vec) {
	asm.Comment("Push the node's frame.")
	asm.LEAQ(g.parent("_size"), g.frame)
	asm.VMOVDQU(words(logic(^x, rank, rank, rank)), g.parent("waiting"))
	asm.VMOVDQU64(c.mover, g.parent("mover"))
	asm.VMOVDQU64(c.other, g.parent("other"))
	asm.VMOVDQU64(c.threats, g.parent("threats"))
	asm.VMOVDQU64(c.moves, g.parent("moves"))
	asm.VMOVDQU64(hash, g.parent("hash"))
	asm.VMOVDQU64(c.empties, g.parent("empties"))
	opposite := asm.GP64()
	asm.KMOVB(c.opposite, opposite.As32())
	asm.MOVQ(opposite, g.parent("opposite"))
}

// places returns the address of a table's word for each lane's index.
func (g *generator) places(table string, index vec) (place func(lane int) operand.Mem) {
	asm.VMOVDQU64(index, g.state("indexes"))
	base := g.load(table)
	return func(lane int) operand.Mem {
		return operand.Mem{Base: base, Index: copyOf(g.state("indexes").Offset(8 * lane)), Scale: 8}
	}
}

// gather returns the word at each lane's place, and the word after it. These plain loads take less
// time than VPGATHERQQ does for one word.
func gather(place func(lane int) operand.Mem) (first, second vec) {
	var pairs [2]vec // of the even and the odd lanes
	for i := range pairs {
		pairs[i] = unary(asm.VBROADCASTI32X4, place(i))
		for quarter := 1; quarter < 4; quarter++ {
			asm.VINSERTI32X4(operand.U8(quarter), place(2*quarter+i), pairs[i], pairs[i])
		}
	}
	return binary(asm.VPUNPCKLQDQ, pairs[0], pairs[1]), binary(asm.VPUNPCKHQDQ, pairs[0], pairs[1])
}

// recallNear returns the entries that the near table holds for the lanes of k, or zero.
func (g *generator) recallNear(hash vec, k mask) vec {
	entries, _ := gather(g.places("near", only(k, shr(hash, 64-nearBits))))
	name := or(shl(hash, nearTagShift), g.constant("rowsField"))
	return only(misses(binary(asm.VPXORQ, entries, name), g.constant("nearName"), k), entries)
}

// buckets addresses the shared table's buckets for the lanes of k, and its first for the rest.
func (g *generator) buckets(hash vec, k mask) func(lane int) operand.Mem {
	return g.places("words", only(k, shl(shr(binary(asm.VPMULUDQ, shr(hash, 32), g.constant("buckets")), 32), 1)))
}

// prefetchShared lets the buckets of the lanes of k come from memory while the rules are applied.
func (g *generator) prefetchShared(hash vec, k mask) {
	// The node's own depth is known long before k is, so a wrong guess at this branch costs less.
	empties := copyOf(g.child("empties"))
	asm.DECQ(empties)
	asm.CMPQ(empties, g.constant("nearEmpties"))
	asm.JLE(operand.LabelRef("prefetched"))
	bucket := g.buckets(hash, k)
	for lane := range 8 {
		asm.PREFETCHT0(bucket(lane))
	}
	asm.Label("prefetched")
}

// recallShared puts in found the entries that the shared table holds for the lanes of k.
func (g *generator) recallShared(hash vec, k mask, found vec) {
	first, second := gather(g.buckets(hash, k))
	name := or(shl(hash, tagShift), g.constant("rowsField"))
	for _, entries := range []vec{second, first} {
		asm.VMOVDQU64(entries, misses(binary(asm.VPXORQ, entries, name), g.constant("sharedName"), k), found)
	}
}
