package gamestore

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNumbersSortAsIDsWereDrawn(t *testing.T) {
	last := int64(0)
	for range 10_000 {
		number := numberOf(NewID())
		require.Greater(t, number, last)
		last = number
	}
}

func TestOnlyTheFirstHalfOfAnIDMakesItsNumber(t *testing.T) {
	require.Equal(t, numberOf("01a00000-0000-7000-8000-000000000001"), numberOf("01a00000-0000-7000-8000-000000000002"))
}
