package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The functions here each emit an operation on 64-bit lanes, in either instruction set, and return a
// new register, so that the rest reads as expressions. An operand.Op may be in memory.
type (
	vec     = reg.VecVirtual
	emitter = func(...operand.Op)
)

// instructionSet is what differs between AVX-512 and AVX2.
type instructionSet struct {
	function                   string
	register                   func() vec
	move, and, andNot, or, xor emitter
	// expand examines the moves of the node in hand, whose target is given. It either sets the score
	// and jumps to "leave" or "remember", or pushes the node's frame.
	expand func(g *generator, target reg.GPVirtual)
}

// isa is the instruction set that is being generated.
var isa instructionSet

func unary(emit emitter, a operand.Op) vec {
	out := isa.register()
	emit(a, out)
	return out
}

func binary(emit emitter, a vec, b operand.Op) vec {
	out := isa.register()
	emit(b, a, out)
	return out
}

func clone(a operand.Op) vec          { return unary(isa.move, a) }
func broadcast(a operand.Op) vec      { return unary(asm.VPBROADCASTQ, a) }
func and(a vec, b operand.Op) vec     { return binary(isa.and, a, b) }
func or(a vec, b operand.Op) vec      { return binary(isa.or, a, b) }
func xor(a vec, b operand.Op) vec     { return binary(isa.xor, a, b) }
func without(a operand.Op, b vec) vec { return binary(isa.andNot, b, a) }
func add(a vec, b operand.Op) vec     { return binary(asm.VPADDQ, a, b) }
func sub(a vec, b operand.Op) vec     { return binary(asm.VPSUBQ, a, b) }
func shl(a vec, n int) vec            { return binary(asm.VPSLLQ, a, operand.U8(n)) }
func shr(a vec, n int) vec            { return binary(asm.VPSRLQ, a, operand.U8(n)) }

// times multiplies numbers whose product fits 16 bits.
func times(a vec, b operand.Op) vec { return binary(asm.VPMULLW, a, b) }

// leastWord returns the least of eight 16-bit words, with its index in the 16 bits above it.
func leastWord(a operand.Op) reg.GPVirtual {
	least, out := asm.XMM(), asm.GP64()
	asm.VPHMINPOSUW(a, least)
	asm.VMOVQ(least, out)
	return out
}
