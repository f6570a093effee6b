package lookahead

import "math/bits"

const maxTableBits = 17 // 2 MiB

// entry is what a search to some depth found out about a node.
type entry struct {
	hash            uint64
	lowest, highest int16
	depth, column   int8
}

// table belongs to one search, so that the search's result depends on nothing that ran before it.
type table struct {
	entries []entry
	shift   int
}

// newTable sizes a table for a search of so many nodes, of which about one in four is stored.
func newTable(nodes int) table {
	width := min(bits.Len(uint(nodes/4)), maxTableBits)
	return table{entries: make([]entry, 1<<width), shift: 64 - width}
}

// slot returns the place for a node, and the hash that the entry there has if it is the node's.
func (t *table) slot(n *node) (*entry, uint64) {
	const lowOdd, highOdd = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f
	key := n.mover.Add(n.occupied) // unique: in each column the sum fixes both height and colours
	high := key.Hi * highOdd
	hash := (key.Lo + 1 + (high ^ high>>32)) * lowOdd
	return &t.entries[hash>>t.shift], hash
}
