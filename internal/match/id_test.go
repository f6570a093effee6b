package match

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestTwoIDsWithOneNumberNeverShareAGame(t *testing.T) {
	const first, second = "01a00000-0000-7000-8000-000000000001", "01a00000-0000-7000-8000-000000000002"
	require.Equal(t, numberOf(first), numberOf(second))
	storetest.Each(t, func(t *testing.T, location store.Location) {
		h, err := Open[CreateRequest, string, any](t.Context(), matchv1.GameKind_GAME_KIND_MEMORY, nil, Config{Store: location})
		require.NoError(t, err)
		defer h.Close()
		create := func(id, player string) error {
			match := Match{ID: id, Seats: []Seat{{Player: player}}}
			return h.save(t.Context(), &record[string]{Game: &Game[string]{Match: match, Board: player}})
		}

		require.NoError(t, create(first, "early"))
		require.ErrorIs(t, create(second, "late"), store.ErrRaced)

		kept, err := h.load(t.Context(), first)
		require.NoError(t, err)
		assert.Equal(t, "early", kept.Board)
		_, err = h.load(t.Context(), second)
		assert.Equal(t, "GAME_NOT_FOUND", refusal.Reason(err))
		listed, err := h.page(t.Context(), selection{audience: playerAudience("", "late")}, "", 1)
		require.NoError(t, err)
		assert.Empty(t, listed)
	})
}

func TestNumbersSortAsIDsWereDrawn(t *testing.T) {
	last := int64(0)
	for range 10_000 {
		number := numberOf(newID())
		require.Greater(t, number, last)
		last = number
	}
}
