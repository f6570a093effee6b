package playersdev

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/cmd/parlor-dev/internal/timing"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// measure makes each call for another random player, whose own rank is part of every reply.
func measure(cmd *cobra.Command, service playersv1.PlayersServiceClient, players field, calls int) error {
	random := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct {
		name    string
		request *playersv1.GetLeaderboardRequest
	}{
		{"day\ttop 50", &playersv1.GetLeaderboardRequest{Kind: kind, Day: day}},
		{"day\t50 around me", &playersv1.GetLeaderboardRequest{Kind: kind, Day: day, AroundMe: true}},
		{"all time\ttop 50", &playersv1.GetLeaderboardRequest{Kind: kind, AllTime: true}},
		{"all time\t50 around me", &playersv1.GetLeaderboardRequest{Kind: kind, AllTime: true, AroundMe: true}},
	} {
		keys := players.sortedKeys(c.request.GetAllTime())
		var times timing.Samples
		for range calls {
			ctx, start := client.AsPlayer(cmd.Context(), players[random.IntN(len(players))].user), time.Now()
			reply, err := service.GetLeaderboard(ctx, c.request)
			times = append(times, time.Since(start))
			if err == nil {
				err = players.check(reply, keys)
			}
			if err != nil {
				return err
			}
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\n", c.name, times)
	}
	return nil
}

func (f field) check(reply *playersv1.GetLeaderboardResponse, keys []int64) error {
	if int(reply.GetTotalSize()) != len(f) {
		return fmt.Errorf("the board has %d results, not %d: use an empty folder or database", reply.GetTotalSize(), len(f))
	}
	for _, entry := range append(reply.GetEntries(), reply.GetMe()) {
		number, err := strconv.Atoi(entry.GetPlayer().GetUser())
		if err != nil {
			return fmt.Errorf("an entry has no player: %w", err)
		}
		if better, _ := slices.BinarySearch(keys, f[number].key(reply.GetDay() == "")); int(entry.GetRank()) != better+1 {
			return fmt.Errorf("player %d has the rank %d, not %d", number, entry.GetRank(), better+1)
		}
	}
	return nil
}
