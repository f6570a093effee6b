package e2e

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	mastermindv1 "github.com/parlor/parlor/proto/parlor/mastermind/v1"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
)

// streak returns the Mastermind streak as "current/longest".
func (d desk) streak(ctx context.Context) string {
	d.t.Helper()
	streak := must(d.GetStreaks(ctx, &playersv1.GetStreaksRequest{Id: "me"}))(d.t).GetStreaks()[0]
	return fmt.Sprintf("%d/%d", streak.GetCurrent(), streak.GetLongest())
}

// ranksOf returns each entry as "rank user".
func ranksOf(board *playersv1.GetLeaderboardResponse) (ranks []string) {
	for _, entry := range board.GetEntries() {
		ranks = append(ranks, fmt.Sprint(entry.GetRank(), " ", entry.GetPlayer().GetUser()))
	}
	return ranks
}

func TestStreaksCountDaysInTheServersZone(t *testing.T) {
	berlin := must(time.LoadLocation("Europe/Berlin"))(t)
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		d, site := deskOn(t, sys.Conn), backend(t, sys, "site")
		ann := client.AsPlayer(site, "ann")
		clock.stop()
		at := func(local string) { clock.set(must(time.ParseInLocation(time.DateTime, local, berlin))(t)) }
		solveAt := func(local, want string) {
			t.Helper()
			at(local)
			d.open(site, "ann", "today").solve(2)
			assert.Equal(t, want, d.streak(ann), local)
		}
		dayLasts := func(hours time.Duration) {
			t.Helper()
			today := must(d.GetToday(t.Context(), &playersv1.GetTodayRequest{}))(t)
			assert.Equal(t, clock.now().In(berlin).Format(time.DateOnly)+" Europe/Berlin", today.GetDay()+" "+today.GetTimeZone())
			assert.Equal(t, hours*time.Hour, today.GetNextDayTime().AsTime().Sub(clock.now()))
		}

		// The clocks go back: one second, and then two days and an hour, part the days of one run.
		solveAt("2030-10-26 23:59:59", "1/1")
		solveAt("2030-10-27 00:00:00", "2/2")
		dayLasts(25)
		solveAt("2030-10-28 23:59:59", "3/3")

		at("2030-10-29 23:59:59")
		assert.Equal(t, "3/3", d.streak(ann), "there is still time today")
		at("2030-10-30 00:00:00")
		assert.Equal(t, "0/3", d.streak(ann), "a day is missed")
		assert.False(t, d.open(site, "ann", "2030-10-29").solve(1).GetRanked())
		solveAt("2030-10-30 12:00:00", "1/3")

		// The clocks go forward: the days before and after the short one are not neighbours.
		at("2031-03-29 23:59:59")
		d.open(site, "bob", "today").solve(2)
		solveAt("2031-03-29 23:59:59", "1/3")
		solveAt("2031-03-30 00:00:00", "2/3")
		dayLasts(23)
		solveAt("2031-03-31 00:00:00", "3/3")
		d.open(site, "bob", "today").solve(2)
		assert.Equal(t, "1/1", d.streak(client.AsPlayer(site, "bob")))

		// A game counts for the day on which it began, even if the next day's is solved first.
		at("2031-04-01 23:58:00")
		overnight := d.open(site, "ann", "today")
		solveAt("2031-04-02 00:01:00", "1/3")
		assert.Equal(t, "2031-04-01", overnight.solve(2).GetDaily())
		assert.Equal(t, "5/5", d.streak(ann))
		assert.Equal(t, 3*time.Minute, d.board(ann, &playersv1.GetLeaderboardRequest{Day: "2031-04-01"}).GetMe().GetElapsed().AsDuration())

		at("2031-04-03 12:00:00")
		d.open(site, "ann", "today").giveUp()
		at("2031-04-04 12:00:00")
		assert.Equal(t, "0/5", d.streak(ann), "a puzzle given up adds nothing")
	}, func(s *system.Settings) { s.Calendar.Zone = berlin })
}

