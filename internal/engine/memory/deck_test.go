package memory

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/chance"
	"github.com/parlor/parlor/internal/refusal"
)

func everySize() []Size {
	var sizes []Size
	for rows := MinSide; rows <= MaxSide; rows++ {
		for columns := MinSide; columns <= MaxSide; columns++ {
			if rows%2 == 0 || columns%2 == 0 {
				sizes = append(sizes, Size{rows, columns})
			}
		}
	}
	return sizes
}

func TestBadSizesAreRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct {
		size            Size
		reason, message string
	}{
		{Size{1, 6}, "SIZE_OUT_OF_RANGE", "rows must be from 2 to 12, not 1"},
		{Size{-2, -2}, "SIZE_OUT_OF_RANGE", "rows must be from 2 to 12, not -2"},
		{Size{6, 13}, "SIZE_OUT_OF_RANGE", "columns must be from 2 to 12, not 13"},
		{Size{3, 5}, "ODD_CARD_COUNT", "15 cards"},
	} {
		err := c.size.Validate()
		assert.Equal(t, c.reason, refusal.Reason(err))
		assert.ErrorContains(t, err, c.message)
	}
}

func TestEveryEvenGridDealsEachValueTwice(t *testing.T) {
	for _, size := range everySize() {
		require.NoError(t, size.Validate())
		var want Deck
		for value := 1; value <= size.Pairs(); value++ {
			want = append(want, value, value)
		}
		assert.ElementsMatch(t, want, Deal(size, chance.FromInt(1).Rand()))
	}
}

func TestSeededDealsAreFrozen(t *testing.T) {
	assert.Equal(t, Deck{5, 1, 7, 8, 6, 1, 8, 2, 4, 6, 5, 7, 3, 3, 4, 2}, Deal(Size{4, 4}, chance.FromInt(0).Rand()))
	assert.Equal(t, Deck{
		4, 10, 3, 6, 5, 3, 17, 9, 12, 8, 6, 7, 14, 11, 9, 2, 14, 18,
		15, 4, 2, 16, 17, 8, 7, 13, 11, 16, 1, 12, 1, 18, 13, 15, 5, 10,
	}, Deal(Size{6, 6}, chance.FromInt(42).Rand()))
}
