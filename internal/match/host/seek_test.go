package host

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/match"
	"github.com/parlor/parlor/internal/match/matchtest"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

func TestWaitingSeekersAreBroughtTogetherOnceByTwoReplicas(t *testing.T) {
	const seekers = 40
	storetest.Each(t, func(t *testing.T, location store.Location) {
		ratings := map[string]*playersv1.Rating{}
		for i := range seekers {
			ratings[auth.PlayerID("site", fmt.Sprint(i))] = &playersv1.Rating{Rating: int32(10_000 * i)} // too far apart to meet at once
		}
		replicas := []toy{open(t, location, matchtest.Rules{}, nil), open(t, location, matchtest.Rules{}, nil)}
		for _, h := range replicas {
			h.config.Rating = func(_ context.Context, player string) (*playersv1.Rating, error) { return ratings[player], nil }
		}
		h, ids := replicas[0], make([]string, seekers)
		options := &matchv1.MatchOptions{
			Seats: []*matchv1.SeatRequest{match.Me(), match.Anyone()}, WaitLimit: durationpb.New(24 * time.Hour), TurnLimit: durationpb.New(24 * time.Hour),
		}
		var creating sync.WaitGroup
		for i := range seekers {
			creating.Go(func() {
				view, err := replicas[i%2].Create(h.as(fmt.Sprint(i)), &matchtest.Create{Match: options})
				assert.NoError(t, err)
				ids[i] = view.ID
			})
		}
		creating.Wait()
		require.Equal(t, seekers, h.count("seeks"))

		for _, h := range replicas {
			h.ahead.Store(int64(3 * time.Hour))
			h.running()
		}
		h.await("everybody to be paired", func() bool { return h.count("seeks") == 0 })
		players := map[string]int{}
		for i, id := range ids {
			view := must(h.Get(h.as(fmt.Sprint(i)), id))(t)
			if paired := view.GetPairedGameId(); paired != "" {
				view = must(h.Get(h.as(fmt.Sprint(i)), paired))(t)
			}
			assert.NotNil(t, view.TurnSeat)
			assert.Len(t, view.GetYourSeats(), 1)
			players[view.ID]++
		}
		assert.Len(t, players, seekers/2)
	})
}
