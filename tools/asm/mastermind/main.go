// Mastermind generates the vector kernels of internal/engine/mastermind/tally, for AVX2 and AVX-512.
// A byte lane holds one guess throughout: score writes its replies, count turns them into the sizes
// of its parts, and weigh turns those into one number.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The memory layout, which the types in package tally fix.
const (
	lanes        = 64
	columnBytes  = 2 * lanes // a peg's colors, then its counts
	sizeRowBytes = 2 * lanes
	spreadBytes  = 48 // sixteen counts, then eight colors of four bytes
	spreadColors = 16
	knotBytes    = 8
	minPegs      = 2
	maxPegs      = 8
	// repliesPerPass fills the sixteen registers of AVX2: a number and a count for each, and two more.
	repliesPerPass = 7
)

func main() {
	for _, set := range []isa{{"AVX2", 32}, {"AVX512", 64}} {
		set.score()
		set.count()
		set.weigh()
	}
	build.Generate()
}

func (s isa) score() {
	build.TEXT("score"+s.name, build.NOSPLIT,
		"func(block *uint8, pegs int, offsets *uint8, secrets *uint8, n int, replies *uint8)")
	build.Doc("score" + s.name + " writes a vector of replies for each of n secrets.")
	build.Pragma("noescape")
	block, pegs, secrets, n, replies := param("block"), param("pegs"), param("secrets"), param("n"), param("replies")
	offsets := s.table(at(param("offsets"), 0))
	allWrong := s.bytes(pegs)
	minusOne := s.constant(0xff)

	for count := minPegs; count <= maxPegs; count++ {
		loop, next := fmt.Sprintf("pegs%d", count), fmt.Sprintf("not%d", count)
		build.CMPQ(pegs, operand.U8(uint8(count)))
		build.JNE(operand.LabelRef(next))
		colors, counts := make([]operand.Op, count), make([]operand.Op, count)
		for peg := range count {
			colors[peg] = s.hold(at(block, peg*columnBytes))
			counts[peg] = s.hold(at(block, peg*columnBytes+lanes))
		}

		build.Label(loop)
		wrong, shared := s.compare(colors, counts, secrets, allWrong, minusOne)
		build.VPSHUFB(wrong, offsets, wrong)
		build.VPADDB(shared, wrong, wrong)
		s.move(wrong, at(replies, 0))
		build.ADDQ(operand.U8(spreadBytes), secrets)
		build.ADDQ(operand.U8(lanes), replies)
		repeat(loop, n)
		leave()
		build.Label(next)
	}
	leave()
}

// compare returns, for one secret, each guess's pegs that are not exact and its pegs of shared colors.
func (s isa) compare(colors, counts []operand.Op, secret, allWrong, minusOne reg.Register) (wrong, shared reg.Register) {
	inSecret := s.table(at(secret, 0))
	wrong = s.vector()
	s.move(allWrong, wrong)
	for peg := range colors {
		found := s.vector()
		build.VPSHUFB(colors[peg], inSecret, found)
		build.VPMINUB(counts[peg], found, found)
		if peg == 0 {
			shared = found
		} else {
			build.VPADDB(found, shared, shared)
		}
		color := s.vector()
		build.VPBROADCASTD(at(secret, spreadColors+4*peg), color)
		s.whereEqual(build.VPADDB, colors[peg], color, minusOne, wrong)
	}
	return wrong, shared
}

func (s isa) count() {
	build.TEXT("count"+s.name, build.NOSPLIT, "func(replies *uint8, n int, rows int, keep uint32, sizes *uint16)")
	build.Doc("count" + s.name + " counts each reply below rows among n vectors, and adds that to sizes&keep.")
	build.Pragma("noescape")
	rows, sizes := param("rows"), param("sizes")
	keep := build.Load(build.Param("keep"), build.GP32())
	minusOne := s.constant(0xff)
	var numbers, counts [repliesPerPass]reg.Register
	for i := range numbers {
		numbers[i] = s.constant(uint8(i))
	}

	build.Label("pass")
	replies, n := param("replies"), param("n")
	for i := range counts {
		counts[i] = s.zero()
	}
	build.Label("secret")
	reply := s.vector()
	s.move(at(replies, 0), reply)
	for i := range counts {
		s.whereEqual(build.VPSUBB, numbers[i], reply, minusOne, counts[i])
	}
	build.ADDQ(operand.U8(lanes), replies)
	repeat("secret", n)

	for i, count := range counts {
		for h, wide := range s.widen(build.VPMOVZXBW, count) {
			row, kept := at(sizes, i*sizeRowBytes+h*s.width), s.dwords(keep)
			s.and(row, kept)
			build.VPADDW(kept, wide, wide)
			s.move(wide, row)
		}
	}
	step := s.constant(repliesPerPass)
	for _, number := range numbers {
		build.VPADDB(step, number, number)
	}
	build.ADDQ(operand.U32(repliesPerPass*sizeRowBytes), sizes)
	build.SUBQ(operand.U8(repliesPerPass), rows)
	build.JG(operand.LabelRef("pass"))
	leave()
}

func (s isa) weigh() {
	build.TEXT("weigh"+s.name, build.NOSPLIT, "func(sizes *uint16, rows int, knots *uint32, n int, weights *uint32) uint32")
	build.Doc("weigh" + s.name + " weighs rows of sizes by n knots, and returns the least weight.")
	build.Pragma("noescape")
	knots, n := param("knots"), param("n")
	totals := []reg.Register{s.zero(), s.zero(), s.zero(), s.zero()}

	build.Label("knot")
	sizes, rows := param("sizes"), param("rows")
	bend, slope := s.vector(), s.vector()
	build.VPBROADCASTW(at(knots, 0), bend)
	build.VPBROADCASTD(at(knots, 4), slope)
	excess := []reg.Register{s.zero(), s.zero()}
	build.Label("row")
	for h, sum := range excess {
		size := s.vector()
		s.move(at(sizes, h*s.width), size)
		build.VPSUBUSW(bend, size, size)
		build.VPADDW(size, sum, sum)
	}
	build.ADDQ(operand.U32(sizeRowBytes), sizes)
	repeat("row", rows)

	for h, sum := range excess {
		for q, wide := range s.widen(build.VPMOVZXWD, sum) {
			build.VPMULLD(slope, wide, wide)
			build.VPADDD(wide, totals[2*h+q], totals[2*h+q])
		}
	}
	build.ADDQ(operand.U8(knotBytes), knots)
	repeat("knot", n)

	weights := param("weights")
	for q, total := range totals {
		s.move(total, at(weights, q*s.width))
	}
	for _, total := range totals[1:] {
		build.VPMINUD(total, totals[0], totals[0])
	}
	build.Store(s.least(totals[0]), build.ReturnIndex(0))
	leave()
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

// repeat closes a loop that runs n times.
func repeat(label string, n reg.Register) {
	build.DECQ(n)
	build.JNZ(operand.LabelRef(label))
}

func leave() {
	build.VZEROUPPER()
	build.RET()
}
