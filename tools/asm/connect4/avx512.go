package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 has eight lanes, one for each column, and keeps conditions in mask registers.
var avx512 = instructionSet{
	function: "resumeAVX512", register: asm.ZMM, expand: (*generator).expand,
	move: asm.VMOVDQU64, and: asm.VPANDQ, andNot: asm.VPANDNQ, or: asm.VPORQ, xor: asm.VPXORQ,
}

type mask = reg.OpmaskVirtual

func count(a vec) vec { return unary(asm.VPOPCNTQ, a) }

// The truth tables of the three inputs of logic.
const (
	x = 0xF0
	y = 0xCC
	z = 0xAA
)

// logic applies a bitwise function of three inputs, written as an expression in x, y and z.
func logic(table int, a, b vec, c operand.Op) vec {
	out := clone(a)
	asm.VPTERNLOGQ(operand.U8(table&0xFF), c, b, out)
	return out
}

// choose returns a in the lanes of k, and b in the rest.
func choose(k mask, a operand.Op, b vec) vec {
	out := asm.ZMM()
	asm.VPBLENDMQ(a, b, k, out)
	return out
}

// only returns a in the lanes of k, and zero in the rest.
func only(k mask, a operand.Op) vec {
	out := asm.ZMM()
	asm.VMOVDQU64_Z(a, k, out)
	return out
}

// test emits a comparison, in all lanes or only in those of a mask.
func test(emit emitter, operands []operand.Op, within []mask) mask {
	for _, k := range within {
		operands = append(operands, k)
	}
	out := asm.K()
	emit(append(operands, out)...)
	return out
}

func meets(a vec, b operand.Op, within ...mask) mask {
	return test(asm.VPTESTMQ, []operand.Op{b, a}, within)
}

func misses(a vec, b operand.Op, within ...mask) mask {
	return test(asm.VPTESTNMQ, []operand.Op{b, a}, within)
}

func equal(a vec, b operand.Op, within ...mask) mask {
	return test(asm.VPCMPEQQ, []operand.Op{b, a}, within)
}

func greater(a vec, b operand.Op, within ...mask) mask {
	return test(asm.VPCMPGTQ, []operand.Op{b, a}, within)
}

func atLeast(a vec, b operand.Op, within ...mask) mask {
	const notLess = 5
	return test(asm.VPCMPQ, []operand.Op{operand.U8(notLess), b, a}, within)
}

// except returns the lanes of a that are not in b.
func except(a, b mask) mask {
	out := asm.K()
	asm.KANDNB(a, b, out)
	return out
}

func jumpIfAny(k mask, label string) {
	asm.KORTESTB(k, k)
	asm.JNZ(operand.LabelRef(label))
}

func jumpIfNone(k mask, label string) {
	asm.KORTESTB(k, k)
	asm.JZ(operand.LabelRef(label))
}

// words returns the low 16 bits of each lane.
func words(a vec) vec {
	out := asm.XMM()
	asm.VPMOVQW(a, out)
	return out
}
