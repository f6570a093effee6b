package e2e

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/system"
	"github.com/parlor/parlor/internal/system/systemtest"
	playersv1 "github.com/parlor/parlor/proto/parlor/players/v1"
	"github.com/parlor/parlor/services/players"
)

func TestARealmSignsItsShareTexts(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		d, site := deskOn(t, systemtest.REST(sys.URL())), backend(t, sys, "site")
		update := func(ctx context.Context, req *playersv1.UpdateRealmRequest) error {
			return failure(d.UpdateRealm(ctx, req))
		}
		require.NoError(t, update(site, &playersv1.UpdateRealmRequest{DisplayName: new("Parlor <Times>")}))
		require.NoError(t, update(site, &playersv1.UpdateRealmRequest{Link: new("https://news.example/games")}))
		ann := d.user(site, "ann", "Ann")
		assertRefused(t, update(ann, &playersv1.UpdateRealmRequest{}), codes.PermissionDenied, "BACKEND_REQUIRED")
		assertRefused(t, update(client.AsPlayer(site, "ann"), &playersv1.UpdateRealmRequest{}), codes.PermissionDenied, "BACKEND_REQUIRED")
		for reason, req := range map[string]*playersv1.UpdateRealmRequest{
			"INVALID_NAME":      {DisplayName: new("a\nb")},
			"INVALID_URL":       {Link: new("javascript:alert(1)")},
			"INVALID_TIME_ZONE": {DisplayName: new("Lost"), TimeZone: new("Berlin")},
		} {
			assertRefused(t, update(site, req), codes.InvalidArgument, reason)
		}

		// A revocation shares the realm's entry in the log with its settings.
		revocations := must(players.OpenRevocations(t.Context(), sys.Settings.Store()))(t)
		defer revocations.Close()
		assert.Empty(t, must(revocations.List(t.Context()))(t))
		require.NoError(t, revocations.Add(t.Context(), "site", clock.now().Add(-time.Hour)))
		assert.Equal(t, "Parlor <Times>", must(d.GetRealm(ann, &playersv1.GetRealmRequest{}))(t).GetRealm().GetDisplayName())
		assert.Regexp(t, `^Parlor <Times> Mastermind 2030-06-15\n(?s:.*)⚫\nhttps://news.example/games$`, d.open(site, "ann", "today").solve(1).GetShareText())
		assert.Regexp(t, `^Parlor Mastermind 2030-06-15\n(?s:.*)⚫$`, d.open(backend(t, sys, "other"), "ann", "today").solve(1).GetShareText())

		require.NoError(t, update(site, &playersv1.UpdateRealmRequest{DisplayName: new(""), Link: new("")}))
		assert.Regexp(t, `^Parlor Mastermind 2030-06-15\n(?s:.*)⚫$`, d.open(site, "bob", "today").solve(1).GetShareText())
		assert.Len(t, must(revocations.List(t.Context()))(t), 1)
	})
}

func TestEverythingFollowsARealmsDayAcrossChangesOfZone(t *testing.T) {
	eachStore(t, func(t *testing.T, sys *systemtest.System, clock *clock) {
		d, site := deskOn(t, sys.Conn), backend(t, sys, "site")
		ann := client.AsPlayer(site, "ann")
		// Noon in UTC is already 2030-06-16 on Kiritimati, which is a whole day ahead of Honolulu.
		for i, c := range []struct{ moveTo, day, ends string }{
			{"Pacific/Kiritimati", "2030-06-15", "06-16 00:00"},
			{"Pacific/Kiritimati", "2030-06-16", "06-16 12:00"},
			{"Pacific/Kiritimati", "2030-06-17", "06-17 10:00"},
			{"Pacific/Honolulu", "2030-06-18", "06-19 10:00"},
			{"", "2030-06-19", "06-20 00:00"},
		} {
			must(d.UpdateRealm(site, &playersv1.UpdateRealmRequest{TimeZone: &c.moveTo}))(t)
			today := must(d.GetToday(ann, &playersv1.GetTodayRequest{}))(t)
			assert.Equal(t, []string{c.day, c.ends}, []string{today.GetDay(), today.GetNextDayTime().AsTime().Format("01-02 15:04")})
			assert.Equal(t, clock.now().Format(time.DateOnly), must(d.GetToday(t.Context(), &playersv1.GetTodayRequest{}))(t).GetDay())

			entry := d.open(site, "ann", "today").solve(1)
			assert.Equal(t, c.day, entry.GetDaily())
			assert.True(t, entry.GetRanked())
			board := d.board(ann, &playersv1.GetLeaderboardRequest{})
			assert.Equal(t, c.day, board.GetDay())
			assert.EqualValues(t, 1, board.GetMe().GetRank())
			streak := must(d.GetStreaks(ann, &playersv1.GetStreaksRequest{Id: "me"}))(t).GetOverall()
			assert.EqualValues(t, i+1, streak.GetCurrent())
			assert.True(t, streak.GetSolvedToday())
			eventually(t, func() bool {
				reply, _ := d.ListStatistics(site, &playersv1.ListStatisticsRequest{Kind: dailyKind, FirstDate: "today"})
				return len(reply.GetDays()) == 1 && reply.GetDays()[0].GetDate() == c.day && reply.GetDays()[0].GetSolvedCount() == 1
			})
			clock.set(today.GetNextDayTime().AsTime().Add(time.Second))
		}
	})
}

func TestAGameKeepsARealmsSettingsWhilePlayersIsAway(t *testing.T) {
	t.Parallel()
	location, clock := store.Location{Dir: t.TempDir()}, newClock()
	people := startApart(t, location, "", clock.install, system.Players())
	games := startApart(t, location, people.GRPCAddress(), clock.install, system.Memory())
	site, m := backend(t, people, "site"), tableOn(t, games.Conn)
	must(deskOn(t, people.Conn).UpdateRealm(site, &playersv1.UpdateRealmRequest{DisplayName: new("Shimbun"), TimeZone: new("Asia/Tokyo")}))(t)
	clock.skip(4 * time.Hour)
	eventually(t, func() bool {
		reply, _ := m.CreateGame(client.AsPlayer(site, "ann"), dailyOf("today"))
		return reply.GetGame().GetMatch().GetDaily() == "2030-06-16"
	})

	require.NoError(t, people.Stop())
	games.Restart()
	bob := client.AsPlayer(site, "bob")
	assert.Contains(t, m.resign(bob, m.create(bob, dailyOf("today")).GetId()).GetMatch().GetOutcome().GetShareText(), "Shimbun Memory 2030-06-16\n")
}
