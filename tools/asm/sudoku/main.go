// Sudoku writes the Sudoku solver's sweep in AVX-512 and AVX2. Each step has the name of its plain
// twin in internal/engine/sudoku/solver/sweep.go, which explains it.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The layout of a word and of the solver's lanes.
const (
	fieldWidth = 10
	field      = 1<<9 - 1
	ones       = 1 | 1<<fieldWidth | 1<<(2*fieldWidth)

	vectorBytes  = 64
	firstOpen    = 27
	firstCrowded = 30
)

func main() {
	table := build.GLOBL("sweepConstants", build.RODATA|build.NOPTR)
	for i, value := range []uint32{ones, field, field * ones, ones << 9, 0} {
		build.DATA(4*i, operand.U32(value))
	}
	writeSweep("sweepAVX512", "sixteen", machine{avx512{}}, table)
	writeSweep("sweepAVX2", "eight", machine{avx2{}}, table)
	build.Generate()
}

// sweep writes one function. The words stay in memory between steps, so that no step needs more
// than AVX2's sixteen registers.
type sweep struct {
	machine
	lanes     operand.Mem
	constants operand.Mem
	// settled holds each stack's settled digits.
	settled operand.Mem
}

func writeSweep(name, count string, m machine, constants operand.Mem) {
	build.TEXT(name, build.NOSPLIT, "func(first *uint32) (dead, quiet uint16)")
	build.Doc(name + " sweeps " + count + " lanes, given the first word of the first.")
	build.Pragma("noescape")
	s := sweep{
		machine:   m,
		lanes:     operand.Mem{Base: build.Load(build.Param("first"), build.GP64())},
		constants: constants,
		settled:   build.AllocLocal(3 * vectorBytes),
	}

	for stack := range 3 {
		s.clearSettled(stack)
	}
	for stack := range 3 {
		s.lockColumns(stack)
	}
	s.lockRows()
	faults, changes := s.zero(), s.zero()
	for stack := range 3 {
		faults = s.or(faults, s.settleHidden(stack))
	}
	for r := range 3 {
		empty, changed := s.survey(r)
		faults, changes = s.or(faults, empty), s.or(changes, changed)
	}

	dead := s.zeroLanes(faults)
	build.XORL(operand.U32(1<<s.width()-1), dead)
	build.Store(dead.As16(), build.Return("dead"))
	build.Store(s.zeroLanes(changes).As16(), build.Return("quiet"))
	build.VZEROUPPER()
	build.RET()
}

func (s sweep) word(r, c int) operand.Mem { return s.lanes.Offset((9*r + c) * vectorBytes) }
func (s sweep) open(r int) operand.Mem    { return s.lanes.Offset((firstOpen + r) * vectorBytes) }
func (s sweep) crowded(r int) operand.Mem { return s.lanes.Offset((firstCrowded + r) * vectorBytes) }

func (s sweep) ones() vector      { return s.broadcast(s.constants) }
func (s sweep) field() vector     { return s.broadcast(s.constants.Offset(4)) }
func (s sweep) allFields() vector { return s.broadcast(s.constants.Offset(8)) }
func (s sweep) guards() vector    { return s.broadcast(s.constants.Offset(12)) }
func (s sweep) zero() vector      { return s.broadcast(s.constants.Offset(16)) }

func (s sweep) clearSettled(stack int) {
	build.Commentf("Clear settled digits from the boxes of stack %d.", stack)
	ones, field, settled := s.ones(), s.field(), s.zero()
	var isOpen [3][3]vector
	for r := range 3 {
		open := s.load(s.open(r))
		for c := range 3 {
			isOpen[r][c] = s.multiply(s.and(s.shiftRight(open, 3*stack+c), ones), field)
			settled = s.addOutside(settled, isOpen[r][c], s.word(r, 3*stack+c))
		}
	}
	s.store(settled, s.settled.Offset(stack*vectorBytes))
	for r := range 3 {
		for c := range 3 {
			word := s.word(r, 3*stack+c)
			s.store(s.dropCommon(isOpen[r][c], settled, word), word)
		}
	}
}

func (s sweep) lockColumns(stack int) {
	build.Commentf("Lock the columns of stack %d.", stack)
	var next, last [3]vector
	for c := range 3 {
		column := 3*stack + c
		here := s.or3(s.load(s.word(0, column)), s.load(s.word(1, column)), s.word(2, column))
		next[c] = s.or(s.shiftRight(here, fieldWidth), s.shiftLeft(here, 2*fieldWidth))
		last[c] = s.or(s.shiftRight(here, 2*fieldWidth), s.shiftLeft(here, fieldWidth))
	}
	for c := range 3 {
		possible := s.crossing(next, last, c)
		for r := range 3 {
			s.keep(s.word(r, 3*stack+c), possible)
		}
	}
}

func (s sweep) lockRows() {
	build.Comment("Lock the rows of every band.")
	var takes [3][3]vector
	for r := range 3 {
		for stack := range 3 {
			takes[r][stack] = s.or3(s.load(s.word(r, 3*stack)), s.load(s.word(r, 3*stack+1)), s.word(r, 3*stack+2))
		}
	}
	for stack := range 3 {
		for r := range 3 {
			possible := s.crossing(takes[(r+1)%3], takes[(r+2)%3], stack)
			for c := range 3 {
				s.keep(s.word(r, 3*stack+c), possible)
			}
		}
	}
}

func (s sweep) crossing(a, b [3]vector, position int) vector {
	i, j := (position+1)%3, (position+2)%3
	return s.addCommon(s.and(a[i], b[j]), a[j], b[i])
}

func (s sweep) keep(word operand.Mem, digits vector) {
	s.store(s.and(digits, word), word)
}

func (s sweep) settleHidden(stack int) (faults vector) {
	build.Commentf("Settle the hidden singles of stack %d.", stack)
	var once, twice [3]vector
	for r := range 3 {
		once[r], twice[r] = s.count(s.load(s.word(r, 3*stack)), s.load(s.word(r, 3*stack+1)), s.load(s.word(r, 3*stack+2)))
	}
	present, repeated := s.count(once[0], once[1], once[2])
	repeated = s.or(s.or3(twice[0], twice[1], twice[2]), repeated)

	allFields, guards := s.allFields(), s.guards()
	for r := range 3 {
		for c := range 3 {
			word := s.load(s.word(r, 3*stack+c))
			flags := s.and(s.add(s.andNot(repeated, word), allFields), guards)
			hasHidden := s.subtract(flags, s.shiftRight(flags, 9))
			s.store(s.dropCommon(hasHidden, repeated, word), s.word(r, 3*stack+c))
		}
	}
	return s.addCommon(s.andNot(present, allFields), repeated, s.settled.Offset(stack*vectorBytes))
}

func (s sweep) survey(r int) (empty, changed vector) {
	build.Commentf("Survey row %d of every band.", r)
	allFields, guards := s.allFields(), s.guards()
	open, crowded, filled := s.zero(), s.zero(), guards
	for c := range 9 {
		word := s.load(s.word(r, c))
		less := s.add(word, allFields)
		filled = s.and(filled, less)
		word = s.and(word, less)
		less = s.add(word, allFields)
		open = s.shiftRight(s.addCommon(open, less, guards), 1)
		less = s.add(s.and(word, less), allFields)
		crowded = s.shiftRight(s.addCommon(crowded, less, guards), 1)
	}
	changed = s.xor(open, s.open(r))
	s.store(open, s.open(r))
	s.store(crowded, s.crowded(r))
	return s.andNot(filled, guards), changed
}
