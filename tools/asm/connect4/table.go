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
