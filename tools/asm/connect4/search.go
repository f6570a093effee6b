package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// generator holds the registers that live through the whole search.
type generator struct {
	search reg.Register  // the vectorSearch
	frame  reg.GPVirtual // of the parent of the node in hand
	lane   reg.GPVirtual // of the node in hand, in that frame
	nodes  reg.GPVirtual
	score  reg.GPVirtual // of the node in hand, once it is known
	zero   vec
}

func (g *generator) state(name string) operand.Mem  { return field(g.search, "vectorSearch_"+name) }
func (g *generator) load(name string) reg.GPVirtual { return copyOf(g.state(name)) }

func (g *generator) constant(name string) operand.Mem { return g.state("constants+constants_" + name) }

// parent, child and next address the parent's frame, the node's lane in it, and the node's own frame.
func (g *generator) parent(name string) operand.Mem { return field(g.frame, "frame_"+name) }
func (g *generator) child(name string) operand.Mem  { return g.parent(name).Idx(g.lane, 8) }
func (g *generator) next(name string) operand.Mem   { return g.parent("_size+frame_" + name) }

func copyOf(value operand.Op) reg.GPVirtual {
	out := asm.GP64()
	asm.MOVQ(value, out)
	return out
}

// resume emits the search as a loop over a stack of frames. The frames start the vectorSearch.
func resume() {
	asm.Function(isa.function)
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(v *byte) (done bool)")

	g := &generator{search: asm.Load(asm.Param("v"), asm.GP64()), score: asm.GP64(), zero: isa.register()}
	g.frame, g.nodes = g.load("offset"), g.load("nodes")
	asm.ADDQ(g.search, g.frame)
	g.lane = copyOf(g.parent("lane"))
	isa.xor(g.zero, g.zero, g.zero)

	asm.Label("enter")
	asm.CMPQ(g.nodes, g.state("nextPoll"))
	asm.JGE(operand.LabelRef("pause"))
	isa.expand(g, g.enter())

	asm.Label("nextChild")
	g.nextChild()

	asm.Label("remember")
	g.remember()

	asm.Label("leave")
	g.leave()

	asm.Label("pause")
	g.exit(0)
	asm.Label("done")
	asm.MOVQ(g.score, g.state("score"))
	g.exit(1)
}

// enter counts the node, and returns its target.
func (g *generator) enter() reg.GPVirtual {
	asm.MOVQ(g.nodes, g.next("start"))
	asm.INCQ(g.nodes)
	target, flipped := copyOf(g.parent("target")), copyOf(operand.U32(1))
	asm.SUBQ(target, flipped)
	asm.BTQ(g.lane, copyOf(g.parent("opposite")))
	asm.CMOVQCS(flipped, target)
	asm.MOVQ(target, g.next("target"))
	return target
}

// nextChild enters the frame's waiting child of the highest rank. If there is none, it pops the
// frame with its best score.
func (g *generator) nextChild() {
	const doneWith = 0xFFFF
	least := leastWord(g.parent("waiting"))
	asm.CMPW(least.As16(), operand.U16(doneWith))
	asm.JEQ(operand.LabelRef("exhausted"))
	asm.SHRQ(operand.U8(16), least)
	asm.MOVQ(least, g.lane)
	asm.MOVQ(g.lane, g.parent("lane"))
	asm.MOVW(operand.U16(doneWith), g.parent("waiting").Idx(g.lane, 2))
	asm.JMP(operand.LabelRef("enter"))

	asm.Label("exhausted")
	asm.MOVQ(g.parent("best"), g.score)
	asm.Label("pop")
	asm.LEAQ(field(g.frame, "-frame__size"), g.frame)
	asm.MOVQ(g.parent("lane"), g.lane)
}

// leave hands the node's score to its parent.
func (g *generator) leave() {
	asm.CMPQ(g.frame, g.search)
	asm.JEQ(operand.LabelRef("done"))
	negated := copyOf(g.score)
	asm.NEGQ(negated)
	asm.BTQ(g.lane, copyOf(g.parent("opposite")))
	asm.CMOVQCS(negated, g.score)
	asm.CMPQ(g.score, g.parent("target"))
	asm.JGE(operand.LabelRef("pop"))

	best := copyOf(g.parent("best"))
	asm.CMPQ(g.score, best)
	asm.CMOVQGT(g.score, best)
	asm.MOVQ(best, g.parent("best"))
	asm.JMP(operand.LabelRef("nextChild"))
}

func (g *generator) exit(done uint8) {
	asm.SUBQ(g.search, g.frame)
	asm.MOVQ(g.frame, g.state("offset"))
	asm.MOVQ(g.nodes, g.state("nodes"))
	result := asm.GP8()
	asm.MOVB(operand.U8(done), result)
	asm.Store(result, asm.Return("done"))
	asm.VZEROUPPER()
	asm.RET()
}
