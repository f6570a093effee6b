package playersdev

import (
	"context"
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

// friends is the length of the list of users among whom a board is asked for.
const friends = 50

// A question is one sort of call. ask makes it, for the user if it is a player's call, and returns the check of its
// reply, which is not timed.
type question struct {
	name string
	ask  func(ctx context.Context, user string) (check func() error, err error)
}

// measure makes each call for another random player, whose own rank is part of every board. The sorts of
// call take turns, so that their ratios to the first hold on a machine whose speed wanders.
func measure(cmd *cobra.Command, service playersv1.PlayersServiceClient, players field, calls int) error {
	random := rand.New(rand.NewPCG(2, 2))
	questions := players.questions(service, random)
	times := make([]timing.Samples, len(questions))
	for range calls {
		for i, q := range questions {
			user, start := players[random.IntN(len(players))].user, time.Now()
			check, err := q.ask(cmd.Context(), user)
			times[i].Since(start)
			if err == nil {
				err = check()
			}
			if err != nil {
				return err
			}
		}
	}
	for i, q := range questions {
		fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\tmedian %.2f× the first\n", q.name, times[i], float64(times[i].At(50))/float64(times[0].At(50)))
	}
	return nil
}

func (f field) questions(service playersv1.PlayersServiceClient, random *rand.Rand) []question {
	keys := map[bool][]int64{false: f.sortedKeys(false), true: f.sortedKeys(true)}
	page := func(name string, request *playersv1.GetLeaderboardRequest) question {
		request.Kind = kind
		summed := request.GetAllTime() || request.GetPeriod() != playersv1.Period_PERIOD_UNSPECIFIED
		return question{name, func(ctx context.Context, user string) (func() error, error) {
			reply, err := service.GetLeaderboard(client.AsPlayer(ctx, user), request)
			return func() error { return f.check(reply, append(reply.GetEntries(), reply.GetMe()), keys[summed], summed) }, err
		}}
	}
	const weekly, monthly = playersv1.Period_PERIOD_WEEK, playersv1.Period_PERIOD_MONTH
	return []question{
		page("day\ttop 50", &playersv1.GetLeaderboardRequest{Day: day}),
		page("day\t50 around me", &playersv1.GetLeaderboardRequest{Day: day, AroundMe: true}),
		page("all time\ttop 50", &playersv1.GetLeaderboardRequest{AllTime: true}),
		page("all time\t50 around me", &playersv1.GetLeaderboardRequest{AllTime: true, AroundMe: true}),
		page("week\ttop 50", &playersv1.GetLeaderboardRequest{Day: day, Period: weekly}),
		page("week\t50 around me", &playersv1.GetLeaderboardRequest{Day: day, Period: weekly, AroundMe: true}),
		page("month\ttop 50", &playersv1.GetLeaderboardRequest{Day: day, Period: monthly}),
		page("month\t50 around me", &playersv1.GetLeaderboardRequest{Day: day, Period: monthly, AroundMe: true}),
		{"day\tamong 50 users", func(ctx context.Context, user string) (func() error, error) {
			// Their ids are hashes, so neighbours in the field are scattered over the tables.
			first := random.IntN(max(len(f)-friends, 1))
			chosen, request := f[first:min(first+friends, len(f))], &playersv1.GetLeaderboardRequest{Kind: kind, Day: day}
			for _, friend := range chosen {
				request.Users = append(request.Users, friend.user)
			}
			reply, err := service.GetLeaderboard(client.AsPlayer(ctx, user), request)
			return func() error { return f.check(reply, reply.GetEntries(), chosen.sortedKeys(false), false) }, err
		}},
		{"statistics\t30 days", func(ctx context.Context, _ string) (func() error, error) {
			reply, err := service.ListStatistics(ctx, &playersv1.ListStatisticsRequest{Kind: kind, LastDate: day})
			return func() error {
				if solved := reply.GetDays()[29].GetSolvedCount(); int(solved) != len(f) {
					return fmt.Errorf("the statistics have %d results, not %d", solved, len(f))
				}
				return nil
			}, err
		}},
	}
}

// check holds entries against the sorted keys of everybody on their board.
func (f field) check(reply *playersv1.GetLeaderboardResponse, entries []*playersv1.LeaderboardEntry, keys []int64, summed bool) error {
	if int(reply.GetTotalSize()) != len(keys) {
		return fmt.Errorf("the board has %d results, not %d: use an empty folder or database", reply.GetTotalSize(), len(keys))
	}
	for _, entry := range entries {
		number, err := strconv.Atoi(entry.GetPlayer().GetUser())
		if err != nil {
			return fmt.Errorf("an entry has no player: %w", err)
		}
		if better, _ := slices.BinarySearch(keys, f[number].key(summed)); int(entry.GetRank()) != better+1 {
			return fmt.Errorf("player %d has the rank %d, not %d", number, entry.GetRank(), better+1)
		}
	}
	return nil
}
