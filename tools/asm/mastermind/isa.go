package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa hides the differences between AVX2 and AVX-512.
type isa struct {
	name  string
	width int // bytes in a vector
}

type instruction func(...operand.Op)

func (s isa) wide() bool { return s.width == 64 }

func (s isa) vector() reg.VecVirtual {
	if s.wide() {
		return build.ZMM()
	}
	return build.YMM()
}

func (s isa) move(from, to operand.Op) {
	if s.wide() {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func (s isa) and(mask operand.Op, v reg.Register) {
	if s.wide() {
		build.VPANDD(mask, v, v)
	} else {
		build.VPAND(mask, v, v)
	}
}

func (s isa) zero() reg.Register {
	v := s.vector()
	if s.wide() {
		build.VPXORD(v, v, v)
	} else {
		build.VPXOR(v, v, v)
	}
	return v
}

// hold loads a vector into a register where there are enough, and otherwise leaves it in memory.
func (s isa) hold(m operand.Mem) operand.Op {
	if !s.wide() {
		return m
	}
	v := s.vector()
	s.move(m, v)
	return v
}

// table repeats sixteen bytes across a vector, for VPSHUFB to look up.
func (s isa) table(m operand.Mem) reg.Register {
	v := s.vector()
	if s.wide() {
		build.VBROADCASTI32X4(m, v)
	} else {
		build.VBROADCASTI128(m, v)
	}
	return v
}

// bytes repeats the lowest byte of a 64-bit register.
func (s isa) bytes(r reg.Register) reg.Register {
	v := s.vector()
	build.VMOVQ(r, v.AsX())
	build.VPBROADCASTB(v.AsX(), v)
	return v
}

// dwords repeats a 32-bit register.
func (s isa) dwords(r reg.Register) reg.Register {
	v := s.vector()
	if s.wide() {
		build.VPBROADCASTD(r, v)
	} else {
		build.VMOVD(r, v.AsX())
		build.VPBROADCASTD(v.AsX(), v)
	}
	return v
}

func (s isa) constant(b uint8) reg.Register {
	r := build.GP32()
	build.MOVL(operand.U32(uint32(b)*0x01010101), r)
	return s.dwords(r)
}

// whereEqual applies op with -1 to the bytes of sum in the lanes where a equals b.
func (s isa) whereEqual(op instruction, a operand.Op, b, minusOne, sum reg.Register) {
	if s.wide() {
		equal := build.K()
		build.VPCMPEQB(a, b, equal)
		op(minusOne, sum, equal, sum)
	} else {
		equal := s.vector()
		build.VPCMPEQB(a, b, equal)
		op(equal, sum, sum)
	}
}

// halves returns the lower and the upper half of a vector.
func (s isa) halves(v reg.Register) (low, high reg.Register) {
	if s.wide() {
		high = build.YMM()
		build.VEXTRACTI64X4(operand.U8(1), v, high)
		return v.(reg.Vec).AsY(), high
	}
	high = build.XMM()
	build.VEXTRACTI128(operand.U8(1), v, high)
	return v.(reg.Vec).AsX(), high
}

// widen extends the lanes of a vector into two vectors.
func (s isa) widen(extend instruction, v reg.Register) []reg.Register {
	low, high := s.halves(v)
	first, second := s.vector(), s.vector()
	extend(low, first)
	extend(high, second)
	return []reg.Register{first, second}
}

// least returns the smallest 32-bit lane.
func (s isa) least(v reg.Register) reg.Register {
	for rest := s; rest.width > 16; rest.width /= 2 {
		low, high := rest.halves(v)
		build.VPMINUD(low, high, high)
		v = high
	}
	for _, swap := range []uint8{0b01_00_11_10, 0b10_11_00_01} {
		other := build.XMM()
		build.VPSHUFD(operand.U8(swap), v, other)
		build.VPMINUD(other, v, v)
	}
	r := build.GP32()
	build.VMOVD(v, r)
	return r
}
