package main

// children are the positions that a node's moves lead to.
type children struct {
	active, opposite                    mask
	mover, other, threats, moves        vec
	own                                 vec // the mover's threats
	empty, playable, empties, loopholes vec

	move, made, firstPlayable vec // before any forced move
	parentThreats, before     vec
}

func (g *generator) upwards(cells vec) vec {
	return logic((x|y)&z, g.negateColumns(cells), cells, g.constant("all"))
}

// withLines adds to found the first cell of each line in the given directions.
func withLines(found, cells vec, steps ...int) vec {
	for _, step := range steps {
		first, second := halves(cells, step)
		found = logic(x|y&z, found, first, second)
	}
	return found
}

// completing returns the empty cells that make a line with three of the stones.
func completing(stones, empty vec) vec {
	upright := logic(x&y&z, shl(stones, 1), shl(stones, 2), shl(stones, 3))
	var found [len(sideways)]vec
	for i, step := range sideways {
		before, after := shl(stones, step), shr(stones, step)
		twoBefore := logic((x|y)&z, shl(stones, 3*step), after, shl(stones, 2*step))
		twoAfter := logic((x|y)&z, shr(stones, 3*step), before, shr(stones, 2*step))
		found[i] = logic(x&y|z, twoBefore, before, and(twoAfter, after))
	}
	return logic((x|y)&z, logic(x|y|z, found[0], found[1], found[2]), upright, empty)
}

// play makes each of the parent's moves, and then the forced moves that follow.
func (g *generator) play() *children {
	c := &children{opposite: asm.K(), moves: asm.ZMM(), playable: asm.ZMM()}
	asm.Comment("Make each move.")
	c.move = and(broadcast(g.child("moves")), g.constant("column"))
	c.active = meets(c.move, c.move)
	c.mover, c.parentThreats = broadcast(g.child("other")), broadcast(g.child("threats"))
	parentMover := broadcast(g.child("mover"))
	c.other, c.before = or(parentMover, c.move), or(parentMover, c.mover)
	c.empty = logic(^(x|y)&z, c.other, c.mover, g.constant("all"))
	c.made = completing(c.other, c.empty)
	c.own, c.threats = clone(c.parentThreats), clone(c.made)
	asm.KXNORB(c.active, c.active, c.opposite)
	forced := asm.K()
	g.findMoves(c, forced)
	c.firstPlayable = clone(c.playable)
	jumpIfNone(forced, "settled")

	asm.Label("force")
	stones := or(c.mover, c.moves)
	asm.VMOVDQU64(c.other, forced, c.mover)
	asm.VMOVDQU64(stones, forced, c.other)
	asm.VPANDNQ(c.empty, c.moves, forced, c.empty)
	asm.VMOVDQU64(c.threats, forced, c.own)
	asm.VMOVDQU64(completing(stones, c.empty), forced, c.threats)
	asm.KXORB(forced, c.opposite, c.opposite)
	g.findMoves(c, forced)
	jumpIfAny(forced, "force")

	asm.Label("settled")
	c.own, c.empties = and(c.own, c.empty), count(c.empty)
	return c
}

// findMoves sets the playable cells and the safe moves, and the lanes that have exactly one.
func (g *generator) findMoves(c *children, forced mask) {
	asm.VMOVDQU64(g.lowest(c.empty), c.playable)
	urgent := and(c.playable, c.threats)
	candidates := choose(meets(c.playable, c.threats), urgent, c.playable)
	defensible := atLeast(clone(g.constant("one")), count(urgent))
	asm.VPANDNQ_Z(candidates, shr(c.threats, 1), defensible, c.moves)
	asm.VPCMPEQQ(g.constant("one"), count(c.moves), c.active, forced)
}

// bound returns the least and the most that each child scores, from the side of the parent's mover.
func (g *generator) bound(c *children) (least, most vec) {
	asm.Comment("Bound each child by the rules.")
	half := shr(c.empties, 1)
	least, most = sub(clone(g.constant("one")), half), shr(sub(c.empties, g.constant("one")), 1)
	g.stall(c, most)
	g.followUp(c, most)
	lost := misses(c.moves, c.moves)
	asm.VPSUBQ(half, g.zero, lost, least)
	asm.VPSUBQ(half, g.zero, lost, most)
	return g.forParent(c, least, most)
}

