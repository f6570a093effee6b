package players

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/auth"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// plainEntry and plainBoard are the leaderboard's rules with no tree and no key.
type plainEntry struct {
	user           string
	score, seconds int
}

func plainBoard(entries []plainEntry) (lines []string) {
	better := func(a, b plainEntry) int { return cmp.Or(b.score-a.score, a.seconds-b.seconds) }
	slices.SortFunc(entries, func(a, b plainEntry) int {
		return cmp.Or(better(a, b), cmp.Compare(auth.PlayerID(realm, a.user), auth.PlayerID(realm, b.user)))
	})
	for _, entry := range entries {
		rank := 1 + slices.IndexFunc(entries, func(other plainEntry) bool { return better(other, entry) == 0 })
		lines = append(lines, fmt.Sprint(rank, " ", entry.user, " ", entry.score))
	}
	return lines
}

func linesOf(entries ...*playersv1.LeaderboardEntry) (lines []string) {
	for _, entry := range entries {
		lines = append(lines, fmt.Sprint(entry.GetRank(), " ", entry.GetPlayer().GetUser(), " ", entry.GetScore()))
	}
	return lines
}

func TestBoardsEqualAPlainSortWhateverTheOrderOfEvents(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		random := rand.New(rand.NewPCG(1, 2))
		// These tie often, and lie on both sides of the edges of the tree's buckets.
		scores := []int{0, 1, 15, 16, 17, 255, 256, 257, 4095, 4096, 4097, 70000}
		times := []int{0, 255, 256, 65535, 65536}

		var events []func() error
		boards := map[string][]plainEntry{}
		for n := range 60 {
			user, deleted, sum := fmt.Sprint("user", n), n%6 == 0, 0
			for _, day := range []string{"2030-06-14", "2030-06-15"} {
				entry, verdict := plainEntry{user, scores[random.IntN(len(scores))], times[random.IntN(len(times))]}, win
				took := time.Duration(entry.seconds)*time.Second + time.Duration(random.IntN(1000))*time.Millisecond
				if random.IntN(8) == 0 {
					entry.score, entry.seconds, verdict = 0, 1e9, loss
				}
				result := ranked(day, game(user, verdict, int32(entry.score), 1, took))
				deliver := func() error { return report(t, s, result) }
				events, sum = append(events, deliver, deliver), sum+entry.score
				if !deleted {
					boards[day] = append(boards[day], entry)
				}
			}
			if !deleted {
				boards[allTime] = append(boards[allTime], plainEntry{user: user, score: sum})
				continue
			}
			events = append(events, func() error {
				_, err := s.DeletePlayer(as(t, user), &playersv1.DeletePlayerRequest{Id: me})
				return err
			})
		}
		random.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
		var running sync.WaitGroup
		for share := range slices.Chunk(events, len(events)/6) {
			running.Go(func() {
				for _, event := range share {
					assert.NoError(t, event())
				}
			})
		}
		running.Wait()

		for day, entries := range boards {
			want := plainBoard(entries)
			page := func(user string, around bool, token string) *playersv1.GetLeaderboardResponse {
				reply, err := s.GetLeaderboard(as(t, user), &playersv1.GetLeaderboardRequest{
					Kind: sudoku, Day: day, AllTime: day == allTime, AroundMe: around, PageSize: 7, PageToken: token,
				})
				require.NoError(t, err)
				assert.Equal(t, int32(len(want)), reply.GetTotalSize())
				return reply
			}
			var paged []string
			for token := ""; len(paged) == 0 || token != ""; {
				reply := page(entries[20].user, false, token)
				paged, token = append(paged, linesOf(reply.GetEntries()...)...), reply.GetNextPageToken()
				assert.Equal(t, want[20:21], linesOf(reply.GetMe()))
			}
			assert.Equal(t, want, paged, day)
			for i, entry := range entries {
				from := max(min(i-3, len(want)-7), 0)
				assert.Equal(t, want[from:min(from+7, len(want))], linesOf(page(entry.user, true, "").GetEntries()...))
			}
			absent := page("nobody", true, "")
			assert.Equal(t, want[:7], linesOf(absent.GetEntries()...))
			assert.Nil(t, absent.GetMe())
		}
	})
}

func TestASecondResultForADayChangesNoBoard(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		require.NoError(t, report(t, s, ranked("2030-06-15", game("ann", win, 100, 1, time.Minute))))
		require.NoError(t, report(t, s, ranked("2030-06-15", game("ann", win, 900, 1, time.Second))))
		for _, all := range []bool{false, true} {
			reply, err := s.GetLeaderboard(as(t, "ann"), &playersv1.GetLeaderboardRequest{Kind: sudoku, AllTime: all})
			require.NoError(t, err)
			assert.Equal(t, []string{"1 ann 100"}, linesOf(reply.GetEntries()...))
		}
	})
}

func TestAnyGameAddsToTheOverallStreak(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		for _, solved := range []struct {
			day  string
			kind matchv1.GameKind
		}{{"2030-06-15", sudoku}, {"2030-06-13", sudoku}, {"2030-06-14", kinds[0]}, {"2030-06-13", kinds[0]}} {
			result := ranked(solved.day, game("ann", win, 1, 1, time.Minute))
			result.Kind = solved.kind
			require.NoError(t, report(t, s, result))
		}
		reply, err := s.GetStreaks(as(t, "ann"), &playersv1.GetStreaksRequest{Id: me})
		require.NoError(t, err)
		var got []string
		for _, streak := range append(reply.GetStreaks(), reply.GetOverall()) {
			got = append(got, fmt.Sprint(streak.GetCurrent(), streak.GetLongest(), streak.GetSolvedToday()))
		}
		assert.Equal(t, []string{"2 2 false", "0 0 false", "0 0 false", "1 1 true", "3 3 true"}, got)
	})
}
