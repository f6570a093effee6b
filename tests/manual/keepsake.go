package manual

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/parlor/parlor/client"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// A Keepsake is a new guest's finished daily puzzle. Finding it again after an operator's steps shows that
// the keys, a game's data and players' data have all come through.
type Keepsake struct {
	t     testing.TB
	guest context.Context
	game  *mastermindv1.Game
}

// LeaveKeepsake plays on a server, and waits until the result has been counted.
func LeaveKeepsake(t testing.TB, server grpc.ClientConnInterface) Keepsake {
	t.Helper()
	created, err := playersv1.NewPlayersServiceClient(server).CreateGuest(t.Context(), &playersv1.CreateGuestRequest{})
	require.NoError(t, err)
	guest, games := client.AsBearer(t.Context(), created.GetToken()), mastermindv1.NewMastermindServiceClient(server)
	begun, err := games.CreateGame(guest, &mastermindv1.CreateGameRequest{Daily: "today"})
	require.NoError(t, err)
	ended, err := games.ResignGame(guest, &mastermindv1.ResignGameRequest{Id: begun.GetGame().GetId()})
	require.NoError(t, err)
	keepsake := Keepsake{t, guest, ended.GetGame()}
	keepsake.FindOn(server)
	return keepsake
}

// FindOn requires a server to take the guest's token, and to have the game and its result. It gives the
// server time to reach its database.
func (k Keepsake) FindOn(server grpc.ClientConnInterface) {
	k.t.Helper()
	require.EventuallyWithT(k.t, func(c *assert.CollectT) {
		kept, err := k.Fetch(server)
		require.NoError(c, err)
		assert.True(c, proto.Equal(k.game, kept), "%v has become %v", k.game, kept)
		history, err := playersv1.NewPlayersServiceClient(server).ListHistory(k.guest, &playersv1.ListHistoryRequest{Id: "me"})
		require.NoError(c, err)
		assert.Len(c, history.GetEntries(), 1)
	}, 2*time.Minute, 50*time.Millisecond)
}

// Fetch asks a server for the game, as the guest.
func (k Keepsake) Fetch(server grpc.ClientConnInterface) (*mastermindv1.Game, error) {
	reply, err := mastermindv1.NewMastermindServiceClient(server).GetGame(k.guest, &mastermindv1.GetGameRequest{Id: k.game.GetId()})
	return reply.GetGame(), err
}
