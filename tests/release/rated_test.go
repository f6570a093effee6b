//go:build release

package release

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/catalog"
	"github.com/parlor/parlor/internal/gameclient"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	connect4v1 "github.com/parlor/parlor/proto/parlor/connect4/v1"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// releasedConnect4 starts the first release's game service on today's data, with today's other services.
func releasedConnect4(t *testing.T, today *systemtest.System) gameclient.Client {
	released := start(t, sourceAt(t, firstRelease).build("parlor-connect4"), "--grpc", "127.0.0.1:0",
		"--data", today.Settings.Data, "--database-url", today.Settings.DatabaseURL,
		"--players-address", today.GRPCAddress(), "--connect4-ai-address", today.GRPCAddress())
	return gameclient.Client{Game: catalog.Connect4, Conn: released.dial(t)}
}

func TestRatedGamesAndSeeksSurviveTheFirstReleasesWrites(t *testing.T) {
	t.Parallel()
	database := storetest.OwnServer(t, "fsync=off")
	sys := systemtest.Start(t, func(s *system.Settings) { s.DatabaseURL = database.URL("postgres") })
	today, released := gameclient.Client{Game: catalog.Connect4, Conn: sys.Conn}, releasedConnect4(t, sys)
	site := client.AsBearer(t.Context(), sys.BackendToken("site"))
	ann, bob := client.AsPlayer(site, "ann"), client.AsPlayer(site, "bob")
	must := func(view gameclient.View, err error) gameclient.View {
		t.Helper()
		require.NoError(t, err)
		return view
	}

	// The old replica seats Bob, ends the game, reports its result and makes the rematch.
	id := must(today.Create(ann, &connect4v1.CreateGameRequest{Match: &matchv1.MatchOptions{
		Seats: []*matchv1.SeatRequest{match.Me(), {Holder: &matchv1.SeatRequest_User{User: "bob"}}},
		Rated: true, WaitLimit: durationpb.New(time.Hour),
	}}, "")).GetId()
	must(gameclient.ViewOf(released.Call(bob, "JoinGame", nil, id, "")))
	assert.True(t, must(today.Get(ann, id)).GetMatch().GetRated())
	must(released.Resign(bob, id, ""))
	rematch := must(gameclient.ViewOf(released.Call(bob, "RematchGame", nil, id, ""))).GetId()
	assert.NotNil(t, must(today.Get(ann, rematch)).GetMatch().GetExpireTime())
	must(gameclient.ViewOf(released.Call(ann, "JoinGame", nil, rematch, "")))
	must(today.Resign(bob, rematch, ""))

	players := playersv1.NewPlayersServiceClient(sys.Conn)
	require.Eventually(t, func() bool {
		reply, _ := players.ListRatings(ann, &playersv1.ListRatingsRequest{Id: "me"})
		return len(reply.GetRatings()) == 1 && reply.GetRatings()[0].GetGameCount() == 2
	}, time.Minute, 20*time.Millisecond)
	history, err := players.ListHistory(ann, &playersv1.ListHistoryRequest{Id: "me"})
	require.NoError(t, err)
	for _, entry := range history.GetEntries() {
		assert.Equal(t, "7x6", entry.GetMode())
	}

	// It cancels a seek, and knows of no pool to take that out of.
	seek := &connect4v1.CreateGameRequest{Match: &matchv1.MatchOptions{Seats: []*matchv1.SeatRequest{match.Me(), match.Anyone()}}}
	must(released.Resign(ann, must(today.Create(ann, seek, "")).GetId(), ""))
	waiting := must(today.Create(bob, seek, ""))
	assert.Equal(t, matchv1.State_STATE_WAITING, waiting.GetState())
	assert.Equal(t, waiting.GetId(), must(today.Create(ann, seek, "")).GetId())
}
