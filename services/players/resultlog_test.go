package players

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parlor/parlor/internal/auth"
	"github.com/parlor/parlor/internal/refusal"
	"github.com/parlor/parlor/internal/store"
	matchv1 "github.com/parlor/parlor/proto/parlor/match/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// logged reports results, and logs them as Run would.
func logged(t *testing.T, s *Service, results ...*matchv1.Result) {
	t.Helper()
	for _, result := range results {
		require.NoError(t, report(t, s, result))
	}
	require.NoError(t, s.logResults(t.Context()))
}

// ok(call())(t) returns the call's reply, and ends the test if it failed.
func ok[T any](reply T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return reply
	}
}

func rated(result *matchv1.Result) *matchv1.Result {
	result.Rated = true
	return result
}

func duel(user string, verdict matchv1.Verdict, opponent string) *matchv1.Result {
	return against(seatOf(opponent), game(user, verdict, 1, 1, time.Minute))
}

func feed(t *testing.T, s *Service) []*playersv1.GameResult {
	return ok(s.ListResults(asBackend(t), &playersv1.ListResultsRequest{PageSize: 500}))(t).GetResults()
}

// lines shows a board as "rank user score".
func lines(t *testing.T, s *Service, viewer string, request *playersv1.GetLeaderboardRequest) (shown []string) {
	request.Kind = sudoku
	for _, entry := range ok(s.GetLeaderboard(as(t, viewer), request))(t).GetEntries() {
		shown = append(shown, fmt.Sprint(entry.GetRank(), " ", entry.GetPlayer().GetUser(), " ", entry.GetScore()))
	}
	return shown
}

func TestTheFeedSkipsNothingWhileResultsRace(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		const writers, each = 6, 25
		var work sync.WaitGroup
		var want []string
		for writer := range writers {
			var results []*matchv1.Result
			for range each {
				results = append(results, duel(fmt.Sprint("a", writer), win, fmt.Sprint("b", writer)))
				want = append(want, results[len(results)-1].GetGameId())
			}
			work.Go(func() {
				for i, result := range results {
					assert.NoError(t, report(t, s, result))
					assert.NoError(t, report(t, s, result))
					if i%8 == 0 {
						assert.NoError(t, s.logResults(t.Context()))
					}
				}
			})
		}
		var done atomic.Bool
		go func() {
			work.Wait()
			assert.NoError(t, s.logResults(t.Context()))
			done.Store(true)
		}()
		var got []string
		for request := (&playersv1.ListResultsRequest{PageSize: 7}); ; time.Sleep(time.Millisecond) {
			last := done.Load()
			page := ok(s.ListResults(asBackend(t), request))(t)
			for _, result := range page.GetResults() {
				got = append(got, result.GetGameId())
				assert.Len(t, result.GetPlayers(), 2)
			}
			if request.Cursor = page.GetCursor(); last && len(page.GetResults()) == 0 {
				break
			}
		}
		assert.ElementsMatch(t, want, got)

		rival := auth.NewContext(t.Context(), auth.Caller{Kind: auth.Backend, Realm: "rival"})
		assert.Empty(t, ok(s.ListResults(rival, &playersv1.ListResultsRequest{}))(t).GetResults())
	})
}

func TestWeeksMonthsAndListsOfUsers(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		// Today is a Saturday, and the 10th was the Monday.
		for _, r := range []struct {
			user, day string
			score     int32
		}{
			{"ann", "2030-05-31", 1}, {"ann", "2030-06-09", 500}, {"ann", "2030-06-10", 20}, {"ann", "2030-06-15", 10},
			{"bob", "2030-06-15", 100}, {"cy", "2030-06-12", 30}, {"cy", "2030-06-12", 999},
		} {
			logged(t, s, ranked(r.day, game(r.user, win, r.score, 1, time.Minute)))
		}
		const week, month = playersv1.Period_PERIOD_WEEK, playersv1.Period_PERIOD_MONTH
		assert.ElementsMatch(t, []string{"1 bob 100", "2 ann 30", "2 cy 30"}, lines(t, s, "ann", &playersv1.GetLeaderboardRequest{Period: week}))
		assert.Equal(t, []string{"1 ann 500"}, lines(t, s, "ann", &playersv1.GetLeaderboardRequest{Period: week, Day: "2030-06-03"}))
		assert.Equal(t, []string{"1 ann 530", "2 bob 100", "3 cy 30"}, lines(t, s, "ann", &playersv1.GetLeaderboardRequest{Period: month}))

		friends := &playersv1.GetLeaderboardRequest{Kind: sudoku, Period: month, Users: []string{"cy", "nobody", "cy"}, PlayerIds: []string{auth.PlayerID(realm, "bob")}, PageSize: 1}
		first := ok(s.GetLeaderboard(as(t, "cy"), friends))(t)
		assert.Equal(t, []any{"2030-06-01", int32(2), int32(2)}, []any{first.GetDay(), first.GetTotalSize(), first.GetMe().GetRank()})
		friends.PageToken = first.GetNextPageToken()
		assert.Equal(t, []string{"2 cy 30"}, lines(t, s, "cy", friends))

		streak := ok(s.GetStreaks(as(t, "ann"), &playersv1.GetStreaksRequest{Id: me}))(t).GetOverall()
		assert.Equal(t, []int32{1, 2}, []int32{streak.GetCurrent(), streak.GetLongest()}, "longer boards are no days")
	})
}

