package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	vector = reg.VecVirtual
	// source is a vector in a register or in memory.
	source = operand.Op
)

// instructions is what differs between AVX-512 and AVX2. An operation on three inputs may overwrite
// its first.
type instructions interface {
	width() int
	register() vector
	move(from, to source)
	and(a vector, b source) vector
	// andNot is b &^ a.
	andNot(a vector, b source) vector
	or(a vector, b source) vector
	xor(a vector, b source) vector
	or3(a, b vector, c source) vector
	// addCommon is a | b&c.
	addCommon(a, b vector, c source) vector
	// addOutside is a | c&^b.
	addOutside(a, b vector, c source) vector
	// dropCommon is c &^ (a&b).
	dropCommon(a, b vector, c source) vector
	// count returns the bits set in at least one input, and in at least two.
	count(a, b, c vector) (once, twice vector)
	// zeroLanes has a bit set for each lane of a that is zero.
	zeroLanes(a vector) reg.GPVirtual
}

// machine writes operations on 32-bit lanes. Each returns its result in a new register.
type machine struct{ instructions }

func (m machine) apply(instruction func(...operand.Op), inputs ...source) vector {
	result := m.register()
	instruction(append(inputs, result)...)
	return result
}

func (m machine) load(from operand.Mem) vector {
	result := m.register()
	m.move(from, result)
	return result
}

func (m machine) store(a vector, to operand.Mem)    { m.move(a, to) }
func (m machine) broadcast(from operand.Mem) vector { return m.apply(build.VPBROADCASTD, from) }
func (m machine) add(a, b vector) vector            { return m.apply(build.VPADDD, b, a) }
func (m machine) subtract(a, b vector) vector       { return m.apply(build.VPSUBD, b, a) }
func (m machine) multiply(a, b vector) vector       { return m.apply(build.VPMULLD, b, a) }

func (m machine) shiftLeft(a vector, bits int) vector {
	return m.apply(build.VPSLLD, operand.U8(bits), a)
}

func (m machine) shiftRight(a vector, bits int) vector {
	if bits == 0 {
		return a
	}
	return m.apply(build.VPSRLD, operand.U8(bits), a)
}

type avx512 struct{}

// A VPTERNLOGD table is its formula applied to these three columns.
const (
	inA = 0b11110000
	inB = 0b11001100
	inC = 0b10101010
)

func (avx512) width() int                         { return 16 }
func (avx512) register() vector                   { return build.ZMM() }
func (avx512) move(from, to source)               { build.VMOVDQU32(from, to) }
func (x avx512) and(a vector, b source) vector    { return machine{x}.apply(build.VPANDD, b, a) }
func (x avx512) andNot(a vector, b source) vector { return machine{x}.apply(build.VPANDND, b, a) }
func (x avx512) or(a vector, b source) vector     { return machine{x}.apply(build.VPORD, b, a) }
func (x avx512) xor(a vector, b source) vector    { return machine{x}.apply(build.VPXORD, b, a) }

func (avx512) or3(a, b vector, c source) vector        { return ternary(inA|inB|inC, a, b, c) }
func (avx512) addCommon(a, b vector, c source) vector  { return ternary(inA|inB&inC, a, b, c) }
func (avx512) addOutside(a, b vector, c source) vector { return ternary(inA|inC&^inB, a, b, c) }
func (avx512) dropCommon(a, b vector, c source) vector { return ternary(inC&^(inA&inB), a, b, c) }

func ternary(table uint8, a, b vector, c source) vector {
	build.VPTERNLOGD(operand.U8(table), c, b, a)
	return a
}

func (x avx512) count(a, b, c vector) (once, twice vector) {
	once = x.register()
	x.move(a, once)
	return x.or3(once, b, c), ternary(inA&inB|(inA|inB)&inC, a, b, c)
}

func (avx512) zeroLanes(a vector) reg.GPVirtual {
	mask, lanes := build.K(), build.GP32()
	build.VPTESTNMD(a, a, mask)
	build.KMOVW(mask, lanes)
	return lanes
}

type avx2 struct{}

func (avx2) width() int                       { return 8 }
func (avx2) register() vector                 { return build.YMM() }
func (avx2) move(from, to source)             { build.VMOVDQU(from, to) }
func (avx2) and(a vector, b source) vector    { return binary(build.VPAND, a, b) }
func (avx2) andNot(a vector, b source) vector { return binary(build.VPANDN, a, b) }
func (avx2) or(a vector, b source) vector     { return binary(build.VPOR, a, b) }
func (avx2) xor(a vector, b source) vector    { return binary(build.VPXOR, a, b) }

func (x avx2) or3(a, b vector, c source) vector        { return x.or(x.or(a, b), c) }
func (x avx2) addCommon(a, b vector, c source) vector  { return x.or(a, x.and(b, c)) }
func (x avx2) addOutside(a, b vector, c source) vector { return x.or(a, x.andNot(b, c)) }
func (x avx2) dropCommon(a, b vector, c source) vector { return x.andNot(x.and(a, b), c) }

func binary(instruction func(b, a, result operand.Op), a vector, b source) vector {
	result := build.YMM()
	instruction(b, a, result)
	return result
}

func (x avx2) count(a, b, c vector) (once, twice vector) {
	either := x.or(a, b)
	return x.or(either, c), x.addCommon(x.and(a, b), either, c)
}

func (avx2) zeroLanes(a vector) reg.GPVirtual {
	zero := build.YMM()
	build.VPXOR(zero, zero, zero)
	build.VPCMPEQD(a, zero, zero)
	lanes := build.GP32()
	build.VMOVMSKPS(zero, lanes)
	return lanes
}
