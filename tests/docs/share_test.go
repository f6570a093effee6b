package docs

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/parlortest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	"github.com/parlor/parlor/tests/manual"
)

func TestADailyIsSharedAsTheManualShows(t *testing.T) {
	t.Parallel()
	var seconds atomic.Int64
	server := parlortest.Start(t, parlortest.WithClock(func() time.Time { return time.Date(2030, 6, 15, 12, 0, int(seconds.Load()), 0, time.UTC) }))
	games := mastermindv1.NewMastermindServiceClient(server.Dial(client.WithToken(server.BackendToken("site"))))
	// This seed deals the code 5023.
	_, err := games.SetDaily(t.Context(), &mastermindv1.SetDailyRequest{Date: "today", Settings: &mastermindv1.CreateGameRequest{Seed: new(int64(1))}})
	require.NoError(t, err)

	reader := client.AsPlayer(t.Context(), "reader")
	created, err := games.CreateGame(reader, &mastermindv1.CreateGameRequest{Daily: "today"})
	require.NoError(t, err)
	seconds.Store(41)
	var last *mastermindv1.GuessResponse
	for _, code := range [][]int32{{5, 1, 0, 1}, {5, 0, 1, 2}, {5, 0, 2, 3}} {
		last, err = games.Guess(reader, &mastermindv1.GuessRequest{Id: created.GetGame().GetId(), Code: code})
		require.NoError(t, err)
	}
	assert.Equal(t, manual.Example(t, "docs/players.md", "Parlor Mastermind"), last.GetGame().GetMatch().GetOutcome().GetShareText()+"\n")
}
