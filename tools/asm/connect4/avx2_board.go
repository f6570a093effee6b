package main

import "github.com/mmcloughlin/avo/operand"

// batchLanes is the number of moves in a batch.
const batchLanes = 4

// batch is four of a node's moves, from the left, and the children that they lead to. Most nodes
// have no more than four, so lanes go to moves and not to columns.
type batch struct {
	*generator
	first int // the number of moves in earlier batches
}

// kept addresses the batch's lanes of a field that the node's frame keeps for each child.
func (b batch) kept(name string) operand.Mem { return b.next(name).Offset(8 * b.first) }

// noted addresses the batch's lanes of a field that is needed only while the node is examined.
func (b batch) noted(name string) operand.Mem {
	return b.state("notes+notes_" + name).Offset(8 * b.first)
}

func (b batch) label(name string) string {
	if b.first == 0 {
		return name + "First"
	}
	return name + "Second"
}

func (b batch) ref(name string) operand.LabelRef { return operand.LabelRef(b.label(name)) }

// above returns, in each column, the lowest of the given cells and every bit above it, even off the board.
func (b batch) above(cells vec) vec { return or(b.negateColumns(cells), cells) }

func orLines(found, cells vec, steps ...int) vec {
	for _, step := range steps {
		found = or(found, lines(cells, step))
	}
	return found
}

// threatsOf returns the empty cells that make a line with three of the stones.
func threatsOf(stones, empty vec) vec {
	found := and(and(shl(stones, 1), shl(stones, 2)), shl(stones, 3))
	for _, step := range sideways {
		before, after := shl(stones, step), shr(stones, step)
		found = or(found, and(and(before, shl(stones, 2*step)), or(after, shl(stones, 3*step))))
		found = or(found, and(and(after, shr(stones, 2*step)), or(before, shr(stones, 3*step))))
	}
	return and(found, empty)
}

// safeMoves returns the moves that do not lose at once, and whether there is exactly one.
func (b batch) safeMoves(playable, threats vec) (moves, forced vec) {
	urgent := and(playable, threats)
	candidates := or(urgent, and(playable, b.isZero(urgent)))
	moves = and(without(candidates, shr(threats, 1)), b.isZero(b.allButLowest(urgent)))
	return moves, without(b.isZero(b.allButLowest(moves)), b.isZero(moves))
}

// settled is the children after their forced moves. The rest of their fields are in memory.
type settled struct {
	mover, threats, empty vec
	own                   vec // the mover's threats
}

// play makes the lowest four of the given moves, and then the forced moves that follow.
func (b batch) play(choices operand.Mem) settled {
	asm.Comment("Give each lane a move. A lane that gets none has no empty cell, and so is never forced.")
	move := broadcast(choices)
	for step := range batchLanes - 1 {
		move = and(move, sub(move, b.constant("laterLanes").Offset(8*(batchLanes-2-step))))
	}
	idle := b.isZero(move)
	move = and(move, b.negated(move))
	store(move, b.noted("move"))
	store(idle, b.noted("idle"))

	mover, other := broadcast(b.child("other")), or(move, broadcast(b.child("mover")))
	empty := without(b.constant("all"), or(or(mover, idle), other))
	own, threats := broadcast(b.child("threats")), threatsOf(other, empty)
	playable := b.lowest(empty)
	useful := without(threats, shl(own, 1))
	store(useful, b.noted("useful"))
	store(and(useful, shl(playable, 1)), b.noted("near"))
	empties, opposite := sub(broadcast(b.child("empties")), b.constant("one")), same(b.zero, b.zero)
	moves, forced := b.safeMoves(playable, threats)
	laneBits(forced)
	asm.JZ(b.ref("settled"))

	asm.Label(b.label("force"))
	move = and(moves, forced)
	swap := and(xor(mover, other), forced)
	asm.VPXOR(swap, mover, mover)
	asm.VPXOR(xor(swap, move), other, other)
	asm.VPXOR(move, empty, empty)
	asm.VPBLENDVB(forced, threats, own, own)
	asm.VPADDQ(forced, empties, empties)
	asm.VPXOR(forced, opposite, opposite)
	asm.VMOVDQU(threatsOf(other, empty), threats)
	nextMoves, stillForced := b.safeMoves(b.lowest(empty), threats)
	asm.VMOVDQU(nextMoves, moves)
	asm.VMOVDQU(stillForced, forced)
	laneBits(forced)
	asm.JNZ(b.ref("force"))

	asm.Label(b.label("settled"))
	store(mover, b.kept("mover"))
	store(other, b.kept("other"))
	store(threats, b.kept("threats"))
	store(moves, b.kept("moves"))
	store(empties, b.kept("empties"))
	store(opposite, b.noted("opposite"))
	return settled{mover: mover, threats: threats, empty: empty, own: and(own, empty)}
}

// bound returns the least and the most that each child scores, from the side of the parent's mover.
// An idle lane scores far below any target.
func (b batch) bound(c settled) (least, most vec) {
	asm.Comment("Bound each child by the rules.")
	most = b.followUp(c, b.stall(c, shr(sub(clone(b.kept("empties")), b.constant("one")), 1)))
	lost, loss := b.isZero(clone(b.kept("moves"))), b.negated(shr(clone(b.kept("empties")), 1))
	least, most = b.forParent(add(loss, without(b.constant("one"), lost)), pick(lost, loss, most))
	idle := clone(b.noted("idle"))
	return pick(idle, b.constant("worst"), least), pick(idle, b.constant("worst"), most)
}

