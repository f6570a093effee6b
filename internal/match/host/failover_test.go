package host

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/parlor/parlor/internal/match/matchtest"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	memoryv1 "github.com/parlor/parlor/proto/parlor/memory/v1"
)

// standby returns a function that takes a game's row back to what it is now, as a failover to a
// standby that received nothing further would.
func (h toy) standby(id string) (failOver func()) {
	var revision, updated int64
	var data []byte
	require.NoError(h.t, h.games.DB.QueryRow(h.t.Context(), "SELECT revision, updated_at, data FROM games WHERE id = $1", id).Scan(&revision, &updated, &data))
	return func() {
		h.exec("UPDATE games SET revision = $1, updated_at = $2, data = $3 WHERE id = $4", revision, updated, data, id)
	}
}

func TestAReplicaThatRemembersALostMoveOverwritesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location store.Location) {
		a, b := open(t, location, matchtest.Rules{}, nil), open(t, location, matchtest.Rules{}, nil)
		id := a.create(nil)
		a.add(id, 1)
		failOver := a.standby(id)
		a.add(id, 1)
		failOver()
		require.Equal(t, 3, b.add(id, 2).Count)
		assert.Equal(t, 4, a.add(id, 1).Count)
	})
}

// headerless stands in for gRPC's stream, to which WatchAll sends an empty header.
type headerless struct{ grpc.ServerTransportStream }

func (headerless) SendHeader(metadata.MD) error { return nil }

func TestWatchersOfAGameThatWentBackAreTold(t *testing.T) {
	for name, afterwards := range map[string]func(other toy, id string){
		"to a lower version":                 func(toy, string) {},
		"and came to the same version again": func(other toy, id string) { other.add(id, 2) },
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, location store.Location) {
				h, other := open(t, location, matchtest.Rules{}, nil), open(t, location, matchtest.Rules{}, nil)
				id := h.create(nil)
				failOver := h.standby(id)
				h.add(id, 1)
				h.ahead.Store(int64(10 * time.Minute)) // long after the feed's time to resume from

				seen, ended := make(chan int32, 4), make(chan error, 2)
				see := func(view matchtest.View) error { seen <- view.Version; return nil }
				ctx, cancel := context.WithTimeout(grpc.NewContextWithServerTransportStream(h.as("ann"), headerless{}), patience)
				defer cancel()
				go func() { ended <- h.Watch(ctx, id, see) }()
				go func() {
					ended <- h.WatchAll(ctx, &memoryv1.WatchGamesRequest{}, func(view matchtest.View, _ *timestamppb.Timestamp) error { return see(view) }, nil)
				}()
				require.Equal(t, []int32{2, 2}, []int32{<-seen, <-seen})

				failOver()
				afterwards(other, id)
				h.games.hub.missed() // as when the connection for notices is made anew
				assert.Equal(t, []string{"GAME_WENT_BACK", "GAME_WENT_BACK"}, []string{refusal.Reason(<-ended), refusal.Reason(<-ended)})
			})
		})
	}
}
