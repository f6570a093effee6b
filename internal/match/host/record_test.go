package host

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/gamestore"
	"github.com/parlor/parlor/internal/match/matchtest"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

func TestTwoIDsWithOneNumberNeverShareAGame(t *testing.T) {
	const first, second = "01a00000-0000-7000-8000-000000000001", "01a00000-0000-7000-8000-000000000002"
	storetest.Each(t, func(t *testing.T, location store.Location) {
		games := open(t, location, matchtest.Rules{}, nil).games
		create := func(id, player string) error {
			m := match.Match{ID: id, Seats: []match.Seat{{Player: player}}}
			return games.save(t.Context(), &record[*matchtest.Board]{Game: &match.Game[*matchtest.Board]{Match: m, Board: &matchtest.Board{}}})
		}

		require.NoError(t, create(first, "early"))
		require.ErrorIs(t, create(second, "late"), store.ErrRaced)

		kept, err := games.load(t.Context(), first, nil)
		require.NoError(t, err)
		assert.Equal(t, "early", kept.Seats[0].Player)
		_, err = games.load(t.Context(), second, nil)
		assert.Equal(t, "GAME_NOT_FOUND", refusal.Reason(err))
		listed, err := games.Page(t.Context(), gamestore.Selection{Audience: playerAudience("", "late")}, "", 1)
		require.NoError(t, err)
		assert.Empty(t, listed)
	})
}

func TestAPurgeLeavesNoReceiptAndTakesNoOtherGames(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		h := open(t, location, matchtest.Rules{}, nil).running()
		h.add(h.create(nil), 1)
		id := h.create(against("bob"))
		h.add(id, 2)
		must(h.Move(h.as("bob"), &matchtest.Write{Id: id, RequestId: "bob's"}, matchtest.Add(1)))(t)
		h.add(id, 2)
		require.Equal(t, 6, h.count("receipts"))

		h.ahead.Store(int64(2 * time.Hour))
		h.await("the purge, with no players service to wait for", func() bool { return h.count("games") == 1 })
		for _, table := range []string{"receipts", "listings"} {
			assert.Zero(t, h.count(table+" WHERE game NOT IN (SELECT number FROM games)"), table)
		}
		assert.Equal(t, 2, h.count("receipts"))
		assert.Zero(t, h.count("deliveries"))
	})
}

func TestLostRacesAreRetriedEverMoreSlowlyUntilTheCallEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		tries := 0
		err := untilStored(ctx, func() error { tries++; return store.ErrRaced })
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		assert.InDelta(t, 50, tries, 35)
	})
}

func TestADamagedGameIsSetAside(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		h := open(t, location, matchtest.Rules{}, nil)
		oldest, alone, shared, newest := h.create(against("bob")), h.create(nil), h.create(against("bob")), h.create(nil)
		h.exec("UPDATE games SET data = $1, due_at = 0 WHERE id IN ($2, $3)", []byte(`{"id": `), alone, shared)
		h.games.recent.InvalidateAll()

		var listed []string
		for token, first := "", true; first || token != ""; first = false {
			views, next, err := h.List(h.as("ann"), &memoryv1.ListGamesRequest{PageSize: 1, PageToken: token})
			require.NoError(t, err)
			for _, view := range views {
				listed = append(listed, view.ID)
			}
			token = next
		}
		assert.Equal(t, []string{newest, oldest}, listed)
		assert.NoError(t, testutil.GatherAndCompare(h.metrics, strings.NewReader(`
			# HELP parlor_damaged_games_total Reads of a stored game that found it damaged.
			# TYPE parlor_damaged_games_total counter
			parlor_damaged_games_total{game="memory"} 2
		`), "parlor_damaged_games_total"))

		h.running()
		soon := strconv.FormatInt(time.Now().Add(30*time.Minute).UnixMicro(), 10)
		h.await("its due work to be put off", func() bool { return h.count("games WHERE due_at < "+soon) == 0 })

		ann := auth.PlayerID("site", "ann")
		require.NoError(t, h.games.erasePlayer(t.Context(), "site", ann, time.Now()))
		assert.Zero(t, h.count("listings WHERE audience LIKE '%"+ann+"'"))
		assert.True(t, must(h.Get(h.as("bob"), oldest))(t).Seats[0].GetDeleted())
		assert.Zero(t, h.count("games WHERE id = '"+alone+"'"), "it was Ann's alone")
		assert.Equal(t, 1, h.count("games WHERE id = '"+shared+"'"), "Bob's game may yet be mended")
	})
}