func TestAroundMeIsAFullPageWhereverThePlayerStands(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		var users []string
		for i := range int32(7) {
			users = append(users, fmt.Sprint("u", i))
			require.NoError(t, report(t, s, ranked("2030-06-15", game(users[i], win, 100-i, 1, time.Minute))))
		}
		all := lines(t, s, "u0", &playersv1.GetLeaderboardRequest{})
		for i, first := range []int{0, 0, 0, 1, 2, 2, 2} {
			for _, among := range [][]string{nil, users} {
				assert.Equal(t, all[first:first+5], lines(t, s, users[i], &playersv1.GetLeaderboardRequest{AroundMe: true, PageSize: 5, Users: among}))
			}
		}
		assert.Equal(t, all, lines(t, s, "u6", &playersv1.GetLeaderboardRequest{AroundMe: true, PageSize: 9}))
	})
}

func TestAHiddenPlayerLeavesEveryBoardAndComesBackWhole(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		hide := func(hidden bool) {
			ok(s.ModeratePlayer(as(t, "eve"), &playersv1.ModeratePlayerRequest{Id: me, Hidden: &hidden}))(t)
		}
		boards := func() (all []string) {
			for _, request := range []*playersv1.GetLeaderboardRequest{{}, {AllTime: true}, {Period: playersv1.Period_PERIOD_WEEK}} {
				all = append(all, strings.Join(lines(t, s, "ann", request), ", "))
			}
			return append(all, fmt.Sprint(ok(s.GetLadder(as(t, "ann"), &playersv1.GetLadderRequest{Kind: sudoku}))(t).GetTotalSize()))
		}
		logged(t, s, ranked("2030-06-14", game("eve", win, 900, 1, time.Second)), rated(duel("eve", win, "ann")))
		hide(true)
		logged(t, s, ranked("2030-06-15", game("eve", win, 1000, 1, time.Second)), ranked("2030-06-15", game("ann", win, 5, 1, time.Hour)))
		assert.Equal(t, []string{"1 ann 5", "1 ann 5", "1 ann 5", "1"}, boards())
		assert.EqualValues(t, 2, ok(s.GetStreaks(as(t, "eve"), &playersv1.GetStreaksRequest{Id: me}))(t).GetOverall().GetCurrent())
		hide(false)
		assert.Equal(t, []string{"1 eve 1000, 2 ann 5", "1 eve 1900, 2 ann 5", "1 eve 1900, 2 ann 5", "2"}, boards())
	})
}

func TestStatisticsCountEachPlayerOnceAndForgetTheDeleted(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		const day = "2030-06-15"
		start := func(user string) {
			ok(s.ReportStart(asService(t), &playersv1.ReportStartRequest{Kind: sudoku, Realm: realm, PlayerId: auth.PlayerID(realm, user), Daily: day}))(t)
		}
		csv := func() string {
			request := &playersv1.ExportStatisticsRequest{Kind: sudoku, FirstDate: "2030-06-14"}
			return ok(s.ExportStatistics(asBackend(t), request))(t).GetCsv()
		}
		hinted := game("bob", win, 1, 1, 127*time.Second)
		hinted.Seats[0].HintCount = 3
		start("ann")
		start("idle")
		start("idle")
		logged(t, s, ranked(day, game("ann", win, 1, 1, 45*time.Second)), ranked(day, hinted),
			ranked(day, game("cy", win, 1, 1, 1028*time.Second)), ranked(day, game("dee", loss, 0, 1, time.Second)))
		start("bob")
		const before = "date,game,starts,finishes,solved,hints,hinted,median_seconds,mean_seconds\n2030-06-14,sudoku,0,0,0,0,0,,\n"
		assert.Equal(t, before+"2030-06-15,sudoku,5,4,3,3,1,120,400\n", csv())

		for _, user := range []string{"bob", "idle"} {
			ok(s.DeletePlayer(as(t, user), &playersv1.DeletePlayerRequest{Id: me}))(t)
			start(user) // a report that was on its way
		}
		assert.Equal(t, before+"2030-06-15,sudoku,3,3,2,0,0,45,536\n", csv())
		assert.Len(t, feed(t, s), 3)

		assert.Len(t, ok(s.ListStatistics(asBackend(t), &playersv1.ListStatisticsRequest{}))(t).GetDays(), 30*len(kinds))
		_, err := s.ListStatistics(asBackend(t), &playersv1.ListStatisticsRequest{FirstDate: "2029-06-14"})
		assert.Equal(t, "INVALID_DATE", refusal.Reason(err))
	})
}

