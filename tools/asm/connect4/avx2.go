package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 has four lanes and only sixteen registers, which avo cannot spill: whatever is not needed soon
// goes to memory by hand. A condition is a vector, with all ones in the lanes where it holds.
var avx2 = instructionSet{
	function: "resumeAVX2", register: asm.YMM, expand: expandInBatches,
	move: ofTwo(asm.VMOVDQU), and: ofThree(asm.VPAND), andNot: ofThree(asm.VPANDN), or: ofThree(asm.VPOR), xor: ofThree(asm.VPXOR),
}

// ofTwo and ofThree adapt the instructions that take no mask, for which avo fixes the number of operands.
func ofTwo(emit func(a, b operand.Op)) emitter { return func(o ...operand.Op) { emit(o[0], o[1]) } }

func ofThree(emit func(a, b, c operand.Op)) emitter {
	return func(o ...operand.Op) { emit(o[0], o[1], o[2]) }
}

func store(a vec, place operand.Mem) { asm.VMOVDQU(a, place) }

func same(a vec, b operand.Op) vec    { return binary(asm.VPCMPEQQ, a, b) }
func exceeds(a vec, b operand.Op) vec { return binary(asm.VPCMPGTQ, a, b) }

// lesser and higher compare halves of lanes, which is right for numbers that fit 32 bits.
func lesser(a vec, b operand.Op) vec { return binary(asm.VPMINSD, a, b) }
func higher(a vec, b operand.Op) vec { return binary(asm.VPMAXSD, a, b) }

// pick returns a in the lanes where the condition holds, and b in the rest.
func pick(condition vec, a operand.Op, b vec) vec {
	out := asm.YMM()
	asm.VPBLENDVB(condition, a, b, out)
	return out
}

// laneBits returns a bit for each lane where the condition holds, and sets the zero flag if there is none.
func laneBits(condition vec) reg.GPVirtual {
	out := asm.GP64()
	asm.VMOVMSKPD(condition, out.As32())
	asm.TESTL(out.As32(), out.As32())
	return out
}

func (g *generator) isZero(a vec) vec { return same(a, g.zero) }

func (g *generator) negated(a operand.Op) vec { return sub(g.zero, a) }

// allButLowest clears the lowest bit of each lane.
func (g *generator) allButLowest(a vec) vec { return and(a, sub(a, g.constant("one"))) }

// sumBytes adds up the bytes of each lane.
func (g *generator) sumBytes(a vec) vec { return binary(ofThree(asm.VPSADBW), a, g.zero) }

// countByColumn counts the cells in each byte, by looking up its halves in a table.
func (g *generator) countByColumn(cells vec) vec {
	table := clone(g.constant("nibbleCounts"))
	low := binary(asm.VPSHUFB, table, and(cells, g.constant("lowNibbles")))
	return add(low, binary(asm.VPSHUFB, table, and(shr(cells, 4), g.constant("lowNibbles"))))
}

func (g *generator) countCells(cells vec) vec { return g.sumBytes(g.countByColumn(cells)) }

// countColumns is a cheaper countCells for a set with at most one cell in each column.
func (g *generator) countColumns(cells vec) vec {
	return g.sumBytes(binary(asm.VPMINUB, cells, g.constant("bottom")))
}

// product returns the low 64 bits of a times a constant, whose high half is also given on its own.
func product(a vec, factor, factorHigh operand.Op) vec {
	cross := add(binary(asm.VPMULUDQ, shr(a, 32), factor), binary(asm.VPMULUDQ, a, factorHigh))
	return add(binary(asm.VPMULUDQ, a, factor), shl(cross, 32))
}

// upperHalf returns the last two lanes.
func upperHalf(a vec) vec {
	out := asm.XMM()
	asm.VEXTRACTI128(operand.U8(1), a, out)
	return out
}
