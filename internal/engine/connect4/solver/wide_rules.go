package solver

// The rules of narrow_rules.go, which explains them, on wide boards.

func (b *wideBoard) followUp(n *wideNode, empty wideSet) int {
	odd := b.lowest(n.threats).AndNot(b.even)
	if (odd.Count()+n.empties)%2 == 1 {
		if odd.Empty() {
			return beyond
		}
		odd = odd.Xor(odd.Lowest())
	}
	claimed := b.even.Xor(b.wholeColumns(odd)).And(empty).AndNot(b.playable(n.mover.Or(n.other)))

	shunned := b.upwards(n.threats.And(claimed).Shr(1))
	reach := n.mover.Or(empty).AndNot(claimed).AndNot(shunned.And(shunned.Shl(1)))
	if n.loopholes = wideLines(reach, 1).Or(b.sidewaysLines(reach)).Count(); n.loopholes > 0 {
		return beyond
	}

	win, theirs := shunned.Count()/2, n.other.Or(claimed)
	switch level := wideLines(theirs, uint(b.size.Stride())); {
	case level.Meets(b.under[4]):
		win = max(win, 3)
	case level.Meets(b.under[2]):
		win = max(win, 2)
	case !b.sidewaysLines(theirs).Empty():
		win = max(win, 1)
	}
	return -win
}

func (b *wideBoard) stall(n *wideNode, empty, own wideSet) int {
	first := b.lowest(own)
	guarded := b.upwards(first.And(b.even)).And(b.even).Or(b.upwards(first.AndNot(b.even)).AndNot(b.even))
	unreached := b.upwards(own.And(n.threats).Shl(1))
	reach := n.mover.Or(empty).AndNot(guarded).AndNot(unreached)

	upright := n.mover.And(n.mover.Shr(1)).And(reach.Shr(2)).And(reach.Shr(3)).And(first.Shr(4))
	if !upright.Or(b.sidewaysLines(reach)).Empty() {
		return beyond
	}
	avoided := b.upwards(first.Shr(1)).Count()
	if first.Count() == 1 && (n.empties-avoided)%2 == 0 {
		return 0
	}
	return avoided / 2
}