func (b batch) forParent(least, most vec) (parentLeast, parentMost vec) {
	opposite := clone(b.noted("opposite"))
	return pick(opposite, b.negated(most), least), pick(opposite, b.negated(least), most)
}

// followUp returns most, lowered where the rule holds, and notes the loopholes.
func (b batch) followUp(c settled, most vec) vec {
	odd := without(b.lowest(c.threats), clone(b.constant("even")))
	uneven := and(add(b.countColumns(odd), b.kept("empties")), b.constant("one"))
	hopeless := and(b.isZero(odd), b.negated(uneven))
	odd = and(odd, sub(odd, uneven))
	claimed := and(xor(b.wholeColumns(odd), b.constant("even")), without(c.empty, b.negateColumns(c.empty)))

	shunned := and(b.above(shr(and(c.threats, claimed), 1)), b.constant("all"))
	reach := without(without(or(c.mover, c.empty), claimed), and(shunned, shl(shunned, 1)))
	open := orLines(lines(reach, up), reach, sideways[:]...)
	store(without(open, hopeless), b.noted("loopholes"))
	holds := b.isZero(or(open, hopeless))

	// Each of the three tests that fails adds -1, and each implies the one before it.
	theirs := or(claimed, b.kept("other"))
	level := lines(theirs, across)
	win := add(b.isZero(orLines(level, theirs, sideways[0], sideways[2])), b.constant("three"))
	win = add(win, add(b.isZero(and(level, b.constant("under2"))), b.isZero(and(level, b.constant("under4")))))
	win = higher(win, shr(b.countCells(shunned), 1))
	return pick(holds, lesser(most, b.negated(win)), most)
}

// stall returns most, lowered where the rule holds.
func (b batch) stall(c settled, most vec) vec {
	first, even := b.lowest(c.own), clone(b.constant("even"))
	guarded := or(and(b.negateColumns(and(first, even)), even), without(b.negateColumns(without(first, even)), even))
	unreached := b.above(shl(and(c.own, c.threats), 1))
	reach := without(or(c.mover, c.empty), or(guarded, unreached))

	stacked := and(and(shr(c.mover, 1), c.mover), shr(first, 4))
	upright := and(stacked, and(shr(reach, 2), shr(reach, 3)))
	holds := b.isZero(orLines(upright, reach, sideways[:]...))

	avoided := b.countCells(and(b.negateColumns(shr(first, 1)), b.constant("all")))
	free := b.isZero(or(b.allButLowest(first), and(add(avoided, b.kept("empties")), b.constant("one"))))
	return pick(holds, lesser(most, without(shr(avoided, 1), free)), most)
}

func (b batch) hash() vec {
	mover := clone(b.kept("mover"))
	key := or(add(or(mover, b.kept("other")), b.constant("bottom")), mover)
	mirrored := binary(asm.VPSHUFB, key, b.constant("mirror"))
	// AVX2 compares only signed numbers, and flipping the sign bits makes that an unsigned comparison.
	key = pick(exceeds(xor(key, b.constant("signBit")), xor(mirrored, b.constant("signBit"))), mirrored, key)
	return product(key, b.constant("scramble"), b.constant("scrambleHigh"))
}

func (b batch) rank() vec {
	asm.Comment("Rank the children.")
	weigh := func(number vec, weight string) vec { return times(number, b.constant(weight)) }

	move := clone(b.noted("move"))
	foot := binary(asm.VPMINUB, move, b.constant("bottom"))
	rank := sub(clone(b.constant("rankBase")), b.sumBytes(and(b.negateColumns(foot), b.constant("offCentre"))))
	rank = add(rank, weigh(b.countCells(sub(move, foot)), "rankHeight"))
	rank = add(rank, weigh(b.countCells(clone(b.noted("useful"))), "rankThreat"))
	rank = add(rank, weigh(b.countColumns(clone(b.noted("near"))), "rankNearThreat"))

	opposite := clone(b.noted("opposite"))
	replies := weigh(b.countColumns(clone(b.kept("moves"))), "rankReply")
	rank = sub(rank, and(opposite, add(replies, weigh(b.countCells(clone(b.noted("loopholes"))), "rankLoophole"))))

	mover := clone(b.kept("mover"))
	stones, empty := pick(opposite, b.kept("other"), mover), without(b.constant("all"), or(mover, b.kept("other")))
	stacks := and(and(shl(stones, 1), shl(stones, 2)), and(b.lowest(empty), b.constant("under1")))
	rank = add(rank, weigh(b.countColumns(stacks), "rankStack"))

	room, pairs := or(stones, empty), b.zero
	for _, step := range sideways {
		both, either := and(stones, shr(stones, step)), or(stones, shr(stones, step))
		twice := or(and(either, shr(either, 2*step)), or(both, shr(both, 2*step)))
		pairs = add(pairs, b.countByColumn(and(twice, lines(room, step))))
	}
	return add(rank, weigh(b.sumBytes(pairs), "rankPair"))
}