func (g *generator) forParent(c *children, least, most vec) (parentLeast, parentMost vec) {
	parentLeast, parentMost = clone(least), clone(most)
	asm.VPSUBQ(most, g.zero, c.opposite, parentLeast)
	asm.VPSUBQ(least, g.zero, c.opposite, parentMost)
	return parentLeast, parentMost
}

// followUp lowers most where the rule holds, and counts the loopholes.
func (g *generator) followUp(c *children, most vec) {
	odd := logic(x&y&^z, g.negateColumns(c.threats), c.threats, g.constant("even"))
	uneven := meets(add(count(odd), c.empties), g.constant("one"))
	hopeless := misses(odd, odd, uneven)
	asm.VPANDQ(sub(odd, g.constant("one")), odd, uneven, odd)
	claimed := logic((x^z)&y, g.wholeColumns(odd), without(c.empty, c.playable), g.constant("even"))

	shunned := g.upwards(shr(and(c.threats, claimed), 1))
	reach := logic(x&^(y&z), logic((x|y)&^z, c.mover, c.empty, claimed), shunned, shl(shunned, 1))
	open := or(withLines(lines(reach, up), reach, sideways[0]), withLines(lines(reach, sideways[1]), reach, sideways[2]))
	applies := except(c.active, hopeless)
	c.loopholes = only(applies, count(open))

	theirs := or(c.other, claimed)
	level := lines(theirs, across)
	anyLine := withLines(level, theirs, sideways[0], sideways[2])
	win := binary(asm.VPMINUQ, anyLine, g.constant("one"))
	win = choose(meets(level, g.constant("under2")), g.constant("two"), win)
	win = choose(meets(level, g.constant("under4")), g.constant("three"), win)
	win = binary(asm.VPMAXSQ, win, shr(count(shunned), 1))
	asm.VPMINSQ(sub(g.zero, win), most, misses(open, open, applies), most)
}

// stall lowers most where the rule holds.
func (g *generator) stall(c *children, most vec) {
	first, even := g.lowest(c.own), clone(g.constant("even"))
	guarded := logic(x&z|y&^z, g.negateColumns(and(first, even)), g.negateColumns(without(first, even)), even)
	unreached := g.upwards(shl(and(c.own, c.threats), 1))
	reach := without(logic((x|y)&^z, c.mover, c.empty, unreached), guarded)

	stacked := logic(x&y&z, shr(c.mover, 1), c.mover, shr(first, 4))
	upright := logic(x&y&z, stacked, shr(reach, 2), shr(reach, 3))
	open := withLines(upright, reach, sideways[:]...)

	avoided := count(and(g.negateColumns(shr(first, 1)), g.constant("all")))
	free := misses(sub(c.empties, avoided), g.constant("one"), equal(count(first), g.constant("one")))
	asm.VPMINSQ(choose(free, g.zero, shr(avoided, 1)), most, misses(open, open), most)
}

func (g *generator) hash(c *children) vec {
	key := or(add(or(c.mover, c.other), g.constant("bottom")), c.mover)
	key = binary(asm.VPMINUQ, key, binary(asm.VPSHUFB, key, g.constant("mirror")))
	return binary(asm.VPMULLQ, key, g.constant("scramble"))
}

func (g *generator) rank(c *children) vec {
	asm.Comment("Rank the children.")
	weigh := func(number vec, weight string) vec { return times(number, g.constant(weight)) }

	useful := without(c.made, shl(c.parentThreats, 1))
	rank := add(weigh(count(and(c.before, g.constant("column"))), "rankHeight"), g.constant("rankColumn"))
	rank = add(rank, weigh(count(useful), "rankThreat"))
	rank = add(rank, weigh(count(and(useful, shl(c.firstPlayable, 1))), "rankNearThreat"))
	asm.VPSUBQ(add(weigh(count(c.moves), "rankReply"), weigh(c.loopholes, "rankLoophole")), rank, c.opposite, rank)

	stones := choose(c.opposite, c.other, c.mover)
	stacks := logic(x&y&z, shl(stones, 1), shl(stones, 2), and(c.playable, g.constant("under1")))
	rank = add(rank, weigh(count(stacks), "rankStack"))

	room, pairs := or(stones, c.empty), g.zero
	for _, step := range sideways {
		both, either := and(stones, shr(stones, step)), or(stones, shr(stones, step))
		twice := logic(x&y|z, shr(either, 2*step), either, or(both, shr(both, 2*step)))
		first, second := halves(room, step)
		pairs = add(pairs, count(logic(x&y&z, twice, first, second)))
	}
	return add(rank, weigh(pairs, "rankPair"))
}
