package lookahead

import "github.com/parlor/parlor/internal/engine/connect4"

type option struct {
	child           node
	column, promise int
}

// options are a node's moves, the most promising first.
type options struct {
	list  [connect4.MaxSide]option
	count int
}

// listOptions orders moves: the favourite column, then by the threats made, then from the centre.
func (b *board) listOptions(o *options, n *node, moves cells, favourite int) {
	for _, column := range b.centreFirst {
		stone := moves.And(b.columns[column])
		if stone.Empty() {
			continue
		}
		next := option{child: b.play(n, stone), column: column, promise: infinity}
		if column != favourite {
			next.promise = next.child.dangers.Count()
		}
		i := o.count
		for ; i > 0 && o.list[i-1].promise < next.promise; i-- {
			o.list[i] = o.list[i-1]
		}
		o.list[i] = next
		o.count++
	}
}