func TestLeaderboardsRankDailiesByScoreAndThenTime(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		d, site := deskOn(t, sys.Conn), backend(t, sys, "site")
		clock.stop()
		play := func(user string, guesses int, took time.Duration) *playersv1.HistoryEntry {
			attempt := d.open(site, user, "today")
			clock.skip(took)
			return attempt.solve(guesses)
		}
		play("slow", 2, time.Minute)
		tied := play("tied", 2, 30*time.Second)
		play("tied too", 2, 30*time.Second+time.Millisecond)
		play("best", 1, time.Hour)
		hinted := d.open(site, "hinted", "today")
		must(mastermindv1.NewMastermindServiceClient(sys.Conn).Hint(hinted.ctx, &mastermindv1.HintRequest{Id: hinted.id}))(t)
		hinted.solve(1)
		d.open(site, "past", "2030-06-01").solve(1)
		ordinary := tableOn(t, sys.Conn).create(client.AsPlayer(site, "ordinary"), smallDeal(nil)).GetId()
		tableOn(t, sys.Conn).flip(client.AsPlayer(site, "ordinary"), ordinary, smallPairs...)
		assert.False(t, d.entry(client.AsPlayer(site, "ordinary"), ordinary).GetRanked())

		rest := deskOn(t, systemtest.REST(sys.URL()))
		whole := ranksOf(rest.board(site, &playersv1.GetLeaderboardRequest{}))
		require.ElementsMatch(t, []string{"1 best", "2 tied", "2 tied too", "4 slow", "5 hinted", "6 scout"}, whole)
		around := rest.board(client.AsPlayer(site, "slow"), &playersv1.GetLeaderboardRequest{AroundMe: true, PageSize: 3})
		assert.Equal(t, whole[2:5], ranksOf(around))
		assert.Equal(t, []int32{4, 6}, []int32{around.GetMe().GetRank(), around.GetTotalSize()})
		assert.Empty(t, d.board(site, &playersv1.GetLeaderboardRequest{Day: "2030-06-01"}).GetEntries())

		first := d.board(site, &playersv1.GetLeaderboardRequest{PageSize: 2})
		clock.skip(24 * time.Hour)
		second := d.board(site, &playersv1.GetLeaderboardRequest{PageToken: first.GetNextPageToken()})
		assert.Equal(t, whole, append(ranksOf(first), ranksOf(second)...), "paging goes on through a tie, and past midnight")

		next := play("tied", 5, time.Second)
		allTime := d.board(site, &playersv1.GetLeaderboardRequest{AllTime: true})
		assert.ElementsMatch(t, []string{"1 tied", "2 best", "3 tied too", "3 slow", "5 hinted", "6 scout"}, ranksOf(allTime))
		assert.Equal(t, tied.GetScore()+next.GetScore(), allTime.GetEntries()[0].GetScore())

		assert.Zero(t, d.board(backend(t, sys, "other"), &playersv1.GetLeaderboardRequest{AllTime: true}).GetTotalSize())
		for _, entry := range d.board(d.user(site, "best", ""), &playersv1.GetLeaderboardRequest{AllTime: true}).GetEntries() {
			assert.Contains(t, []string{"best", ""}, entry.GetPlayer().GetUser(), "a reader learns no other's id at the site")
		}
	})
}

func TestBadLeaderboardRequestsAreRefused(t *testing.T) {
	eachTransport(t, func(t *testing.T, conn conn) {
		d, ann := deskOn(t, conn), guest(t, conn, "Ann")
		for reason, request := range map[string]*playersv1.GetLeaderboardRequest{
			"FUTURE_DATE":        {Day: "2999-01-01"},
			"INVALID_DATE":       {Day: "2026-02-30"},
			"CONFLICTING_FIELDS": {Day: "today", AllTime: true},
			"INVALID_PAGE_TOKEN": {PageToken: "page two"},
		} {
			request.Kind = dailyKind
			assertRefused(t, failure(d.GetLeaderboard(ann, request)), codes.InvalidArgument, reason)
		}
		assert.ErrorContains(t, failure(d.GetLeaderboard(ann, &playersv1.GetLeaderboardRequest{})), "kind")
	})
}

func TestSharedTextIsTheSameWhateverTheSecret(t *testing.T) {
	t.Parallel()
	clock := newClock()
	sys := systemtest.Start(t, clock.install)
	clock.stop()
	d, texts, secrets := deskOn(t, sys.Conn), map[string]bool{}, map[string]bool{}
	for realm := range 6 {
		attempt := d.open(backend(t, sys, fmt.Sprint("site", realm)), "ann", "today")
		text := attempt.solve(3).GetShareText()
		assert.Contains(t, text, "Parlor Mastermind 2030-06-15\n")
		texts[text], secrets[fmt.Sprint(attempt.secret)] = true, true
	}
	assert.Len(t, texts, 1)
	assert.Greater(t, len(secrets), 1)
}