func TestRatedGamesMakeRatingsALadderAndAScore(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		first := rated(duel("ann", win, "bob"))
		logged(t, s, first, duel("ann", loss, "bob"), rated(game("cy", win, 1, 1, time.Minute)))
		logged(t, s, first)
		ladder := ok(s.GetLadder(as(t, "bob"), &playersv1.GetLadderRequest{Kind: sudoku, PageSize: 1}))(t)
		best, mine := ladder.GetEntries()[0].GetRating(), ladder.GetMe().GetRating()
		assert.Equal(t, []int32{2, 1741, 396, 1258, 1}, []int32{ladder.GetTotalSize(), best.GetRating(), best.GetDeviation(), mine.GetRating(), mine.GetGameCount()})
		rest := ok(s.GetLadder(as(t, "bob"), &playersv1.GetLadderRequest{Kind: sudoku, PageToken: ladder.GetNextPageToken()}))(t)
		assert.Equal(t, "bob", rest.GetEntries()[0].GetPlayer().GetUser())
		assert.Empty(t, ok(s.ListRatings(as(t, "cy"), &playersv1.ListRatingsRequest{Id: me}))(t).GetRatings())

		logged(t, s, rated(duel("ann", draw, "bob")))
		points := ok(s.ListRatingHistory(as(t, "ann"), &playersv1.ListRatingHistoryRequest{Id: me, Kind: sudoku}))(t).GetPoints()
		require.Len(t, points, 2)
		assert.EqualValues(t, 1741, points[1].GetRating())
		assert.Less(t, points[0].GetRating(), points[1].GetRating(), "a draw with a weaker player costs")
		for onlyRated, want := range map[bool][]int32{false: {1, 1, 1}, true: {1, 0, 1}} {
			request := &playersv1.GetHeadToHeadRequest{Id: me, OpponentId: auth.PlayerID(realm, "bob"), Rated: onlyRated}
			record := ok(s.GetHeadToHead(as(t, "ann"), request))(t).GetRecords()[0]
			assert.Equal(t, want, []int32{record.GetWins(), record.GetLosses(), record.GetDraws()})
		}
	})
}

func TestADeletionByAnOlderReplicaIsFinished(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		logged(t, s, rated(duel("ann", win, "bob")), ranked("2030-06-15", game("ann", win, 1, 1, time.Minute)))
		ann := profile{id: auth.PlayerID(realm, "ann"), realm: realm, deleteTime: noon}
		require.NoError(t, s.db.Write(t.Context(), func(tx store.Querier) error {
			ok(tx.Exec(t.Context(), `INSERT INTO deletions (number, realm, player, delete_time) VALUES (1, $1, $2, $3)`, realm, ann.id, noon.UnixMicro()))(t)
			return erase(t.Context(), tx, ann)
		}))
		logged(t, s)
		assert.Empty(t, ok(s.ratings(t.Context(), ann.id))(t))
		assert.Zero(t, ok(s.ListStatistics(asBackend(t), &playersv1.ListStatisticsRequest{Kind: sudoku, FirstDate: "today"}))(t).GetDays()[0].GetStartCount())
		left := feed(t, s)
		require.Len(t, left, 1)
		assert.NotContains(t, left[0].String(), ann.id)
	})
}

func TestADamagedRowIsPassedOver(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Service) {
		damage := func(result *matchv1.Result, entry []byte) {
			ok(s.db.Exec(t.Context(), `UPDATE history SET entry = $1 WHERE game_id = $2`, entry, result.GetGameId()))(t)
		}
		early, late, whole := game("ann", win, 1, 1, time.Minute), game("ann", win, 2, 1, time.Minute), game("ann", win, 3, 1, time.Minute)
		logged(t, s, late)
		damage(late, []byte{0xff, 0xff})
		require.NoError(t, report(t, s, early))
		damage(early, []byte{0x08, 0x01})
		logged(t, s)
		logged(t, s, whole)

		results := ok(s.ListResults(asBackend(t), &playersv1.ListResultsRequest{PageSize: 1}))(t).GetResults()
		require.Len(t, results, 1)
		assert.Equal(t, whole.GetGameId(), results[0].GetGameId())
		assert.Len(t, ok(s.ExportPlayer(as(t, "ann"), &playersv1.ExportPlayerRequest{Id: me}))(t).GetHistory(), 1)
		assert.Positive(t, testutil.ToFloat64(s.damaged))
		ok(s.DeletePlayer(as(t, "ann"), &playersv1.DeletePlayerRequest{Id: me}))(t)
		assert.Zero(t, ok(store.Column[int](s.db.QueryRow(t.Context(), `SELECT count(*) FROM history`)))(t))
	})
}
