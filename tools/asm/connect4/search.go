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
	asm.Function("resume")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(v *byte) (done bool)")

	g := &generator{search: asm.Load(asm.Param("v"), asm.GP64()), score: asm.GP64(), zero: asm.ZMM()}
	g.frame, g.nodes = g.load("offset"), g.load("nodes")
	asm.ADDQ(g.search, g.frame)
	g.lane = copyOf(g.parent("lane"))
	asm.VPXORQ(g.zero, g.zero, g.zero)

	asm.Label("enter")
	asm.CMPQ(g.nodes, g.state("nextPoll"))
	asm.JGE(operand.LabelRef("pause"))
	g.expand()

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

// expand examines the node's moves. It either settles the score, or pushes the node's frame.
func (g *generator) expand() {
	asm.MOVQ(g.nodes, g.next("start"))
	asm.INCQ(g.nodes)
	target, flipped := copyOf(g.parent("target")), copyOf(operand.U32(1))
	asm.SUBQ(target, flipped)
	asm.BTQ(g.lane, copyOf(g.parent("opposite")))
	asm.CMOVQCS(flipped, target)
	asm.MOVQ(target, g.next("target"))
	targets := broadcast(target)

	c := g.play()
	hash := g.hash(c)
	deep := greater(c.empties, g.constant("nearEmpties"), c.active)
	g.prefetchShared(hash, deep)
	entries := g.recallNear(hash, except(c.active, deep))
	least, most := g.bound(c)
	g.cutOff(least, targets, c.active, "ruled", "leave")
	open := atLeast(most, targets, c.active)
	jumpIfAny(open, "recall")
	g.bestOf(most, c.active)
	asm.JMP(operand.LabelRef("leave"))

	asm.Label("recall")
	asm.KANDB(open, deep, deep)
	jumpIfNone(deep, "recalled")
	g.recallShared(hash, deep, entries)
	asm.Label("recalled")
	rank := g.rank(c)
	knownLeast, knownMost := g.unpack(entries)
	knownLeast, knownMost = g.forParent(c, knownLeast, knownMost)
	g.cutOff(knownLeast, targets, open, "unknown", "remember")
	asm.VPMINSQ(knownMost, most, open, most)
	open = atLeast(most, targets, open)
	g.push(c, hash, only(open, rank))
	g.bestOf(most, except(c.active, open))
	asm.MOVQ(g.score, g.parent("best"))
}

// cutOff jumps to reached with the score of the first lane of k that reaches the target, if any.
func (g *generator) cutOff(least, targets vec, k mask, otherwise, reached string) {
	cuts := atLeast(least, targets, k)
	jumpIfNone(cuts, otherwise)
	first := asm.ZMM()
	asm.VPCOMPRESSQ_Z(least, cuts, first)
	asm.VMOVQ(first.AsX(), g.score)
	asm.JMP(operand.LabelRef(reached))
	asm.Label(otherwise)
}

// bestOf sets the score to the highest in the lanes of k, or far below any score if there are none.
func (g *generator) bestOf(scores vec, k mask) {
	shortfalls := logic(^x, g.zero, g.zero, g.zero)
	asm.VPSUBQ(scores, clone(g.constant("scoreBias")), k, shortfalls)
	least := leastWord(words(shortfalls))
	asm.MOVWQZX(least.As16(), least)
	asm.MOVQ(operand.U32(scoreBias), g.score)
	asm.SUBQ(least, g.score)
}

func (g *generator) push(c *children, hash, rank vec) {
	asm.Comment("Push the node's frame.")
	asm.LEAQ(g.parent("_size"), g.frame)
	asm.VMOVDQU(words(logic(^x, rank, rank, rank)), g.parent("waiting"))
	asm.VMOVDQU64(c.mover, g.parent("mover"))
	asm.VMOVDQU64(c.other, g.parent("other"))
	asm.VMOVDQU64(c.threats, g.parent("threats"))
	asm.VMOVDQU64(c.moves, g.parent("moves"))
	asm.VMOVDQU64(hash, g.parent("hash"))
	asm.VMOVDQU64(c.empties, g.parent("empties"))
	opposite := asm.GP64()
	asm.KMOVB(c.opposite, opposite.As32())
	asm.MOVQ(opposite, g.parent("opposite"))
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
