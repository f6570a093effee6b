package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of an entry, as in table_narrow.go.
const (
	minShift     = 1
	maxShift     = 7
	effortShift  = 15
	nearTagShift = 15
	tagShift     = 18
	nearBits     = 16

	scoreBias  = 32
	maxEffort  = 7
	minField   = 63 << minShift
	maxField   = 63 << maxShift
	effortBits = maxEffort << effortShift
)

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

func (g *generator) unpack(entries vec) (least, most vec) {
	least = sub(and(shr(entries, minShift), g.constant("fieldMask")), g.constant("scoreBias"))
	most = sub(clone(g.constant("scoreBias")), and(shr(entries, maxShift), g.constant("fieldMask")))
	return least, most
}

// remember stores g.score for the current child, whose own frame is the next one.
func (g *generator) remember() {
	asm.Comment("Pack the score as a lower or an upper bound.")
	bound, field := copyOf(g.score), asm.GP64()
	asm.NEGQ(bound)
	asm.SHLQ(operand.U8(maxShift), bound)
	asm.ADDQ(operand.U32(scoreBias<<maxShift), bound)
	asm.MOVQ(operand.U32(maxField), field)
	lower, lowerField := copyOf(g.score), copyOf(operand.U32(minField))
	asm.ADDQ(operand.U8(scoreBias), lower)
	asm.SHLQ(operand.U8(minShift), lower)
	asm.CMPQ(g.score, g.next("target"))
	asm.CMOVQGE(lower, bound)
	asm.CMOVQGE(lowerField, field)

	hash := copyOf(g.child("hash"))
	asm.CMPQ(copyOf(g.child("empties")), g.constant("nearEmpties"))
	asm.JGT(operand.LabelRef("rememberShared"))
	g.rememberNear(hash, bound, field)
	asm.JMP(operand.LabelRef("leave"))
	asm.Label("rememberShared")
	g.rememberShared(hash, bound, field)
}

func (g *generator) rememberNear(hash, bound, field reg.GPVirtual) {
	index := copyOf(hash)
	asm.SHRQ(operand.U8(64-nearBits), index)
	place := operand.Mem{Base: g.load("near"), Index: index, Scale: 8}
	name, known := g.name(hash, nearTagShift), copyOf(operand.U32(0))
	keepIfNamed(copyOf(place), name, g.constant("nearName"), known)
	asm.ORQ(merge(known, bound, field), name)
	asm.MOVQ(name, place)
}

func (g *generator) rememberShared(hash, bound, field reg.GPVirtual) {
	place := copyOf(hash)
	asm.SHRQ(operand.U8(32), place)
	asm.IMULQ(g.constant("buckets"), place)
	asm.SHRQ(operand.U8(32), place)
	asm.SHLQ(operand.U8(4), place)
	asm.ADDQ(g.state("words"), place)

	name, known := g.name(hash, tagShift), copyOf(operand.U32(0))
	held := copyOf(operand.Mem{Base: place})
	keepIfNamed(copyOf(operand.Mem{Base: place, Disp: 8}), name, g.constant("sharedName"), known)
	keepIfNamed(held, name, g.constant("sharedName"), known)
	entry := merge(known, bound, field)
	asm.ORQ(name, entry)

	asm.Comment("The second entry takes what is cheaper than another position's proof in the first.")
	effort, heldEffort := g.effort(), copyOf(held)
	asm.ANDQ(operand.U32(effortBits), heldEffort)
	asm.CMPQ(effort, heldEffort)
	asm.JGE(operand.LabelRef("write"))
	asm.XORQ(name, held)
	asm.TESTQ(held, g.constant("sharedName"))
	asm.CMOVQEQ(heldEffort, effort)
	asm.JEQ(operand.LabelRef("write"))
	asm.ADDQ(operand.U8(8), place)
	asm.Label("write")
	asm.ORQ(effort, entry)
	asm.MOVQ(entry, operand.Mem{Base: place})
}

func (g *generator) name(hash reg.GPVirtual, shift int) reg.GPVirtual {
	name := copyOf(hash)
	asm.SHLQ(operand.U8(shift), name)
	asm.ORQ(g.constant("rowsField"), name)
	return name
}

func (g *generator) effort() reg.GPVirtual {
	effort, most := copyOf(g.nodes), copyOf(operand.U32(maxEffort))
	asm.SUBQ(g.next("start"), effort)
	asm.BSRQ(effort, effort)
	asm.INCQ(effort)
	asm.SHRQ(operand.U8(1), effort)
	asm.CMPQ(effort, most)
	asm.CMOVQGT(most, effort)
	asm.SHLQ(operand.U8(effortShift), effort)
	return effort
}

// keepIfNamed copies an entry to known if its naming bits are those of name.
func keepIfNamed(entry, name reg.GPVirtual, naming operand.Mem, known reg.GPVirtual) {
	difference := copyOf(entry)
	asm.XORQ(name, difference)
	asm.TESTQ(difference, naming)
	asm.CMOVQEQ(entry, known)
}

// merge returns the bounds of known, with one field raised to at least bound. It spends known.
func merge(known, bound, field reg.GPVirtual) reg.GPVirtual {
	own := copyOf(known)
	asm.ANDQ(field, own)
	asm.ANDQ(operand.U32(minField|maxField), known)
	asm.XORQ(own, known)
	asm.CMPQ(own, bound)
	asm.CMOVQLT(bound, own)
	asm.ORQ(own, known)
	return known
}
