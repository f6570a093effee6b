package book

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/engine/connect4"
)

// children tells positions apart by their keys, and so is a check on the index that owes it nothing.
func TestEachPositionSharesItsSlotWithItsMirrorImageAlone(t *testing.T) {
	for size, stones := range map[connect4.Size]int{connect4.Standard: 7, {Columns: 4, Rows: 4}: 12, {Columns: 5, Rows: 4}: 9, {Columns: 6, Rows: 5}: 6} {
		x := newIndex(size, stones)
		taken, count := make([]bool, x.slots), 0
		for layer := []connect4.Position{connect4.Empty(size)}; layer[0].Stones() <= stones; layer = children(layer...) {
			for _, position := range layer {
				slot := x.slot(keyOf(position))
				if taken[slot] || slot != x.slot(keyOf(position.Mirror())) {
					t.Fatalf("%s on %v has the slot %d", Name(position), size, slot)
				}
				taken[slot] = true
				count++
			}
		}
		for range x.positions(stones) {
			count--
		}
		require.Zero(t, count, "the walk of %v meets each position once", size)
	}
}

func TestLayersHaveThePublishedNumbersOfPositions(t *testing.T) {
	counts := make([]int, 7)
	for position := range newIndex(connect4.Standard, 6).positions(6) {
		if counts[position.Stones()]++; position.Mirror() != position {
			counts[position.Stones()]++
		}
	}
	assert.Equal(t, []int{1, 7, 49, 238, 1120, 4263, 16422}, counts)
}
